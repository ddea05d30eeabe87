// A flow's run through main's gate.
import { type LocalPorts, type OpenRun, portsOver } from '../agent/over-api';
import type { Api, RunEnding } from '../api';
import type { FlowPlan } from './plan';
import { type PlayedFlow, playFlow } from './run';
import type { FlowOptions, FlowPorts } from './run/ports';

/** With no supervisor, the windows alone are asked. */
export type LocalFlowPorts = Omit<LocalPorts, 'decider' | 'given'> &
  Pick<
    FlowPorts,
    'model' | 'progress' | 'before' | 'repair' | 'handOver' | 'secretQuestion' | 'conclude' | 'closingStep'
  >;

export type RecordedFlow = PlayedFlow & RunEnding;

/** Runs a flow on an open run, and gives the phone back. */
export async function playToEnd(
  api: Api,
  run: OpenRun,
  plan: FlowPlan,
  local: LocalFlowPorts & FlowOptions,
): Promise<RecordedFlow> {
  const { from, to, needsApproval, writesBaselines, limits, by = run.order.by } = local;
  const { goal, budgets } = run.order;
  const settings = { goal, budgets, from, to, needsApproval, writesBaselines, limits, by };
  const played = await playFlow(plan, portsOver(api, run, local), settings, run.signal).catch(
    async (error: unknown) => {
      await run.end();
      throw error;
    },
  );
  return { ...played, ...(await run.end()) };
}
