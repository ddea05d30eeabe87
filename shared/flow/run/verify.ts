import type { Intent } from '../../agent/steps/take-step';
import type { Comparison } from '../../agent/verify/evaluate';
import { type CheckResult, describeResult, verdictOf } from '../../agent/verify/verdict';
import { verifyStep } from '../../agent/verify/verify';
import type { FlowRun } from './flow-run';

/**
 * How a flow judges a step that was sent. It fails here only by a crash, or by a field that did not take its text. A tap may
 * rightly change nothing, a list may be at its end, and a check that does not hold yet is still waited for.
 */
export function verifyLeniently(
  run: FlowRun,
  evaluate?: (how: Comparison) => Promise<CheckResult[]>,
): NonNullable<Intent['verify']> {
  return async (proposal, how) => {
    const { verdict, changes } = await verifyStep(proposal, [], how, run.signal);
    const hasFailed = verdict.kind === 'failed';
    if (verdict.crash || (hasFailed && proposal.action.type === 'type')) return { verdict, changes };
    const expected = (await evaluate?.(how)) ?? [];
    if (expected.length === 0) return { verdict: hasFailed ? { ...verdict, kind: 'uncertain' } : verdict, changes };
    const results = [...verdict.results.filter(({ holds, visual }) => holds && !visual), ...expected];
    const unmet = expected.filter(({ holds }) => !holds);
    if (unmet.length === 0) return { verdict: verdictOf(results), changes };
    return {
      verdict: { kind: 'uncertain', why: `Not yet: ${unmet.map(describeResult).join('; ')}.`, results },
      changes,
    };
  };
}
