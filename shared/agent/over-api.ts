import delay from 'delay';
import type { Api, RunEnding } from '../api';
import type { PhoneId } from '../device/phones';
import { TapscopeError } from '../errors';
import type { StoredPrompt } from '../recording/format';
import type { Budgets } from './policy/budgets';
import { gathering } from './gathering';
import type { Clock, Decider, DevicePort, RunPorts, Supervisor } from './ports';
import type { ApprovalMode } from './policy/approval';
import type { Prompt } from '../model/messages';
import { type FinishedRun, runAgent } from './run';

export interface RunOrder {
  phone: PhoneId;
  goal: string;
  approval: ApprovalMode;
  budgets: Budgets;
  /** How other parties are told who is driving, such as "the command line". */
  driver: string;
  /** An absolute path: the folder to record into, in place of a new one in the library. It must be empty or absent. */
  record?: string;
  /** False to record no video, which spares starting the mirror. */
  video?: boolean;
  /** Told the gate's name for the run, once it has begun. */
  onBegin?: (run: string) => void;
}

/** `recording` is the run's folder. It is absent when nothing could be written, and `recordingFailure` says why. */
export type RecordedRun = FinishedRun & RunEnding;

const clock: Clock = { nowMs: () => performance.now(), sleep: (ms, signal) => delay(ms, { signal }) };

/** One run through main's gate, from taking the phone to giving it back. Throws only when it cannot begin. */
export async function runOverApi(
  api: Api,
  order: RunOrder,
  ports: Pick<RunPorts, 'decider' | 'vision' | 'supervisor' | 'recorder'> & Partial<Pick<RunPorts, 'memory'>>,
  stop: AbortController,
): Promise<RecordedRun> {
  const { phone, goal, budgets, approval, driver, record, video } = order;
  const by = { kind: ports.decider.kind, name: ports.decider.name };
  const run = await api.call('run.begin', { phone, goal, budgets, approval, driver, by, record, video });
  order.onBegin?.(run);
  const stopListening = api.on('runEnded', (ended) => {
    if (ended.run === run) stop.abort(new TapscopeError(ended.failure.code, ended.failure.message));
  });
  const memory = ports.memory ?? (async (): Promise<string> => (await api.call('memory.read', {})).text);
  // A run that was ended from outside has no one left to tell.
  const report = gathering((event) => void api.call('run.report', { run, event }).catch(() => undefined));
  const recorder: RunPorts['recorder'] = (event) => {
    ports.recorder(event);
    report(event);
  };
  const decider = reporting(ports.decider, api, run);
  const end = (): Promise<RunEnding> => {
    stopListening();
    // A closed connection has ended the run already.
    return api.call('run.end', { run }).catch(() => ({}));
  };
  const supervisor = ports.supervisor.asksWindows ? ports.supervisor : heedingHold(ports.supervisor, api, run);
  const all = { memory, ...ports, decider, supervisor, recorder, device: deviceOf(api, run), clock };
  const finished = await runAgent(goal, budgets, all, stop.signal).catch(async (error: unknown) => {
    await end();
    throw error;
  });
  return { ...finished, ...(await end()) };
}

function storedPrompt({ system, text, pictures }: Prompt): StoredPrompt {
  return { system, text, pictures: pictures.map(({ crop }) => ({ crop })) };
}

/** The same decider, with each prompt and reply told to main. Who it is may change, as when a replay hands over. */
function reporting(decider: Decider, api: Api, run: string): Decider {
  const decide: Decider['decide'] = async (prompt, ...rest) => {
    const decision = await decider.decide(prompt, ...rest);
    const { reply } = decision.verbatim ?? decision;
    const exchange = {
      prompt: storedPrompt(prompt),
      sent: decision.verbatim && storedPrompt(decision.verbatim.prompt),
      reply: typeof reply === 'string' ? reply : JSON.stringify(reply),
    };
    api.call('run.decided', { run, by: { kind: decider.kind, name: decider.name }, exchange }).catch(() => undefined);
    return decision;
  };
  return {
    get kind() {
      return decider.kind;
    },
    get name() {
      return decider.name;
    },
    get seesImages() {
      return decider.seesImages;
    },
    decide,
  };
}

/** The same supervisor, with a step that a window put on hold left to that window for as long as one is open. */
function heedingHold(supervisor: Supervisor, api: Api, run: string): Supervisor {
  const review: Supervisor['review'] = async (proposal, description, signal, chosenOn) => {
    if (proposal.isOnHold) {
      supervisor.tell?.(`On hold in the window: ${description}. Press Run there to go on.`);
      const answer = await api.call('run.askWindow', { run, ticket: proposal.ticket }, signal);
      if (answer.kind !== 'unattended') return answer;
    }
    return supervisor.review(proposal, description, signal, chosenOn);
  };
  return { ...supervisor, review };
}

function deviceOf(api: Api, run: string): DevicePort {
  return {
    observe: (options, signal) => api.call('run.observe', { run, ...options }, signal),
    propose: (request, signal) => api.call('run.propose', { run, ...request }, signal),
    approve: (ticket) => api.call('run.approve', { run, ticket }),
    recheck: (ticket, options, signal) => api.call('run.recheck', { run, ticket, ...options }, signal),
    send: (ticket, signal) => api.call('run.send', { run, ticket }, signal),
    query: (query, signal) => api.call('run.query', { run, query }, signal),
    media: (signal) => api.call('run.media', { run }, signal),
    addSecret: (value) => api.call('run.addSecret', { run, value }),
  };
}
