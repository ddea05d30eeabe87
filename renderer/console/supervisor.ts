import { tapAfterTyping } from '../../shared/agent/steps/after-typing';
import type { Review, Supervisor } from '../../shared/agent/ports';
import type { Proposal } from '../../shared/agent/steps/proposal';
import { resolveAgain } from '../../shared/agent/steps/recheck';
import { isPhoneStep, type Step, targetOf } from '../../shared/agent/steps/steps';
import type { Capture } from '../../shared/capture/capture';
import { api } from '../platform/connection';
import { useScreen } from '../inspector/screen-store';
import { isReady, usePhones } from '../phones/phones-store';
import { useRun, waitForUser } from './run-store';

/** Whether the gate's fresh look would void the step. This only warns the user: the gate decides. */
function isOutdated(step: Step, proposal: Proposal, chosenOn: Capture, live: Capture): boolean {
  try {
    if (isPhoneStep(step) && targetOf(step)) resolveAgain({ ...proposal, step, capture: chosenOn }, live);
    return false;
  } catch {
    return true;
  }
}

/** A step that another window put on hold shows there too, and whichever window answers first decides. */
async function askOtherWindows({ ticket }: Proposal, signal: AbortSignal): Promise<void> {
  const { runId: run = '' } = useRun.getState();
  const review = await api.call('run.askWindow', { run, ticket }, signal).catch(() => undefined);
  const { waiting, isHolding } = useRun.getState();
  if (review && !signal.aborted && waiting?.kind === 'review' && !(isHolding && review.kind === 'pass'))
    waiting.answer(review);
}

export const consoleSupervisor: Supervisor = {
  asksWindows: true,
  async pace(signal) {
    const { pace, decider } = useRun.getState();
    // By hand, waiting for the next pick is the pause.
    if (pace === 'step' && decider !== 'person')
      await waitForUser<void>(signal, (answer) => ({ kind: 'pace', answer }));
  },
  async review(proposal, _description, signal, chosenOn) {
    if (!proposal.approvalDue && !useRun.getState().isHolding) return { kind: 'pass' };
    const stopFollowing = useScreen.subscribe(({ live, freshness }) => {
      const { waiting, isHolding, run } = useRun.getState();
      const held = run?.turns.at(-1)?.step;
      if (!live || freshness === 'stale' || waiting?.kind !== 'review' || !chosenOn || !proposal.node || !held) return;
      const step = isHolding && held.type === 'tap' && tapAfterTyping(proposal.node, chosenOn, live);
      if (step) waiting.answer({ kind: 'replace', step, chosenOn: live, isSame: true });
      else useRun.setState({ isOutdated: isOutdated(held, proposal, chosenOn, live) });
    });
    useRun.setState({ isOutdated: false });
    const reviewed = new AbortController();
    if (proposal.isOnHold) void askOtherWindows(proposal, reviewed.signal);
    return waitForUser<Review>(signal, (answer) => ({ kind: 'review', proposal, answer })).finally(() => {
      stopFollowing();
      reviewed.abort();
    });
  },
  isHolding: () => useRun.getState().isHolding,
  ask: (question, signal) => waitForUser<string>(signal, (answer) => ({ kind: 'ask', question, answer })),
  confirm: (completion, signal) => waitForUser<boolean>(signal, (answer) => ({ kind: 'confirm', completion, answer })),
  unblock(obstacle, signal) {
    // A run that has only lost its phone goes on when that is back, from a fresh look and with no approval left over.
    const stopFollowing = usePhones.subscribe((now, before) => {
      const { waiting } = useRun.getState();
      if (!obstacle.budget && isReady(now) && !isReady(before) && waiting?.kind === 'obstacle') waiting.answer(true);
    });
    return waitForUser<boolean>(signal, (answer) => ({ kind: 'obstacle', obstacle, answer })).finally(stopFollowing);
  },
};
