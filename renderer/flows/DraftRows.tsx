import type { ReactNode } from 'react';
import { type CompiledFlow, describeLeftOut } from '../../shared/flow/compile/compile';
import type { DraftCheck, DraftRow } from '../../shared/flow/editor/draft';
import { ActionWords, CheckWords } from './StepWords';

interface Props {
  rows: DraftRow[];
  compiled?: CompiledFlow;
  onKeep: (key: string, isKept: boolean) => void;
}

/** Recorded steps and their proposed checks, each with a box to keep or drop it, and then what is left out. */
export function DraftRows({ rows, compiled, onKeep }: Props): ReactNode {
  const line = ({ key, isKept }: DraftRow | DraftCheck, verb: string, words: ReactNode, why?: string): ReactNode => (
    <label key={key} className="flow-line" data-dropped={!isKept || undefined}>
      <input type="checkbox" checked={isKept} onChange={({ target }) => onKeep(key, target.checked)} />
      <code className="flow-verb" data-verb={verb}>
        {verb}
      </code>{' '}
      <span className="grow">{words}</span>{' '}
      {why && (
        <span className="badge" data-tone="accent">
          {why}
        </span>
      )}
    </label>
  );
  return (
    <div className="flow-draft" role="group" aria-label="Recorded steps">
      {rows.map((row) => [
        row.action && line(row, row.action.type, <ActionWords step={row.action} />),
        row.isKept &&
          row.checks.map((one) =>
            line(one, row.action ? 'expect' : 'check', <CheckWords check={one.check} />, one.why),
          ),
      ])}
      {compiled &&
        describeLeftOut(compiled).map((sentence) => (
          <p key={sentence} className="muted flow-left-out">
            {sentence}
          </p>
        ))}
    </div>
  );
}
