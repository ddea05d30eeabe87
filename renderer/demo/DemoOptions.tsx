import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Demo } from '../../shared/demo/composer';
import { type Edits, LONGEST_WORDS } from '../../shared/demo/edits';
import { type Shape, SHAPES } from '../../shared/demo/shapes';
import { clockOf } from '../replay/words';
import { Field } from '../ui/Field';
import { IconButton } from '../ui/IconButton';
import { editDemo, useEdits } from './edits-store';

const SHAPE_NAMES: Record<Shape, string> = { square: 'Square', portrait: 'Portrait', wide: '16:9' };
const SPEEDS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];
const NOTES: Record<keyof Edits['show'], string> = { reason: 'Reason', approval: 'Approval', verdict: 'Verdict' };
const POINTS = { inMs: 'Starts', outMs: 'Ends' };

const keysOf = Object.keys as <Key extends string>(record: Record<Key, unknown>) => Key[];

/** The edits that are about the whole demo. A choice that would change nothing in this one is not offered. */
export function DemoOptions({ demo, hasVoice }: { demo?: Demo; hasVoice: boolean }): ReactNode {
  const edits = useEdits();
  const { title, shape, speed, show, isSilent } = edits;
  const notes = keysOf(NOTES).filter((name) => demo?.story.steps.some((step) => step.notes[name]));
  return (
    <section className="stack" aria-label="Look">
      <Field label="Title">
        {(id) => (
          <input
            id={id}
            maxLength={LONGEST_WORDS}
            value={title ?? demo?.timeline.title ?? ''}
            placeholder="No title"
            onChange={({ target }) => editDemo({ title: target.value }, 'title')}
          />
        )}
      </Field>
      <div className="row wrap">
        <div className="segments" role="group" aria-label="Shape">
          {SHAPES.map((name) => (
            <button
              key={name}
              aria-pressed={name === shape}
              onClick={() => name !== shape && editDemo({ shape: name })}
            >
              {SHAPE_NAMES[name]}
            </button>
          ))}
        </div>
        <span className="grow" />
        <select
          aria-label="Speed"
          title="Speed. Speech keeps its own"
          value={speed}
          onChange={({ target }) => editDemo({ speed: Number(target.value) })}
        >
          {[...new Set([...SPEEDS, speed])].map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </div>
      {(notes.length > 0 || hasVoice) && (
        <div className="row wrap demo-includes" role="group" aria-label="Include">
          {notes.map((name) => (
            <label key={name} className="row">
              <input
                type="checkbox"
                checked={show[name]}
                onChange={() => editDemo({ show: { ...show, [name]: !show[name] } })}
              />
              {NOTES[name]}
            </label>
          ))}
          {hasVoice && (
            <label className="row">
              <input type="checkbox" checked={!isSilent} onChange={() => editDemo({ isSilent: !isSilent })} />
              Voice
            </label>
          )}
        </div>
      )}
      {keysOf(POINTS).map(
        (point) =>
          edits[point] !== undefined && (
            <p key={point} className="row muted">
              <span className="grow">
                {POINTS[point]} {clockOf(edits[point])} into the recording
              </span>
              <IconButton
                icon={X}
                label={`Clear the ${point === 'inMs' ? 'start' : 'end'}`}
                onClick={() => editDemo({ [point]: undefined })}
              />
            </p>
          ),
      )}
    </section>
  );
}
