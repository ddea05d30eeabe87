// What the user adds to a run: criteria, instructions, and a follow-up.
import type { Criteria } from '../../shared/agent/proof';
import type { RunEvent, RunResult, RunState } from '../../shared/agent/run-state';
import { excerpt } from '../../shared/semantic/words';
import { usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { drive } from './controls';
import { isGoing, prepareFollowUp, setNextCriteria, setTyped, useRun } from './run-store';
import { recordedSourceOf } from './source-links';

/** How many of the runs before it a follow-up is told of. */
const EARLIER_RUNS = 5;
const EARLIER_CHARS = 1000;

const viewedPhone = (): string => usePhones.getState().viewed ?? '';

/** For the run under way, or else for the next. */
export function changeCriteria(criteria: Omit<Criteria, 'by'>): void {
  if (!isGoing(useRun.getState())) return setNextCriteria({ ...criteria, by: 'user' });
  void attempt(() => api.call('phone.setCriteria', { phone: viewedPhone(), ...criteria }));
}

/** The text goes back into its box if main does not take it. */
export async function instruct(): Promise<void> {
  const text = useRun.getState().typed.message;
  setTyped({ message: '' });
  const isTaken = await attempt(() => api.call('phone.instruct', { phone: viewedPhone(), text }).then(() => true));
  if (!isTaken) setTyped({ message: text });
}

/** Begins a run whose goal is the typed text, and which knows what the run on show was for and has found. */
export async function followUp(): Promise<void> {
  const state = useRun.getState();
  const run = state.session?.run;
  if (!run?.result) return;
  const earlier = [
    ...run.userNotes.flatMap(({ kind, text }) => (kind === 'earlier' ? text : [])),
    describeEnding(run, run.result),
  ].slice(-EARLIER_RUNS);
  // What the answer rested on was seen too, whether or not the model made a note of it.
  const cited = (run.result.answer?.sources ?? [])
    .filter(({ quote }) => !run.findings.some((finding) => finding.isSeen && finding.quote === quote))
    .map((source) => ({ ...source, note: `A source of the answer: ${source.quote}`, isSeen: true }));
  const findings = [...run.findings, ...cited];
  const given: RunEvent[] = [
    { type: 'findings', findings: findings.map((finding) => ({ ...finding, turn: undefined })) },
    ...earlier.map((text): RunEvent => ({ type: 'userNote', note: { kind: 'earlier', text, afterTurn: 0 } })),
  ];
  prepareFollowUp(findings.flatMap((finding) => recordedSourceOf(finding, state) ?? []));
  await drive('run', given);
}

/** The user reads this too, so its quotation marks are not escaped. */
const cite = (text: string): string => excerpt(text.replaceAll('"', "'"), EARLIER_CHARS);

function describeEnding({ goal, userNotes }: RunState, { outcome, reason, answer }: RunResult): string {
  const added = userNotes.flatMap(({ kind, text }) => (kind === 'instruction' ? text : [])).join(' ');
  const ending = answer
    ? `was answered: ${cite(answer.text)}`
    : `ended as ${outcome.replace('_', ' ')}: ${cite(reason)}`;
  return `The goal ${cite(goal)}${added && `, with ${cite(added)} added,`} ${ending}`;
}
