import delay from 'delay';
import { Gate } from '../../main/gate/gate';
import type { Lease } from '../../main/gate/lease';
import { type Budgets, DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import type { RunPorts, Supervisor } from '../../shared/agent/ports';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { Prompt } from '../../shared/model/messages';
import { runAgent } from '../../shared/agent/run';
import type { paperPhone } from './paper-phone';

interface Options {
  approval?: ApprovalMode;
  budgets?: Partial<Budgets>;
  supervisor?: Partial<Supervisor>;
  goal?: string;
  given?: RunPorts['given'];
  memory?: string;
  signal?: AbortSignal;
  /** Gives the test what a window would use: the gate, for Hold, Step, Run and answers. */
  onBegin?: (gate: Gate) => void;
}

type Reply = object | string | ((prompt: Prompt, signal: AbortSignal) => unknown);

export const gateOf = (lease: Lease): RunPorts['gate'] => ({
  observe: (options, signal) => lease.observe(options, signal),
  propose: (request) => lease.propose(request),
  approve: async (ticket) => lease.approve(ticket),
  recheck: (ticket, { screenshot }, signal) => lease.recheck(ticket, screenshot, signal),
  send: (ticket, signal) => lease.send(ticket, signal),
  query: (query, signal) => lease.query(query, signal),
  abilities: (signal) => lease.abilities(signal),
  media: (signal) => lease.media(signal),
  news: async () => lease.session.takeNews(),
  waitToGoOn: (when, signal) => lease.session.waitToGoOn(when, signal),
  addSecret: async (value) => lease.addSecret(value),
});

/** The real loop and the real gate, between a scripted decider and a paper phone. Nobody attends unless the test does. */
export async function paperRun({ phone }: ReturnType<typeof paperPhone>, replies: Reply[], options: Options = {}) {
  const gate = new Gate(phone);
  const lease = gate.begin(
    {},
    { driver: 'a test', goal: 'The goal', budgets: DEFAULT_BUDGETS, approval: options.approval ?? 'never' },
  );
  options.onBegin?.(gate);
  const prompts: Prompt[] = [];
  const noVision = () => Promise.reject(new Error('there is no vision model'));
  const ports: RunPorts = {
    gate: gateOf(lease),
    decider: {
      kind: 'model',
      name: 'a script',
      seesImages: false,
      async decide(prompt, signal) {
        const next = replies[Math.min(prompts.length, replies.length - 1)];
        prompts.push(prompt);
        const reply = typeof next === 'function' ? await next(prompt, signal) : next;
        return {
          reply: typeof reply === 'string' ? reply : JSON.stringify(reply),
          usage: { inputTokens: 90, outputTokens: 10 },
        };
      },
    },
    vision: { locate: noVision, answer: noVision, difference: noVision },
    supervisor: {
      review: async ({ approvalDue }) => ({ kind: approvalDue ? 'unattended' : 'pass' }),
      ask: async () => undefined,
      confirm: async () => undefined,
      unblock: async () => false,
      ...options.supervisor,
    },
    given: options.given,
    memory: async () => options.memory ?? '',
    report: (event) => lease.report(event),
    clock: { nowMs: () => performance.now(), sleep: (ms, signal) => delay(ms, { signal }) },
  };
  const run = await runAgent(
    options.goal ?? 'The goal',
    { ...DEFAULT_BUDGETS, ...options.budgets },
    ports,
    options.signal ?? new AbortController().signal,
  );
  return { ...run, ...run.result, prompts, fates: run.turns.map(({ verdict, status }) => verdict?.kind ?? status) };
}

export const tapOn = (id: string, label?: string, ...expect: object[]) => ({
  step: { type: 'tap', target: { id, label } },
  expect,
});
export const doneWith = (...evidence: object[]) => ({ step: { type: 'done', summary: 'Met', evidence } });
export const giveUp = { step: { type: 'blocked', reason: 'No way on' } };
