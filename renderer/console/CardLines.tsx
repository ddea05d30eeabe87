import { Fragment, type ReactNode } from 'react';
import { type Card, shownLines } from '../../shared/agent/card/card';
import './card-lines.css';

/** What an approval covers, a line each, under the step's description. */
export function CardLines({ card, description }: { card?: Card; description?: string }): ReactNode {
  const lines = shownLines(card, description);
  if (lines.length === 0) return null;
  return (
    <dl className="card-lines" aria-label="What you approve">
      {lines.map(({ caption, text, warning }, at) => (
        <Fragment key={at}>
          <dt className="muted">{caption}</dt>
          <dd>
            {text}
            {warning && <strong>{warning}</strong>}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
