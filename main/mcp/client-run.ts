import { openRun, type OpenRun, type RunOrder, visionOver } from '../../shared/agent/over-api';
import { type Budgets, DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import { RunContext } from '../../shared/agent/run-context';
import type { Turn } from '../../shared/agent/run-state';
import type { Review } from '../../shared/agent/session';
import { withoutPassword } from '../../shared/agent/steps/password-step';
import type { Proposal } from '../../shared/agent/steps/proposal';
import { describeStep } from '../../shared/agent/steps/steps';
import { type Intent, takeStep } from '../../shared/agent/steps/take-step';
import { describeHeld } from '../../shared/agent/card/card';
import type { Api } from '../../shared/api';
import type { Observation, PhoneId } from '../../shared/device/phones';
import { type Failure, failureOf, hasCode, TapscopeError } from '../../shared/errors';
import { excerpt } from '../../shared/semantic/words';
import { ignore } from '../waiting';

/** The client, for the length of one tool call. */
export interface Caller {
  name: string;
  /** Set for `tapscope phone`, which makes one call and ends. */
  isShell?: boolean;
  /** Aborts when the client cancels the call. */
  signal: AbortSignal;
  /** Says what the call is waiting for. */
  tell(news: string): void;
  /** Asks the user through the client. */
  review(question: string, signal: AbortSignal): Promise<Review>;
}

/** A step's turn, with the screen afterwards or, where the run ended with it, the reason for that. */
export type ClientStep = { turn: Turn } & ({ after: Observation } | { after?: undefined; ending: Failure });

type Plan = (fresh: Observation) => Promise<Pick<Intent, 'step' | 'expect'>>;

/** The client minds its own spending. These only give the console's meters a scale. */
const BUDGETS: Budgets = { ...DEFAULT_BUDGETS, steps: 1000, retries: 100, invalidReplies: 100 };

export const NOBODY_ASKED =
  'No window is open, and no answer came through this client. Ask the user to open the Tapscope window, where they ' +
  'can approve it, and then call again.';

/** What the client is told when the user says no. */
export function rejection(hint: string | undefined): string {
  const said = hint ? `They said: ${excerpt(hint, 1000)}` : 'Ask them how to go on, and do not work around it.';
  return `The user rejected it. ${said}`;
}

const [APPROVE, REJECT] = ['Approve', 'Reject'];

/** A run whose steps come from an MCP client or the shell, one for each call of an action tool. It has no loop and no prompt. */
export class ClientRun {
  /** What the client has typed into password fields. */
  readonly passwords: string[] = [];
  /** Told of its recording's folder once it has ended. */
  onRecorded?: (dir: string) => void;
  private readonly run: RunContext;
  private caller?: Caller;
  private taking?: Promise<unknown>;
  private ended?: Promise<unknown>;

  static async begin(
    api: Api,
    given: Pick<RunOrder, 'phone' | 'approval' | 'rules'>,
    { name, isShell }: Caller,
  ): Promise<ClientRun> {
    const stop = new AbortController();
    const goal = isShell ? `A step from ${name}` : `Steps from ${name}, over MCP`;
    const order = { ...given, goal, budgets: BUDGETS, driver: name, by: { kind: 'client', name } } as const;
    return new ClientRun(api, await openRun(api, { ...order, isFromShell: isShell, video: !isShell }, stop), stop);
  }

  private constructor(
    api: Api,
    private readonly open: OpenRun,
    private readonly stop: AbortController,
  ) {
    const supervisor = { review: this.review.bind(this) };
    this.run = new RunContext(open.order.goal, BUDGETS, { ...open, vision: visionOver(api), supervisor }, stop.signal);
  }

  get phone(): PhoneId {
    return this.open.order.phone;
  }

  get isOver(): boolean {
    return this.stop.signal.aborted;
  }

  get wasTakenOver(): boolean {
    return hasCode(this.stop.signal.reason, 'taken-over');
  }

  /** Takes one step, which `plan` makes from a fresh capture. If `plan` throws, the run never hears of it. */
  take(caller: Caller, plan: Plan): Promise<ClientStep> {
    return (this.taking = this.takeNow(caller, plan));
  }

  private async takeNow(caller: Caller, plan: Plan): Promise<ClientStep> {
    const { run, open } = this;
    this.caller = caller;
    // A step that the client has given up on must not go out when somebody approves it later.
    const cancel = (): void => void this.end(`${caller.name} cancelled its call.`);
    caller.signal.addEventListener('abort', cancel);
    const look = (): Promise<Observation> =>
      open.gate.observe({ screenshot: false }, run.signal).catch(async (error: unknown) => {
        throw await this.endFor(error);
      });
    try {
      run.resumeClock();
      await open.gate.waitToGoOn('after', run.signal).catch(ignore);
      const chosenOn = await look();
      const { step: planned, expect } = await plan(chosenOn);
      const step = await withoutPassword(planned, chosenOn, open.gate);
      if (step !== planned && planned.type === 'type') this.passwords.push(planned.text);
      open.decided(open.order.by);
      run.beginTurn({ step, expect, description: describeStep(step), decideMs: 0 });
      const { turn, after, error } = await takeStep(run, { step, expect, chosenOn, mayRepeat: true });
      if (error && !hasCode(error, 'invalid-step', 'changed')) return { turn, ending: await this.endFor(error) };
      return { turn, after: after ?? (await look()) };
    } finally {
      caller.signal.removeEventListener('abort', cancel);
      if (!this.isOver) run.enter('decide');
    }
  }

  /** Holds something that sends nothing to the phone, such as writing a file. Throws unless the user approves it. */
  async requireApproval(caller: Caller, description: string, why: string): Promise<void> {
    caller.tell(`Waiting for the user's approval: ${description}`);
    const signal = AbortSignal.any([caller.signal, this.stop.signal]);
    const question = `${description}? ${why}`;
    const inWindows = await this.open.askWindows({ kind: 'ask', question, choices: [APPROVE, REJECT] }, signal);
    const answer = inWindows.kind === 'unattended' ? await caller.review(`${description}\n${why}`, signal) : inWindows;
    signal.throwIfAborted();
    if (answer.kind === 'approve' || (answer.kind === 'text' && answer.text === APPROVE)) return;
    if (answer.kind === 'unattended')
      throw new TapscopeError('needs-approval', `Not done: ${description}. ${why} ${NOBODY_ASKED}`);
    const hint =
      answer.kind === 'reject'
        ? answer.hint
        : answer.kind === 'text' && answer.text !== REJECT
          ? answer.text
          : undefined;
    throw new TapscopeError('rejected', `Not done: ${description}. ${rejection(hint)}`);
  }

  /** Resolves when the phone is free again. */
  async end(reason: string): Promise<void> {
    this.stop.abort(new TapscopeError('stopped', reason));
    // A step that is under way says first how far it came.
    await this.taking?.catch(ignore);
    await this.endFor(this.stop.signal.reason);
  }

  /** Ends the run for a failure that the client cannot get around, and gives the error to tell it. */
  private async endFor(error: unknown): Promise<TapscopeError> {
    const { code, message } = failureOf(this.isOver ? this.stop.signal.reason : error);
    const isUnasked = code === 'needs-approval';
    const outcome = this.isOver ? 'stopped' : isUnasked ? 'needs_user' : 'blocked';
    if (!this.ended) this.run.end({ outcome, reason: message });
    this.stop.abort(new TapscopeError(code, message));
    await (this.ended ??= this.open.end().then(({ recording }) => recording && this.onRecorded?.(recording)));
    const nextMove = isUnasked ? ` ${NOBODY_ASKED}` : code === 'taken-over' ? ' Ask them before you go on.' : '';
    return new TapscopeError(code, message + nextMove);
  }

  /** A window is asked where one is open, and otherwise the user behind the client. */
  private async review(proposal: Proposal, description: string, signal: AbortSignal): Promise<Review> {
    if (!proposal.approvalDue) return { kind: 'pass' };
    this.caller?.tell(`Waiting for the user's approval: ${description}`);
    const review = await this.open.reviewInWindows(proposal, signal);
    if (review.kind !== 'unattended' || !this.caller) return review;
    return this.caller.review(describeHeld(description, proposal).join('\n'), signal);
  }
}
