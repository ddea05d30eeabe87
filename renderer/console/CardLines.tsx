import { Fragment, type ReactNode } from 'react';
import { type Card, formLines, type ListedField, shownLines } from '../../shared/agent/card/card';
import './card-lines.css';

/** What an approval covers, a line each, under the step's description. */
export function CardLines({
  card,
  form,
  description,
}: {
  card?: Card;
  form?: ListedField[];
  description?: string;
}): ReactNode {
  const lines = [...formLines(form), ...shownLines(card, description)];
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
