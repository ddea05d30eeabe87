// A flow's step on the phone: find its target, send it once, and wait for what it should bring about.
import type { Comparison } from '../../agent/verify/evaluate';
import { hasCode } from '../../errors';
import { aim, type Aimed, type GatedStep } from './aim';
import { confirmChecks, evaluateAfter, isScreenCheck } from './checks';
import { asAgentCheck, evaluate } from './evaluate';
import { type FlowRun, StepFailed } from './flow-run';
import type { Patience } from './seek';
import { verifyLeniently } from './verify';
import { noteOnPartOfLabel } from './target';

/** How often a step is aimed anew when the screen changes under it. Nothing has been sent by then. */
const MAX_AIMS = 5;

/** Returns what is worth noting. `finding` is the patience for its target, and `checking` that for its checks. */
export async function sendStep(
  run: FlowRun,
  step: GatedStep,
  finding: Patience,
  checking: Patience,
): Promise<string | undefined> {
  for (let aims = 1; ; aims++) {
    const aimed = await aim(run, step, finding);
    if (step.type === 'set' && step.checked !== undefined && aimed.node?.state.checked === step.checked) {
      await confirmChecks(run, (step.expect ?? []).filter(isScreenCheck), checking);
      return `It was ${step.checked ? 'on' : 'off'} already.`;
    }
    try {
      return await sendAimed(run, step, aimed, checking);
    } catch (error) {
      if (!hasCode(error, 'changed') || run.wasSent || aims === MAX_AIMS) throw error;
    }
  }
}

async function sendAimed(run: FlowRun, step: GatedStep, aimed: Aimed, patience: Patience): Promise<string | undefined> {
  const checks = (step.expect ?? []).filter(isScreenCheck);
  const seen: { how?: Comparison; holds?: boolean } = {};
  const verify = verifyLeniently(run, async (how) => {
    const results = await evaluateAfter(run, checks, how);
    Object.assign(seen, { how, holds: results.every(({ holds }) => holds) });
    return results;
  });
  const expect = checks.flatMap((check) => asAgentCheck(check) ?? []);
  const { turn, after } = await run
    .send({ step: aimed.step, chosenOn: aimed.chosenOn, expect, verify }, step.name)
    .finally(() => (run.wasSent = run.context.turn?.status === 'taken' || run.context.turn?.isInDoubt === true));
  if (turn.verdict?.kind === 'failed')
    throw new StepFailed({ kind: 'step', message: turn.verdict.why, capture: after });

  if (step.type === 'set' && step.checked !== undefined) {
    // A switch may take its time. One whose page closes as it flips cannot be read back.
    const flipped = { control: step.control, checked: step.checked };
    if (seen.how && (await evaluate(flipped, seen.how, run.signal)).holds === false)
      await confirmChecks(run, [flipped], { ...patience, searches: false });
  }
  if (!seen.holds) await confirmChecks(run, checks, patience, seen.how?.before);
  if (step.type === 'read' && step.save) run.values.set(step.save, turn.read?.text ?? '');
  if (step.type === 'read' && turn.read && !turn.read.isWhole) return 'Only part of the text was read.';
  if (step.type === 'shell' || step.type === 'rotate') return turn.note;
  const isIdle = aimed.step.type === 'tap' && checks.length === 0 && turn.changes?.length === 0;
  if (isIdle) return 'Nothing in the tree changed.';
  return 'target' in step && step.target && aimed.node ? noteOnPartOfLabel(step.target, aimed.node) : undefined;
}
