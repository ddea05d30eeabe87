import './Summary.css';
import type { ReactNode } from 'react';

/** The summary of `done`, as a quotation. Code checks the evidence and never these words, so they take no verdict's colour. */
export function Summary({ speaker, children }: { speaker: string; children: string }): ReactNode {
  return (
    <figure className="summary">
      <figcaption>{speaker} says</figcaption>
      <blockquote tabIndex={children.length > 300 ? 0 : undefined}>“{children}”</blockquote>
    </figure>
  );
}
