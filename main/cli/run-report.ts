import type { RecordedRun } from '../../shared/agent/over-api';
import { excerpt } from '../../shared/semantic/words';

/** How a run ended, for a person. A summary is the decider's claim and not ours, so it is quoted. */
export function describeRun({ result: { outcome, reason, answer }, turns }: RecordedRun): string {
  const { step, verdict } = turns.at(-1) ?? {};
  const isSummary = verdict && step?.type === 'done' && (step.summary || step.answer) === reason;
  const lines = [`${outcome}: ${isSummary ? `in the model's words, "${reason}"` : reason}`];
  if (answer) lines.push(`Answer${answer.isWorkedOut ? ' (worked out by the model, not read)' : ''}: ${answer.text}`);
  for (const { quote, turn, app } of answer?.sources ?? [])
    lines.push(`  from ${excerpt(quote)}${turn ? `, at step ${turn}` : ''}${app ? ` in ${app}` : ''}`);
  return lines.join('\n');
}

/** What `--json` prints. */
export function reportOf({ result, used, turns, notes, findings, criteria, recording }: RecordedRun): object {
  return {
    outcome: result.outcome,
    steps: used.steps,
    reason: result.reason,
    answer: result.answer?.text,
    answerWorkedOut: result.answer?.isWorkedOut,
    sources: result.answer?.sources.map(({ turn, ...source }) => ({ ...source, step: turn })),
    findings: findings.map(({ turn, isSeen, ...finding }) => ({ ...finding, seen: isSeen, step: turn })),
    criteria: criteria?.checks,
    remaining: result.remaining ?? [],
    proof: result.proof ?? (criteria?.by === 'user' && criteria.checks.length > 0 ? 'user' : 'model'),
    recording,
    tokens: used.tokens,
    seconds: Math.round(used.seconds * 10) / 10,
    turns: turns.map(({ step, description, reason, status, approved, verdict, note, usage, read }) => ({
      step,
      description,
      reason,
      status,
      approved,
      verdict,
      note,
      usage,
      read,
    })),
    notes,
  };
}
