// What the console's buttons do. Each tells main's session of the run, so it works the same whoever drives.
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { Rule } from '../../shared/agent/policy/rules/rule';
import type { Pace, WindowAnswer } from '../../shared/agent/session';
import type { RunEnding } from '../../shared/api';
import { hasCode } from '../../shared/errors';
import { unpin } from '../inspector/screen-store';
import { usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';
import { attempt, notify } from '../platform/notices-store';
import { changeSettings, storeRule } from '../platform/settings-store';
import { beginDriving, endDriving, givenCriteria, isGoing, setDraft, useRun } from './run-store';

let stopper: AbortController | undefined;

const viewedPhone = (): string => usePhones.getState().viewed ?? '';

function setPace(pace: Pace): void {
  void attempt(() => api.call('phone.setPace', { phone: viewedPhone(), pace }));
}

/** Step and Run. Either begins a run or ends its pause, and neither stands in for an approval that is due. */
export function go(pace: 'step' | 'run'): void {
  if (isGoing(useRun.getState())) setPace(pace);
  else void drive(pace);
}

export function pause(): void {
  if (isGoing(useRun.getState())) setPace('paused');
}

export function answer(given: WindowAnswer): void {
  const request = useRun.getState().session?.request?.id;
  setDraft('');
  if (request)
    void attempt(() =>
      api.call('phone.answer', { phone: viewedPhone(), request, answer: given }).catch(unlessAnswered),
    );
}

/** A double click, or another window, may have answered first. */
function unlessAnswered(error: unknown): void {
  if (!hasCode(error, 'spent')) throw error;
}

export function approve(): void {
  if (useRun.getState().session?.request?.kind === 'review') answer({ kind: 'approve' });
}

/** The rule comes first, so that it counts for the very next step. If it cannot be kept, this step goes on waiting. */
export async function approveAndAllow(ticket: string, rule: Rule, lasts: 'run' | 'always'): Promise<void> {
  const phone = viewedPhone();
  if (lasts === 'always' && !(await storeRule(rule))) return;
  await attempt(async () => {
    if (lasts === 'run') await api.call('phone.changeRules', { phone, add: [rule] });
    await api.call('phone.review', { phone, ticket, review: { kind: 'approve' } }).catch(unlessAnswered);
  });
}

export function stop(): void {
  if (useRun.getState().otherDriver) void attempt(() => api.call('phone.takeOver', { phone: viewedPhone() }));
  else stopper?.abort();
}

/** For the run under way from its next step on, and for the runs after it. */
export async function setApproval(approval: ApprovalMode): Promise<void> {
  await Promise.all([
    isGoing(useRun.getState()) && attempt(() => api.call('phone.setApproval', { phone: viewedPhone(), approval })),
    changeSettings({ approval }),
  ]);
}

/** Begins a run for the goal in the box, and runs its loop. `given` is what the run knows from its start. */
export async function drive(pace: Pace, given = givenCriteria(useRun.getState())): Promise<void> {
  const chosen = useRun.getState();
  const phone = viewedPhone();
  if (!phone) return;

  await driveWith(async (stopping) => (await import('./run-loop')).runLoop(chosen, { phone, pace, given }, stopping));
}

/** Makes this window the driver for as long as `run` lasts. Stop aborts its controller. */
export async function driveWith(run: (stopping: AbortController) => Promise<RunEnding>): Promise<void> {
  unpin();
  beginDriving();
  const stopping = (stopper = new AbortController());
  const finished = await attempt(() => run(stopping));
  if (finished?.recordingFailure) notify(finished.recordingFailure);
  endDriving(finished?.recording);
}
