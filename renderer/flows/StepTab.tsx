import { ArrowDown, ArrowUp, Crosshair, FastForward, StepForward, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { canRetarget } from '../../shared/flow/editor/changes';
import type { FlowStep } from '../../shared/flow/flow';
import { STEPS } from '../../shared/flow/schema';
import { attempt } from '../platform/notices-store';
import { IconButton } from '../ui/IconButton';
import type { FlowOnDisk } from './flows-store';
import { recordedNumbersOf, showScreen, watchRun } from './mending';
import { type LastRun, stepRunsOf } from './results-store';
import { runFlows } from './run-flows';
import { deleteSelected, mistakeIn, moveSelected, pickTarget, saveTypedStep, setOnSelected } from './step-edits';

export const STEP_TEXT_ID = 'flow-step-text';

const RESETS = { data: 'Clear its data', process: 'Restart it', none: 'Resume it' };

interface Props {
  file: FlowOnDisk;
  index?: number;
  /** The step's own lines. Absent for a flow that is written as JSON. */
  lines?: string;
  run?: LastRun;
  canRun: boolean;
}

/** The selected step: its text, and what can be done with it. */
export function StepTab({ file, index = -1, lines, run, canRun }: Props): ReactNode {
  const steps = file.flow?.steps ?? [];
  const step = steps[index];
  if (!step)
    return <p className="padded muted">Select a step to edit or run it, or a node on the mirror to assert it.</p>;
  const numbers = run ? recordedNumbersOf(run, stepRunsOf(run, file).get(index)?.results ?? []) : [];
  const dir = numbers.length > 0 ? run?.recording : undefined;
  return (
    <div className="scroll stack padded">
      <div className="row wrap">
        <button
          disabled={!canRun}
          title="On the phone as it is now (Space)"
          onClick={() => void runFlows([file.path], { from: index, to: index })}
        >
          <StepForward size={13} /> Run step
        </button>
        <button
          disabled={!canRun}
          title="On the phone as it is now (Shift+Space)"
          onClick={() => void runFlows([file.path], { from: index })}
        >
          <FastForward size={13} /> From here
        </button>
        {canRetarget(step) && (
          <button title="Click another control on the mirror" onClick={() => pickTarget(index)}>
            <Crosshair size={13} /> Pick target
          </button>
        )}
        <span className="grow" />
        <IconButton
          icon={ArrowUp}
          label="Move up"
          title="Move up (Alt+Up)"
          disabled={index === 0}
          onClick={() => moveSelected({ by: -1 })}
        />
        <IconButton
          icon={ArrowDown}
          label="Move down"
          title="Move down (Alt+Down)"
          disabled={index === steps.length - 1}
          onClick={() => moveSelected({ by: 1 })}
        />
        <IconButton icon={Trash2} label="Delete the step" title="Delete the step (Delete)" onClick={deleteSelected} />
      </div>
      {lines === undefined ? (
        <p className="muted">This flow is written as JSON. Edit it under Text.</p>
      ) : (
        <StepText path={file.path} index={index} lines={lines.trimEnd()} about={STEPS[step.type].about} />
      )}
      <div className="row wrap flow-options">
        <Options step={step} />
        <span className="grow" />
        {dir &&
          (['before', 'after'] as const).map((moment) => (
            <button
              key={moment}
              className="link"
              onClick={() =>
                void attempt(() => showScreen(dir, numbers, moment, `The screen ${moment} step ${index + 1}`))
              }
            >
              Screen {moment}
            </button>
          ))}
        {dir && (
          <button className="link" onClick={() => void watchRun(dir, numbers.at(-1))}>
            Watch
          </button>
        )}
      </div>
    </div>
  );
}

function Options({ step }: { step: FlowStep }): ReactNode {
  if (step.type === 'launch') {
    return (
      <select
        aria-label="How the app starts"
        value={step.reset ?? 'process'}
        onChange={({ target }) => setOnSelected({ reset: target.value as keyof typeof RESETS })}
      >
        {Object.entries(RESETS).map(([reset, title]) => (
          <option key={reset} value={reset}>
            {title}
          </option>
        ))}
      </select>
    );
  }
  return (
    (canRetarget(step) || step.optional) && (
      <label className="row" title="It is skipped if its target does not show">
        <input
          type="checkbox"
          checked={step.optional ?? false}
          onChange={({ target }) => setOnSelected({ optional: target.checked || undefined })}
        />
        Optional
      </label>
    )
  );
}

interface Typed {
  /** The step's text when the typing began. */
  base: string;
  text: string;
  mistake?: string;
}

/** Saved by Enter, or as the focus leaves it. */
function StepText({
  path,
  index,
  lines,
  about,
}: {
  path: string;
  index: number;
  lines: string;
  about: string;
}): ReactNode {
  // What is typed and not saved stays with its step's text, so it is there again when that step is.
  const [unsaved, setUnsaved] = useState<Typed>();
  const [hasFocus, setFocus] = useState(false);
  const typed = unsaved?.base === lines || hasFocus ? unsaved : undefined;
  const isOutdated = typed !== undefined && typed.base !== lines;
  const leave = (): void => document.querySelector<HTMLElement>('.flow-step[aria-current=true]')?.focus();
  const save = async (base: string): Promise<boolean> => {
    try {
      if (typed) await saveTypedStep(path, index, base, typed.text);
      setUnsaved((now) => (now?.text === typed?.text ? undefined : now));
      return true;
    } catch (error) {
      setUnsaved((now) => now && { ...now, mistake: mistakeIn(error) });
      return false;
    }
  };
  const key = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.shiftKey || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Enter') return void save(lines).then((isSaved) => isSaved && requestAnimationFrame(leave));
    setUnsaved(undefined);
    requestAnimationFrame(leave);
  };
  const text = typed?.text ?? lines;
  return (
    <div className="field">
      <textarea
        id={STEP_TEXT_ID}
        className="mono flow-step-text"
        aria-label="The step's text"
        aria-invalid={typed?.mistake !== undefined}
        spellCheck={false}
        rows={Math.max(2, text.split('\n').length)}
        value={text}
        onChange={({ target }) => setUnsaved({ base: typed?.base ?? lines, text: target.value })}
        onKeyDown={key}
        onFocus={() => (setUnsaved(typed), setFocus(true))}
        onBlur={() => {
          if (isOutdated) return;
          setFocus(false);
          if (typed) void save(typed.base);
        }}
      />
      {isOutdated ? (
        <p className="callout" data-tone="warn" role="alert">
          The file now has <code>{lines}</code> here. Enter puts yours in its place, and Escape keeps it.
        </p>
      ) : typed?.mistake ? (
        <p className="callout" data-tone="bad" role="alert">
          {typed.mistake}
        </p>
      ) : (
        <small>{typed ? 'Enter saves, Shift+Enter adds a line, and Escape takes it back.' : about}</small>
      )}
    </div>
  );
}
