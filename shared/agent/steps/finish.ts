// How a run ends by itself: `done` is judged here, and so is what remains of a goal that was not met.
import type { Observation } from '../../device/phones';
import { semanticOf } from '../../semantic/semantic';
import type { RunPorts } from '../ports';
import type { RunContext } from '../run-context';
import type { RunResult } from '../run-state';
import { judgeAnswer } from '../verify/answer';
import { describeCheck, isVisual } from '../verify/checks';
import { judgeCompletion } from '../verify/completion';
import type { Comparison } from '../verify/evaluate';
import type { CheckResult } from '../verify/verdict';
import type { StepOf } from './steps';

const WRONG_GUESS =
  'Your criteria decide, whatever the evidence. If one was a wrong guess, send "done" again with other "criteria" beside ' +
  'it, and the user will be asked. Do not send anything to the phone a second time to meet it.';

const CHANGE_REFUSED =
  'The user did not agree to other criteria. Meet these, or end with "blocked" and say what was done.';

type Loop = RunContext<RunPorts>;

async function compareWithStart(
  run: Loop,
  capture: Observation,
  chosenOn = capture,
  step?: StepOf<'done'>,
): Promise<Comparison> {
  const after = await run.moment(capture, [...(run.state.criteria?.checks ?? []), ...(step?.evidence ?? [])]);
  return {
    before: run.start ?? after,
    after,
    chosenOn: semanticOf(chosenOn),
    vision: run.vision,
    turns: run.state.turns,
  };
}

/** How the run's criteria stand. Words that it typed and never saved meet no criterion that asks for them to appear. */
async function evaluateCriteria(run: Loop, how: Comparison): Promise<CheckResult[]> {
  const results = await run.history.evaluate(run.state.criteria?.checks ?? [], how, false, run.signal);
  return results.map((result) =>
    result.holds && result.check && 'appears' in result.check && run.typedWords.explain(result.check)
      ? { ...result, holds: false, observed: 'only as words that the run typed' }
      : result,
  );
}

export async function criteriaOn(run: Loop, capture: Observation): Promise<CheckResult[]> {
  return run.state.criteria?.checks.length ? evaluateCriteria(run, await compareWithStart(run, capture)) : [];
}

/** The result of a run whose user gave checks, and no question, where those all hold. */
export function metByUsersCriteria(run: Loop, results: CheckResult[], reason: string): RunResult | undefined {
  const { criteria } = run.state;
  const isMet =
    criteria?.by === 'user' && !criteria.isQuestion && results.length > 0 && results.every(({ holds }) => holds);
  return isMet ? { outcome: 'completed', reason, proof: 'user' } : undefined;
}

/** A blocked run's result, with the criteria that are still unmet. The user's own decide even here. */
export async function withRemaining(run: Loop, result: RunResult): Promise<RunResult> {
  if (!run.state.criteria?.checks.length) return result;
  const results = await run.ports.gate
    .observe({ screenshot: run.state.criteria.checks.some(isVisual) }, run.signal)
    .then((capture) => criteriaOn(run, capture))
    .catch(() => undefined);
  const met = results && metByUsersCriteria(run, results, 'Your criteria hold.');
  const remaining = run.state.criteria.checks.filter((_, at) => !results?.[at]?.holds);
  const reason =
    remaining.length > 0 ? `${result.reason} Still to do: ${remaining.map(describeCheck).join('; ')}.` : result.reason;
  return met ?? { ...result, reason, remaining };
}

/** Judges `done` on a fresh capture. Returns a result if the run ends here. */
export async function finish(run: Loop, step: StepOf<'done'>, chosenOn: Observation): Promise<RunResult | undefined> {
  const { gate, supervisor } = run.ports;
  const { criteria } = run.state;
  const cited = step.evidence ?? [];
  run.enter('verify');
  const capture = await gate.observe(
    { screenshot: [...cited, ...(criteria?.checks ?? [])].some(isVisual) },
    run.signal,
  );
  const how = await compareWithStart(run, capture, chosenOn, step);
  run.latest = capture;
  const evidence = await run.history.evaluate(cited, how, true, run.signal);
  const sight = { capture, turns: run.state.turns, typedWords: run.typedWords };
  const answered =
    criteria?.isQuestion || step.answer ? judgeAnswer(step.answer, evidence, run.state, sight) : undefined;
  const judged = { criteria: await evaluateCriteria(run, how), evidence, answered };
  const { verdict, needsUser } = judgeCompletion(judged, semanticOf(capture), run);
  run.updateTurn({ status: 'taken', verdict });

  const summary = step.summary || step.answer || 'The goal is met.';
  const completed: RunResult = {
    outcome: 'completed',
    reason: summary,
    answer: answered?.answer,
    proof: criteria?.by === 'user' && criteria.checks.length > 0 ? 'user' : 'model',
  };
  if (verdict.kind === 'verified') return completed;
  if (needsUser) {
    run.enter('wait');
    const claim = step.answer && step.answer !== summary ? `${summary} The answer: ${step.answer}` : summary;
    const completion = { summary: claim, doubt: verdict.why, results: verdict.results };
    const isConfirmed = await run.waitForUser(() => supervisor.confirm(completion, run.signal));
    if (isConfirmed === undefined)
      return { outcome: 'needs_user', reason: `Only you can confirm this. ${verdict.why}` };
    run.updateTurn({ approved: isConfirmed, note: `The user says that the goal is ${isConfirmed ? '' : 'not '}met.` });
    if (isConfirmed) return { ...completed, proof: 'user' };
  }
  if (criteria?.by === 'model' && judged.criteria.some(({ holds }) => !holds))
    run.updateTurn({ note: run.refusedCriteria.size > 0 ? CHANGE_REFUSED : WRONG_GUESS });
  run.count('retries');
  return undefined;
}
