import { TapscopeError } from '../errors';
import { type BudgetName, type Budgets, describeSpent } from './policy/budgets';
import type { Moment } from './verify/evaluate';
import type { RunPorts, VisionPort } from './ports';
import type { Observation } from '../device/phones';
import type { Usage } from '../model/messages';
import { RepeatGuard } from './policy/repeats';
import { applyEvent, initialRunState, type Phase, type RunEvent, type RunState, type Turn } from './run-state';
import type { Target } from './steps/steps';

export class BudgetSpent extends TapscopeError {
  constructor(
    readonly budget: BudgetName,
    limits: Budgets,
  ) {
    super('budget', describeSpent(budget, limits));
  }
}

/** What the parts of the loop share during one run: its state, what it has seen, and its accounts. */
export class RunContext {
  state: RunState;
  /** The phone when the run began. */
  start?: Moment;
  /** The capture that ended the last step, while nothing can have made it stale. */
  latest?: Observation;
  /** Set by `look`, for the next prompt alone. */
  look?: { target?: Target; on: Observation };
  /** Why the next step must be held, whatever the approval mode. */
  holdNext?: string;
  hasUnsavedEdit = false;
  readonly repeats = new RepeatGuard();
  /** The vision port, with its tokens counted against the run. */
  readonly vision: VisionPort;
  private countedToMs: number;

  constructor(
    goal: string,
    private readonly budgets: Budgets,
    readonly ports: RunPorts,
    readonly signal: AbortSignal,
  ) {
    this.state = initialRunState(goal, budgets);
    this.countedToMs = ports.clock.nowMs();
    const counted = <Result extends { usage?: Usage }>(result: Result): Result => {
      this.countTokens(result.usage);
      return result;
    };
    this.vision = {
      locate: (picture, description) =>
        this.inTime((signal) => ports.vision.locate(picture, description, signal)).then(counted),
      answer: (picture, question) =>
        this.inTime((signal) => ports.vision.answer(picture, question, signal)).then(counted),
      difference: (...args) => ports.vision.difference(...args),
    };
  }

  emit(event: RunEvent): void {
    this.state = applyEvent(this.state, event);
    this.ports.recorder(event);
  }

  enter(phase: Phase): void {
    this.signal.throwIfAborted();
    this.use({});
    this.emit({ type: 'phase', phase });
  }

  get turn(): Turn | undefined {
    return this.state.turns.at(-1);
  }

  updateTurn(change: Partial<Turn>): void {
    if (this.turn) this.emit({ type: 'turn', turn: { ...this.turn, ...change } });
  }

  /** Sets some of the amounts used, and brings the time up to date. */
  use(change: Partial<Budgets>): void {
    const { used, limits } = this.state;
    const nowMs = this.ports.clock.nowMs();
    const seconds = used.seconds + (nowMs - this.countedToMs) / 1000;
    this.countedToMs = nowMs;
    this.emit({ type: 'budgets', used: { ...used, seconds, ...change }, limits });
  }

  count(name: 'retries' | 'invalidReplies'): void {
    this.use({ [name]: this.state.used[name] + 1 });
  }

  countStep(): void {
    this.use({ steps: this.state.used.steps + 1, invalidReplies: 0 });
  }

  countTokens(usage: Usage | undefined): void {
    if (usage) this.use({ tokens: this.state.used.tokens + usage.inputTokens + usage.outputTokens });
  }

  /** Gives as much again as the user first set. */
  extend(name: BudgetName): void {
    const { used, limits } = this.state;
    const limit = Math.max(limits[name], Math.ceil(used[name]) - 1) + Math.max(1, this.budgets[name]);
    this.emit({ type: 'budgets', used, limits: { ...limits, [name]: limit } });
  }

  /** Waits for a person, off the clock. They may have touched the phone meanwhile. */
  async waitForUser<Answer>(wait: () => Promise<Answer>): Promise<Answer> {
    this.use({});
    const sinceMs = this.countedToMs;
    try {
      return await wait();
    } finally {
      this.countedToMs = this.ports.clock.nowMs();
      if (this.countedToMs - sinceMs > AT_ONCE_MS) this.latest = undefined;
    }
  }

  /** Runs work that sends nothing to the phone, and cuts it short when the time budget runs out. */
  async inTime<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.use({});
    const { used, limits } = this.state;
    const finished = new AbortController();
    const overdue = new AbortController();
    this.ports.clock.sleep(Math.max(0, limits.seconds - used.seconds) * 1000, finished.signal).then(
      () => overdue.abort(new BudgetSpent('seconds', limits)),
      () => undefined,
    );
    const abort = (): void => overdue.abort(this.signal.reason);
    this.signal.throwIfAborted();
    this.signal.addEventListener('abort', abort);
    try {
      return await work(overdue.signal);
    } catch (error) {
      overdue.signal.throwIfAborted();
      throw error;
    } finally {
      finished.abort();
      this.signal.removeEventListener('abort', abort);
    }
  }

  /** The phone now. Media is sampled only when asked, since a sample holds up the reading of trees. */
  async moment(capture: Observation, withMedia: boolean): Promise<Moment> {
    const media = withMedia ? await this.ports.device.media(this.signal).catch(() => undefined) : undefined;
    return { capture, media };
  }
}

/** An answer quicker than this came from code, and not from a person. */
const AT_ONCE_MS = 100;
