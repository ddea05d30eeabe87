import delay from 'delay';
import type { Api, RunEnding } from '../api';
import type { PhoneId } from '../device/phones';
import { TapscopeError } from '../errors';
import type { Author, Exchange } from '../recording/format';
import type { ApprovalMode } from './policy/approval';
import type { Budgets } from './policy/budgets';
import type { Rule } from './policy/rules/rule';
import type { Clock, GatePort, RunPorts, StepPorts, Supervisor, VisionPort } from './ports';
import { type FinishedRun, runAgent } from './run';
import type { Answer, Pace, Question, Review } from './session';
import type { Proposal } from './steps/proposal';
import { superviseWithWindows } from './supervise-with-windows';

export interface RunOrder {
  phone: PhoneId;
  goal: string;
  approval: ApprovalMode;
  budgets: Budgets;
  /** The user's rules for this run, beside the stored ones. */
  rules?: Rule[];
  /** How other clients are told who is driving, such as "the command line". */
  driver: string;
  /** Who decides its first step. */
  by: Author;
  /** Given where the user has just pressed Step or Run. */
  pace?: Pace;
  /** An absolute path: the folder to record into, in place of a new one in the library. It must be empty or absent. */
  record?: string;
  /** False to record no video, which spares starting the mirror. */
  video?: boolean;
  /** Set by `tapscope phone`, whose commands the gate counts as one client. */
  isFromShell?: boolean;
}

/** A run that main has begun: the ports that lead there, and the ways to ask its windows and to end it. */
export interface OpenRun extends Pick<StepPorts, 'gate' | 'report' | 'clock'> {
  order: RunOrder;
  signal: AbortSignal;
  decided(by: Author, exchange?: Exchange): void;
  askWindows(question: Question, signal: AbortSignal): Promise<Answer>;
  reviewInWindows(proposal: Proposal, signal: AbortSignal): Promise<Review>;
  end(): Promise<RunEnding>;
}

/** `recording` is the run's folder. It is absent when nothing could be written, and `recordingFailure` says why. */
export type RecordedRun = FinishedRun & RunEnding;

/** With no supervisor, the windows alone are asked. `report` is told of the run's events, as main is. */
export type LocalPorts = Pick<RunPorts, 'decider' | 'vision'> &
  Partial<Pick<RunPorts, 'memory' | 'report' | 'given'>> & { supervisor?: Supervisor };

const clock: Clock = { nowMs: () => performance.now(), sleep: (ms, signal) => delay(ms, { signal }) };

/** Takes the phone. `stop` is aborted, with the reason, if main ends the run. */
export async function openRun(api: Api, order: RunOrder, stop: AbortController): Promise<OpenRun> {
  const run = await api.call('run.begin', order);
  const stopListening = api.on('runEnded', (ended) => {
    if (ended.run === run) stop.abort(new TapscopeError(ended.failure.code, ended.failure.message));
  });
  // A run that was ended from outside, or whose connection has closed, has no one left to tell.
  const unheard = (): object => ({});
  return {
    order,
    signal: stop.signal,
    clock,
    gate: gateOver(api, run),
    report: (event) => void api.call('run.report', { run, event }).catch(unheard),
    decided: (by, exchange) => void api.call('run.decided', { run, by, exchange }).catch(unheard),
    askWindows: (question, signal) => api.call('run.ask', { run, question }, signal),
    reviewInWindows: ({ ticket }, signal) => api.call('run.askWindow', { run, ticket }, signal),
    end() {
      stopListening();
      return api.call('run.end', { run }).catch(unheard);
    },
  };
}

/** An open run's ports, joined with the caller's own. */
export function portsOver<Local extends Omit<LocalPorts, 'decider'>>(
  api: Api,
  run: OpenRun,
  local: Local,
): Local & Omit<RunPorts, 'decider'> {
  return {
    memory: async () => (await api.call('memory.read', {})).text,
    ...run,
    ...local,
    supervisor: superviseWithWindows(run, local.supervisor),
    report(event) {
      local.report?.(event);
      run.report(event);
    },
  };
}

/** Runs the loop on an open run, and gives the phone back. */
export async function runToEnd(api: Api, run: OpenRun, local: LocalPorts): Promise<RecordedRun> {
  const ports = portsOver(api, run, local);
  const finished = await runAgent(run.order.goal, run.order.budgets, ports, run.signal).catch(
    async (error: unknown) => {
      await run.end();
      throw error;
    },
  );
  return { ...finished, ...(await run.end()) };
}

/** One run through main's gate, from taking the phone to giving it back. Throws only when it cannot begin. */
export async function runOverApi(
  api: Api,
  order: Omit<RunOrder, 'by'>,
  ports: LocalPorts,
  stop: AbortController,
): Promise<RecordedRun> {
  const { kind, name } = ports.decider;
  return runToEnd(api, await openRun(api, { ...order, by: { kind, name } }, stop), ports);
}

export function visionOver(api: Api): VisionPort {
  return {
    locate: (picture, description, signal) => api.call('vision.locate', { picture, description }, signal),
    answer: (picture, question, signal) => api.call('vision.answer', { picture, question }, signal),
    difference: (before, after, signal) => api.call('vision.difference', { before, after }, signal),
  };
}

function gateOver(api: Api, run: string): GatePort {
  return {
    observe: (options, signal) => api.call('run.observe', { run, ...options }, signal),
    propose: (request, signal) => api.call('run.propose', { run, ...request }, signal),
    approve: (ticket) => api.call('run.approve', { run, ticket }),
    recheck: (ticket, options, signal) => api.call('run.recheck', { run, ticket, ...options }, signal),
    send: (ticket, signal) => api.call('run.send', { run, ticket }, signal),
    query: (query, signal) => api.call('run.query', { run, query }, signal),
    media: (signal) => api.call('run.media', { run }, signal),
    abilities: (signal) => api.call('run.abilities', { run }, signal),
    addSecret: (value) => api.call('run.addSecret', { run, value }),
    news: () => api.call('run.news', { run }),
    waitToGoOn: (when, signal) => api.call('run.waitToGoOn', { run, when }, signal),
  };
}
