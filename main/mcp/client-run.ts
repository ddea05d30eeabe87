import { type Budgets, DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import { runOverApi } from '../../shared/agent/over-api';
import type { Decision, Review, RunPorts } from '../../shared/agent/ports';
import type { Proposal } from '../../shared/agent/steps/proposal';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { Reply } from '../../shared/agent/prompt/reply';
import type { Turn } from '../../shared/agent/run-state';
import { visionOver } from '../../shared/agent/vision-over-api';
import { describeSurroundings } from '../../shared/agent/steps/wording';
import type { Api } from '../../shared/api';
import type { Observation, PhoneId } from '../../shared/device/phones';
import { type Failure, failureOf, TapscopeError, hasCode } from '../../shared/errors';
import { unlessAborted } from '../waiting';

/** The client, for the length of one tool call. */
export interface Caller {
  name: string;
  /** Aborts when the client cancels the call. */
  signal: AbortSignal;
  /** Says what the call is waiting for. */
  tell(news: string): void;
  /** Asks the user through the client. */
  review(question: string, signal: AbortSignal): Promise<Review>;
}

/** What became of a step. */
export interface Fate {
  turn: Turn;
  /** The screen afterwards. Absent when the run ended with this step. */
  after?: Observation;
  /** Why it was refused, or why the run ended. */
  failure?: Failure;
  /** Set when the run ended while the step was on its way to the phone. */
  isInDoubt?: boolean;
  /** What the user said as they rejected it. */
  hint?: string;
}

/** The client minds its own spending, so these are wide, and are extended when spent. */
const BUDGETS: Budgets = { ...DEFAULT_BUDGETS, steps: 1000, retries: 100, invalidReplies: 100 };

/** The loop, waiting for its next step. */
interface Waiting {
  capture: Observation;
  answer(decision: Decision): void;
}

/** A run of the agent's loop whose decider is an MCP client: each action tool hands it one step. */
export class ClientRun {
  private readonly api: Api;
  private readonly stop = new AbortController();
  private readonly finished: Promise<void>;
  /** Settles when the loop next asks for a step, or with nothing when it has ended. */
  private next = deferred<Waiting | undefined>();
  private id = '';
  private isNew = true;
  /** What is known so far of the step under way. */
  private fate: Partial<Fate> = {};
  /** Set once the run has ended, or could not begin. */
  private ending?: Failure;

  constructor(
    api: Api,
    readonly phone: PhoneId,
    approval: ApprovalMode,
    private caller: Caller,
  ) {
    this.api = this.notingRefusals(api);
    const { name } = caller;
    const order = { phone, approval, budgets: BUDGETS, driver: name, goal: `Steps from ${name}, over MCP` };
    this.finished = runOverApi(this.api, { ...order, onBegin: (id) => (this.id = id) }, this.ports(), this.stop)
      .then(({ result }) => this.endingOf(result.outcome, result.reason), failureOf)
      .then((ending) => {
        this.ending = ending;
        this.next.resolve(undefined);
      });
  }

  /** True from the moment that it is told to end. */
  get isOver(): boolean {
    return this.stop.signal.aborted || this.ending !== undefined;
  }

  get wasTakenOver(): boolean {
    return failureOf(this.stop.signal.reason).code === 'taken-over';
  }

  /** Takes one step, which `plan` makes from a fresh capture. If `plan` throws, the run never hears of it. */
  async take(caller: Caller, plan: (fresh: Observation) => Promise<Reply>): Promise<Fate> {
    this.caller = caller;
    // A step that the client has given up on must not go out when somebody approves it later.
    const cancel = (): void => void this.end(`${caller.name} cancelled its call.`);
    caller.signal.addEventListener('abort', cancel);
    try {
      const isNew = this.isNew;
      this.isNew = false;
      const waiting = await this.next.promise;
      if (!waiting || this.ending) throw this.endedError();
      const chosenOn = isNew
        ? waiting.capture
        : await this.api.call('run.observe', { run: this.id, screenshot: false }, caller.signal);
      const reply = await plan(chosenOn);
      if (this.ending) throw this.endedError();

      const fate: Partial<Fate> = (this.fate = {});
      this.next = deferred();
      waiting.answer({ reply, chosenOn });
      const after = (await this.next.promise)?.capture;
      if (!fate.turn) throw this.endedError();
      return { ...fate, turn: fate.turn, after, failure: after ? fate.failure : this.ending };
    } finally {
      caller.signal.removeEventListener('abort', cancel);
    }
  }

  /** Returns the placeholder that stands for it in this run. */
  addSecret(value: string): Promise<string> {
    return this.api.call('run.addSecret', { run: this.id, value });
  }

  /** Resolves when the phone is free again. */
  end(reason: string): Promise<void> {
    this.stop.abort(new TapscopeError('stopped', reason));
    return this.finished;
  }

  private ports(): Pick<RunPorts, 'decider' | 'vision' | 'supervisor' | 'recorder'> {
    const nobody = (): Promise<undefined> => Promise.resolve(undefined);
    return {
      decider: {
        kind: 'client',
        name: this.caller.name,
        seesImages: false,
        decide: (_prompt, signal, capture) =>
          unlessAborted(new Promise((answer) => this.next.resolve({ capture, answer })), signal),
      },
      vision: visionOver(this.api),
      supervisor: {
        asksWindows: true,
        pace: nobody,
        review: (proposal, description, signal) => this.review(proposal, description, signal),
        isHolding: () => false,
        ask: nobody,
        confirm: nobody,
        unblock: ({ budget }) => Promise.resolve(budget !== undefined),
      },
      recorder: (event) => {
        if (event.type === 'turn') this.fate.turn = event.turn;
      },
    };
  }

  private async review(
    { ticket, approvalDue, node }: Proposal,
    description: string,
    signal: AbortSignal,
  ): Promise<Review> {
    if (!approvalDue) return { kind: 'pass' };
    this.caller.tell(`Waiting for the user's approval: ${description}`);
    let review = await this.api.call('run.askWindow', { run: this.id, ticket }, signal);
    if (review.kind === 'unattended') {
      const question = [description, describeSurroundings(node), approvalDue].filter(Boolean).join('\n');
      review = await this.caller.review(question, signal);
    }
    if (review.kind === 'reject') this.fate.hint = review.hint;
    return review;
  }

  /** A turn keeps the words of a refusal but not its code, which the client is owed. */
  private notingRefusals(api: Api): Api {
    return {
      on: (name, listener) => api.on(name, listener),
      call: (name, params, signal) =>
        api.call(name, params, signal).catch((error: unknown) => {
          const failure = failureOf(error);
          if (/^run\.(observe|propose|askWindow|approve|recheck|send)$/.test(name)) this.fate.failure = failure;
          if (name === 'run.send') this.fate.isInDoubt = this.isOver || hasCode(error, 'closed', 'taken-over');
          throw error;
        }),
    };
  }

  private endingOf(outcome: string, reason: string): Failure {
    if (outcome === 'needs_user') {
      const nextMove = 'Ask the user to open the Tapscope window, where they can approve it, and then call again.';
      return {
        code: 'needs-approval',
        message: `${reason} No window is open, and no answer came through this client. ${nextMove}`,
      };
    }
    const { code } = this.stop.signal.aborted
      ? failureOf(this.stop.signal.reason)
      : (this.fate.failure ?? ({ code: outcome === 'blocked' ? 'blocked' : 'stopped' } as const));
    return { code, message: code === 'taken-over' ? `${reason} Ask them before you go on.` : reason };
  }

  private endedError(): TapscopeError {
    const { code, message } = this.ending ?? { code: 'closed', message: 'The run has ended. Call again.' };
    return new TapscopeError(code, message);
  }
}

function deferred<Value>(): { promise: Promise<Value>; resolve(value: Value): void } {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => (resolve = settle));
  return { promise, resolve };
}
