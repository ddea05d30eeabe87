import { posix } from 'node:path';
import delay from 'delay';
import { Gate } from '../../main/gate/gate';
import type { Phone } from '../../main/device/phone';
import { openRun, visionOver } from '../../shared/agent/over-api';
import { DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import type { Api } from '../../shared/api';
import { type LocalFlowPorts, playToEnd } from '../../shared/flow/over-api';
import { type FlowFiles, loadFlow, type PlanOptions } from '../../shared/flow/plan';
import { type FlowOptions, type FlowPorts, type PlayedFlow, playFlow } from '../../shared/flow/run';
import { FLOW_AUTHOR } from '../../shared/flow/run/ports';
import { gateOf } from './paper-run';

/** A disk in memory. */
export function filesOf(disk: Record<string, string>): FlowFiles {
  return {
    read: async (path) => disk[path],
    write: async (path, text) => void (disk[path] = text),
    beside: (file, relative) => posix.join(posix.dirname(file), relative),
  };
}

/** A flow's text from its steps, each without its dash. */
export const flowOf = (...steps: string[]) =>
  `version: 1\nsteps:\n${steps.map((step) => `  - ${step.replaceAll('\n', '\n    ')}\n`).join('')}`;

export type PlayOptions = Partial<Omit<LocalFlowPorts, 'supervisor'>> & {
  supervisor?: Partial<FlowPorts['supervisor']>;
} & FlowOptions &
  PlanOptions & { disk?: Record<string, string>; stop?: AbortController; onBegin?: (gate: Gate) => void };

export function planOf(text: string, { disk = {}, ...options }: PlayOptions = {}) {
  disk['a.yaml'] = text;
  return loadFlow('a.yaml', { ...options, files: filesOf(disk) });
}

/** Runs a flow through the app's gate, with nobody there to approve a risky step. */
export async function playOver(api: Api, phone: string, text: string, options: PlayOptions = {}) {
  const order = { phone, approval: 'risky', budgets: DEFAULT_BUDGETS, driver: 'a test', video: false } as const;
  const local = { vision: visionOver(api), ...options, supervisor: undefined };
  const plan = await planOf(text, options);
  const run = await openRun(api, { ...order, goal: plan.name, by: FLOW_AUTHOR }, options.stop ?? new AbortController());
  return summed(await playToEnd(api, run, plan, local));
}

/** As `playOver`, straight on a phone's gate and with no recording. Its clock skips over waits, four times as far. */
export async function playOn(phone: Phone, text: string, options: PlayOptions = {}) {
  const gate = new Gate(phone);
  const plan = await planOf(text, options);
  const lease = gate.begin({}, { driver: 'a test', goal: plan.name, budgets: DEFAULT_BUDGETS, approval: 'risky' });
  options.onBegin?.(gate);
  const noVision = () => Promise.reject(new Error('there is no vision model'));
  let nowMs = 0;
  const ports: FlowPorts = {
    gate: gateOf(lease),
    vision: { locate: noVision, answer: noVision, difference: noVision },
    memory: async () => '',
    ...options,
    report: (event) => lease.report(event),
    supervisor: {
      review: async ({ approvalDue }) => ({ kind: approvalDue ? 'unattended' : 'pass' }),
      ask: async () => undefined,
      confirm: async () => undefined,
      unblock: async () => false,
      ...options.supervisor,
    },
    clock: {
      nowMs: () => nowMs,
      // A long sleep is the time budget's alarm, which must not ring.
      sleep: (ms, signal) =>
        ms > 60_000 ? delay(ms, { signal }) : delay(0, { signal }).then(() => void (nowMs += 4 * ms)),
    },
  };
  const settings = { ...options, goal: plan.name, budgets: DEFAULT_BUDGETS };
  const played = await playFlow(plan, ports, settings, (options.stop ?? new AbortController()).signal);
  await lease.end();
  return summed(played);
}

function summed<Played extends PlayedFlow>(played: Played) {
  const { steps } = played.flow;
  const outcomes = steps.map(({ outcome }) => outcome);
  return { ...played, steps, outcomes, failure: steps.find(({ failure }) => failure)?.failure };
}
