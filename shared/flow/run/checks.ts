// Waiting for a flow's checks to hold.
import { isVisual } from '../../agent/verify/checks';
import type { Comparison, Moment } from '../../agent/verify/evaluate';
import { type CheckResult, describeResult } from '../../agent/verify/verdict';
import type { Observation } from '../../device/phones';
import { semanticOf } from '../../semantic/semantic';
import type { WrittenSelector } from '../../target/selector';
import { controlOf, describeFlowCheck, describeFlowStep } from '../describe';
import type { FlowCheck } from '../flow';
import { asAgentCheck, evaluate, type Finding, resultOf, type ScreenCheck } from './evaluate';
import { type FlowRun, StepFailed } from './flow-run';
import { type Patience, seek, type Sighting } from './seek';
import { whyAbsent } from './target';

/** Each look at a `visual` check asks a model. */
const VISUAL_POLL_MS = 2000;

export const isScreenCheck = (check: FlowCheck): check is ScreenCheck => !('snapshot' in check);

/** The results of a step's checks on the screen that it led to. */
export async function evaluateAfter(run: FlowRun, checks: ScreenCheck[], how: Comparison): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const result = resultOf(check, await evaluate(check, how, run.signal));
    const earlier =
      result.holds && !result.visual && (await evaluate(check, { ...how, after: how.before }, run.signal));
    results.push({ ...result, heldBefore: earlier ? earlier.holds : undefined });
  }
  return results;
}

/** Waits and scrolls until the checks hold, and throws if they never do. `before` is the phone before their step was sent. */
export async function awaitChecks(
  run: FlowRun,
  checks: ScreenCheck[],
  patience: Patience,
  before?: Moment,
): Promise<CheckResult[]> {
  const likes = checks.flatMap((check) => asAgentCheck(check) ?? []);
  /** What each check came to on this page, and on which view of it. */
  const findings = new Map<ScreenCheck, Finding & { capture: Observation }>();
  const probe = async (capture: Observation, hasScrolled: boolean): Promise<Sighting> => {
    const after = await run.context.moment(capture, likes);
    before ??= after;
    const how = { before, after, chosenOn: semanticOf(before.capture), vision: run.context.vision };
    for (const check of checks) {
      const known = findings.get(check);
      // The page is taken as a whole, so what a scroll moves out of sight stays as it was seen.
      if (hasScrolled && known && !known.mayBeOutOfSight) continue;
      if (hasScrolled && known?.holds) continue;
      const finding = await evaluate(check, how, run.signal);
      const isLessTelling = known?.isInSight && !known.holds && !finding.holds && !finding.isInSight;
      if (!isLessTelling) findings.set(check, { ...finding, capture });
    }
    const unmet = [...findings.values()].filter(({ holds }) => !holds);
    return unmet.length === 0 ? 'found' : unmet.every((one) => one.mayBeOutOfSight) ? 'absent' : 'pending';
  };
  const { isFound, capture, views } = await seek(run, {
    ...patience,
    what: `a screen where ${checks.map(describeFlowCheck).join(', and ')}`,
    texts: checks.flatMap((check) => subjectOf(check)?.label ?? []),
    screenshot: likes.some(isVisual),
    pollMs: checks.some((check) => 'visual' in check) ? VISUAL_POLL_MS : undefined,
    probe,
  });
  const results = checks.map((check) => resultOf(check, findings.get(check)!));
  if (isFound) return results;

  const check = checks.find((one) => !findings.get(one)!.holds)!;
  const finding = findings.get(check)!;
  const subject = finding.isInSight ? undefined : subjectOf(check);
  const { why, ...evidence } = subject ? whyAbsent(subject, capture, views) : { why: '', capture: finding.capture };
  const message = `Expected that ${describeResult(resultOf(check, finding))}. ${why}`.trim();
  throw new StepFailed({ kind: 'check', message, check, ...evidence });
}

/** As `awaitChecks`, with a turn that says that they held. */
export async function confirmChecks(...[run, checks, ...rest]: Parameters<typeof awaitChecks>): Promise<void> {
  if (checks.length === 0) return;
  const results = await awaitChecks(run, checks, ...rest);
  const why = `${results.map(describeResult).join('; ')}.`;
  const expect = results.flatMap(({ check }) => check ?? []);
  run.noteLook(describeFlowStep({ type: 'check', checks }), { kind: 'verified', why, results }, expect);
}

/** What must be found for a check to be told. */
function subjectOf(check: ScreenCheck): WrittenSelector | undefined {
  if ('control' in check) return controlOf(check);
  if ('in' in check && check.in?.length) return { label: check.in[0], in: check.in.length > 1 ? check.in : undefined };
  return 'appears' in check ? { label: check.appears } : undefined;
}
