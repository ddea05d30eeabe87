import { runOverApi } from '../../shared/agent/over-api';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import { initialRunState } from '../../shared/agent/run-state';
import { visionOver } from '../../shared/agent/vision-over-api';
import { replayBudgets } from '../../shared/recording/replay';
import { api } from '../platform/connection';
import { unpin } from '../inspector/screen-store';
import { usePhones } from '../phones/phones-store';
import { changeSettings, useSettings } from '../platform/settings-store';
import { attempt, notify } from '../platform/notices-store';
import { deciderFor } from './deciders';
import { type ConsoleState, showEventSoon, showEventsNow, useRun } from './run-store';
import { consoleSupervisor } from './supervisor';

let stopper: AbortController | undefined;

/** Step and Run. Either begins a run or lifts a hold, and neither stands in for an approval that is due. */
export function go(pace: ConsoleState['pace']): void {
  const { isActive, waiting, otherDriver } = useRun.getState();
  if (otherDriver) return holdOther(false);
  useRun.setState({ pace, isHolding: false });
  if (!isActive) void begin();
  else if (waiting?.kind === 'pace') waiting.answer();
  else if (waiting?.kind === 'review' && !waiting.proposal.approvalDue) waiting.answer({ kind: 'pass' });
}

export function hold(): void {
  const { isActive, otherDriver } = useRun.getState();
  if (otherDriver) holdOther(true);
  else if (isActive) useRun.setState({ isHolding: true });
}

function holdOther(isHolding: boolean): void {
  const { viewed: phone = '' } = usePhones.getState();
  void attempt(() => api.call('phone.hold', { phone, isHolding }));
}

export function approve(): void {
  const { waiting } = useRun.getState();
  if (waiting?.kind !== 'review') return;
  useRun.setState({ isHolding: false });
  waiting.answer({ kind: 'approve' });
}

export function stop(): void {
  const { viewed: phone = '' } = usePhones.getState();
  if (useRun.getState().otherDriver) void attempt(() => api.call('phone.takeOver', { phone }));
  else stopper?.abort();
}

/** Holds from the next step on. A step that is waiting keeps waiting. */
export async function setApproval(approval: ApprovalMode): Promise<void> {
  const { runId: run } = useRun.getState();
  await Promise.all([
    changeSettings({ approval }),
    run && attempt(() => api.call('run.setApproval', { run, approval })),
  ]);
}

async function begin(): Promise<void> {
  const { goal, decider, replay } = useRun.getState();
  const { approval, budgets: limits } = useSettings.getState();
  const phone = usePhones.getState().viewed;
  if (!phone) return;

  unpin();
  const stopping = (stopper = new AbortController());
  const budgets = decider === 'replay' && replay ? replayBudgets(replay, limits) : limits;
  const run = initialRunState(goal.trim(), budgets);
  useRun.setState({ isActive: true, pointedTurn: undefined, recording: undefined, handSteps: undefined, run });
  const order = {
    phone,
    goal: goal.trim(),
    approval,
    budgets,
    driver: 'another window',
    onBegin: (runId: string) => useRun.setState({ runId }),
  };
  const chosen = deciderFor(useRun.getState());
  const ports = { decider: chosen, vision: visionOver(api), supervisor: consoleSupervisor, recorder: showEventSoon };
  const finished = await attempt(() => runOverApi(api, order, ports, stopping));
  showEventsNow();
  if (finished?.recordingFailure) notify(finished.recordingFailure);
  useRun.setState({
    run: finished,
    recording: finished?.recording,
    isActive: false,
    isHolding: false,
    runId: undefined,
    waiting: undefined,
  });
}
