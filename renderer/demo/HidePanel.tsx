import './Hide.css';
import { Crosshair, EyeOff, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { findPersonalData, notYetHidden } from '../../shared/demo/hide/offers';
import type { Source } from '../../shared/recording/source';
import type { HiddenItem } from '../../shared/redaction/hidden';
import { LONGEST_HIDDEN } from '../../shared/redaction/hidden-limits';
import { IconButton } from '../ui/IconButton';
import { useLoaded } from '../ui/use-loaded';
import { useEdits } from './edits-store';
import { addHidden, removeHidden, setPicking, useIsPicking } from './hide-store';

function nameOf(item: HiddenItem): string {
  if ('text' in item) return item.text;
  const { className, resourceId } = item.view;
  return `Each ${resourceId.replace(/^.*\//, '') || className.replace(/^.*\./, '')}`;
}

/** What is hidden in every export, the likely personal data that is not yet, and the ways to add more. */
export function HidePanel({ source }: { source: Source }): ReactNode {
  const { hidden } = useEdits();
  const isPicking = useIsPicking();
  const [typed, setTyped] = useState('');
  // Each edit makes a new source, with the same steps.
  const [whole] = useState(source);
  const found = useLoaded(whole, findPersonalData).value ?? [];
  const offers = notYetHidden(found, hidden);

  return (
    <section className="stack" aria-label="Hide">
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) addHidden({ text: typed.trim() });
          setTyped('');
        }}
      >
        <input
          className="grow"
          aria-label="Text to hide"
          placeholder="Hide a text"
          maxLength={LONGEST_HIDDEN}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={({ target }) => target.form?.requestSubmit()}
        />
        <button type="button" aria-pressed={isPicking} onClick={() => setPicking(!isPicking)}>
          <Crosshair size={14} /> Pick
        </button>
      </form>
      {hidden.length > 0 && (
        <ul className="hide-list" aria-label="Hidden">
          {hidden.map((item) => (
            <li key={JSON.stringify(item)} className="row">
              <EyeOff size={14} className="muted" />
              <span className="grow clip">{nameOf(item)}</span>
              <IconButton icon={X} label={`Show ${nameOf(item)} again`} onClick={() => removeHidden(item)} />
            </li>
          ))}
        </ul>
      )}
      {offers.length > 0 && (
        <div className="callout hide-offers" data-tone="warn">
          <div className="row">
            <strong className="grow">May be personal</strong>
            {offers.length > 1 && (
              <button onClick={() => addHidden(...offers.map(({ text }) => ({ text })))}>Hide all</button>
            )}
          </div>
          <ul className="hide-list" aria-label="May be personal">
            {offers.map(({ kind, text }) => (
              <li key={text} className="row">
                <span className="grow clip" title={text}>
                  {text} <span className="muted">{kind}</span>
                </span>
                <button aria-label={`Hide ${text}`} onClick={() => addHidden({ text })}>
                  Hide
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
