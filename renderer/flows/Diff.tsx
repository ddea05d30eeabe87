import { structuredPatch } from 'diff';
import type { ReactNode } from 'react';

export function Diff({ before, after, context }: { before: string; after: string; context: number }): ReactNode {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context, stripTrailingCr: true });
  const lines = hunks.flatMap((hunk, at) => [...(at > 0 ? [' …'] : []), ...hunk.lines]);
  return (
    <pre className="flow-diff" tabIndex={0}>
      {lines.map((line, at) =>
        line.startsWith('+') ? (
          <ins key={at}>{line}</ins>
        ) : line.startsWith('-') ? (
          <del key={at}>{line}</del>
        ) : (
          line.startsWith(' ') && <span key={at}>{line}</span>
        ),
      )}
    </pre>
  );
}
