import './TurnCard.css';
import { memo, type ReactNode } from 'react';
import type { Turn } from '../../shared/agent/run-state';
import { type CheckResult, describeResult } from '../../shared/agent/verify/verdict';
import { count, formatSeconds } from '../../shared/text/amounts';
import { ReadText } from './Proof';
import { Summary } from './Summary';
import { toneOf } from './tones';

interface Props {
  turn: Turn;
  /** In the recording, where that is not the turn's own. */
  number?: number;
  isHeld?: boolean;
  /** Whose words the summary of a `done` is. */
  speaker?: string;
  /** Words to mark in what the step read. */
  quote?: string;
}

export const TurnCard = memo(function TurnCard({
  turn,
  number = turn.number,
  isHeld,
  speaker,
  quote,
}: Props): ReactNode {
  const { description, reason, verdict, status, note, changes, usage, decideMs, approved } = turn;
  const summary = turn.step?.type === 'done' && turn.step.summary;
  const state = isHeld ? 'held' : (verdict?.kind ?? status);
  const accounts = [
    approved && 'approved',
    usage && `${usage.inputTokens.toLocaleString('en')} in, ${count(usage.outputTokens, 'token')} out`,
    `${formatSeconds(decideMs)} to decide`,
  ];
  return (
    <article className="turn" data-state={state} aria-label={`Step ${number}`}>
      <span className="turn-number">{number}</span>
      <strong>{summary ? 'Done' : description}</strong>
      <span className="badge" data-tone={toneOf(state)}>
        {state}
      </span>
      <div className="turn-body">
        {reason && <p className="muted">{reason}</p>}
        {summary && <Summary speaker={speaker ?? 'The user'}>{summary}</Summary>}
        {verdict && verdict.kind !== 'verified' && <p>{verdict.why}</p>}
        {verdict?.crash && (
          <pre className="turn-note" tabIndex={0} aria-label="Trace">
            {verdict.crash.trace}
          </pre>
        )}
        {verdict?.kind === 'verified' && <Evidence results={verdict.results} />}
        {note && !verdict?.results.some(({ claim }) => `${claim}.` === note) && (
          <p className="turn-note" tabIndex={note.length > 300 ? 0 : undefined}>
            {note}
          </p>
        )}
        {turn.read && <ReadText read={turn.read} quote={quote} />}
        <details className="muted turn-more">
          <summary>
            {[changes?.length && count(changes.length, 'change'), ...accounts].filter(Boolean).join(' · ')}
          </summary>
          {verdict && verdict.kind !== 'verified' && <Evidence results={verdict.results} />}
          {changes && <pre>{changes.join('\n') || 'Nothing changed on the screen.'}</pre>}
        </details>
      </div>
    </article>
  );
});

export function Evidence({ results }: { results: CheckResult[] }): ReactNode {
  return (
    <ul className="evidence">
      {results.map((result, index) => (
        <li
          key={index}
          data-tone={result.holds === false ? 'bad' : result.holds && !result.heldBefore ? 'good' : 'warn'}
        >
          <b>{result.holds === undefined ? '?' : result.holds ? '✓' : '✗'}</b> {describeResult(result)}
          {result.heldBefore && ', as it did before'}
        </li>
      ))}
    </ul>
  );
}
