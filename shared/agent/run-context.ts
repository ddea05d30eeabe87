import { failureOf, TapscopeError } from '../errors';
import { type BudgetName, type Budgets, describeSpent } from './policy/budgets';
import { StepHistory } from './verify/step-history';
import { TypedWords } from './verify/typed-words';
import type { Check } from './verify/checks';
import type { Moment } from './verify/evaluate';
import type { StepPorts, VisionPort } from './ports';
import type { Observation } from '../device/phones';
import type { Usage } from '../model/messages';
import { RepeatGuard } from './policy/repeats';
import {
  applyEvent,
  initialRunState,
  isSettledTurn,
  type Phase,
  type RunEvent,
  type RunResult,
  type RunState,
  type Turn,
} from './run-state';
import type { Target } from './steps/steps';

/** Thrown where a run has used up one of its budgets. */
export class BudgetSpent extends TapscopeError {
  constructor(
    readonly budget: BudgetName,
    limits: Budgets,
  ) {
    super('budget', describeSpent(budget, limits));
  }
}

/** What the steps of one run share: its state, what it has seen, and what it has spent. */
export class RunContext<Ports extends StepPorts = StepPorts> {
  state: RunState;
  /** The phone when the run began. */
  start?: Moment;
  /** The capture that ended the last step, while nothing can have made it stale. */
  latest?: Observation;
  /** Set by `look`, for the next prompt alone. */
  look?: { target?: Target; on: Observation };
  /** Why the next step must be held, whatever the approval mode. */
  nextHoldReason?: string;
  hasUnsavedEdit = false;
  readonly typedWords: TypedWords;
  readonly history = new StepHistory();
  /** Changes to the criteria that the user has refused, in words, so that they are not asked again. */
  readonly refusedCriteria = new Set<string>();
  readonly repeats = new RepeatGuard();
  /** The vision port, with its tokens counted against the run. */
  readonly vision: VisionPort;
  private countedToMs: number;

  constructor(
    goal: string,
    private readonly budgets: Budgets,
    readonly ports: Ports,
    readonly signal: AbortSignal,
  ) {
    this.state = initialRunState(goal, budgets);
    this.typedWords = new TypedWords(goal);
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
    this.ports.report(event);
  }

  /** Takes in what the user has said or done in a window, which main knows of already. Tells whether it may change the next step. */
  async takeNews(): Promise<boolean> {
    const news = await this.ports.gate.news();
    this.state = news.reduce(applyEvent, this.state);
    return news.some((event) => event.type !== 'userNote' || event.note.kind === 'instruction');
  }

  enter(phase: Phase): void {
    this.signal.throwIfAborted();
    this.use({});
    this.emit({ type: 'phase', phase });
  }

  get turn(): Turn | undefined {
    return this.state.turns.at(-1);
  }

  beginTurn(turn: Omit<Turn, 'number' | 'status'>): void {
    this.emit({ type: 'turn', turn: { ...turn, number: this.state.turns.length + 1, status: 'proposed' } });
  }

  /** Marks the turn that an error has cut short, if one is under way. */
  noteFailure(error: unknown): void {
    const { turn } = this;
    const { code, message } = failureOf(error);
    this.latest = undefined;
    if (!turn || isSettledTurn(turn)) return;
    if (turn.status === 'taken') {
      const why = 'It was sent, and its effect was not checked.';
      return this.updateTurn({ verdict: { kind: 'uncertain', why, results: [] } });
    }
    const endsRun = this.signal.aborted || ['taken-over', 'closed', 'needs-approval'].includes(code);
    const status = code === 'invalid-reply' || code === 'invalid-step' ? 'invalid' : 'dropped';
    this.updateTurn({ status, code, note: endsRun ? (turn.note ?? 'The run ended first.') : message });
  }

  end(result: RunResult): void {
    if (this.turn?.status === 'proposed') this.updateTurn({ status: 'dropped', note: 'The run ended first.' });
    this.use({});
    this.emit({ type: 'end', result });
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

  /** Leaves the time since the last count off the clock. */
  resumeClock(): void {
    this.countedToMs = this.ports.clock.nowMs();
  }

  /** Waits for a person, off the clock. They may have touched the phone meanwhile. */
  async waitForUser<Answer>(wait: () => Promise<Answer>): Promise<Answer> {
    this.use({});
    const sinceMs = this.countedToMs;
    try {
      return await wait();
    } finally {
      this.resumeClock();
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

  /** The phone now. Media is sampled only for checks that need it, since a sample delays the reading of trees. */
  async moment(capture: Observation, checks: Check[]): Promise<Moment> {
    const withMedia = checks.some((check) => 'media' in check);
    const media = withMedia ? await this.ports.gate.media(this.signal).catch(() => undefined) : undefined;
    return { capture, media };
  }
}

/** An answer quicker than this came from code, and not from a person. */
const AT_ONCE_MS = 100;
