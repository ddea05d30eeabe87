// Loaded when a run begins, since the loop brings word lists that would slow the window's start.
import { openRun, type RecordedRun, runToEnd, visionOver } from '../../shared/agent/over-api';
import type { RunEvent } from '../../shared/agent/run-state';
import type { Pace } from '../../shared/agent/session';
import type { PhoneId } from '../../shared/device/phones';
import { replay } from '../../shared/recording/replay/replay';
import { api } from '../platform/connection';
import { useSettings } from '../platform/settings-store';
import { authorOf, deciderFor, offerHandOver } from './deciders';
import type { ConsoleState } from './run-store';

/** Runs the agent's loop in this window, with the goal and decider that the console has chosen. */
export async function runLoop(
  chosen: ConsoleState,
  { phone, pace, given }: { phone: PhoneId; pace: Pace; given?: RunEvent[] },
  stop: AbortController,
): Promise<RecordedRun> {
  const { approval, budgets } = useSettings.getState();
  const order = {
    phone,
    approval,
    goal: chosen.goal.trim(),
    budgets,
    driver: 'another window',
    // By hand, waiting for the next pick is the pause.
    pace: chosen.decider === 'person' ? 'run' : pace,
  } as const;
  if (chosen.decider === 'replay' && chosen.replay)
    return replay(api, order, chosen.replay, { vision: visionOver(api), offerHandOver }, stop);
  const run = await openRun(api, { ...order, by: authorOf(chosen) }, stop);
  return runToEnd(api, run, { decider: deciderFor(chosen, run), vision: visionOver(api), given });
}
