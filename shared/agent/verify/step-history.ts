import type { Observation } from '../../device/phones';
import { appOf, semanticOf } from '../../semantic/semantic';
import type { Check } from './checks';
import { type Comparison, evaluateChecks } from './evaluate';
import type { CheckResult, Verdict } from './verdict';

export interface PastStep {
  number: number;
  before: Observation;
  after: Observation;
  verdict: Verdict['kind'];
  isScroll: boolean;
}

const REMEMBERED = 100;

/** Whether two captures are of one page of an app, whatever has come onto it or gone. */
function isSamePage(a: Observation, b: Observation): boolean {
  if (appOf(a) !== appOf(b) || a.facts.activity !== b.facts.activity || semanticOf(b).dialog) return false;
  const [were, are] = [a, b].map((capture) => new Set(semanticOf(capture).nodes.map(({ label }) => label)));
  return [...were!].filter((label) => are!.has(label)).length * 2 >= Math.min(were!.size, are!.size);
}

/** The screens before and after a run's steps, for what a step has shown and is now out of sight. */
export class StepHistory {
  private steps: PastStep[] = [];

  get past(): readonly PastStep[] {
    return this.steps;
  }

  add(step: PastStep): void {
    const bare = (capture: Observation): Observation => ({ ...capture, screenshot: undefined });
    this.steps = [...this.steps, { ...step, before: bare(step.before), after: bare(step.after) }].slice(-REMEMBERED);
  }

  /**
   * Evaluates checks on the screen now. One that an earlier step brought about counts though its screen has gone, unless
   * a later step undid it. With `mustBeVerified`, only steps whose own checks proved something can have done so.
   */
  async evaluate(
    checks: Check[],
    how: Comparison,
    mustBeVerified: boolean,
    signal: AbortSignal,
  ): Promise<CheckResult[]> {
    const results = await evaluateChecks(checks, how, signal);
    for (const [at, { check, holds }] of results.entries()) {
      const isOutOfSight = check && ('control' in check ? holds === undefined : 'appears' in check && !holds);
      const earlier = isOutOfSight && (await this.findEarlier(check, how, mustBeVerified, signal));
      if (earlier) results[at] = earlier;
    }
    return results;
  }

  private async findEarlier(
    check: Check,
    how: Comparison,
    mustBeVerified: boolean,
    signal: AbortSignal,
  ): Promise<CheckResult | undefined> {
    const on = async (capture: Observation): Promise<CheckResult> =>
      (await evaluateChecks([check], { ...how, after: { capture } }, signal))[0]!;
    let proof: { result: CheckResult; pages: Observation[] } | undefined;
    const isUndoneOn = (capture: Observation, { holds }: CheckResult): boolean =>
      holds === false && ('control' in check || (proof?.pages.some((page) => isSamePage(page, capture)) ?? false));
    for (const { number, before, after, verdict, isScroll } of this.steps) {
      const [was, is] = [await on(before), await on(after)];
      // A control that is seen in the wanted state is in it, whatever set it so.
      const isShown =
        'control' in check || (!was.holds && (mustBeVerified ? verdict === 'verified' : verdict !== 'failed'));
      const shown =
        is.holds && isShown ? is : 'control' in check && was.holds && is.holds === undefined ? was : undefined;
      if (shown) proof = { result: { ...shown, observed: `seen at step ${number}` }, pages: proof?.pages ?? [] };
      // A page that has been scrolled no longer tells whether a text is on it.
      if (is.holds) proof?.pages.push(after);
      else if (isScroll && proof) proof.pages = proof.pages.filter((page) => !isSamePage(page, after));
      else if (isUndoneOn(after, is)) proof = undefined;
    }
    return isUndoneOn(how.after.capture, await on(how.after.capture)) ? undefined : proof?.result;
  }
}
