import { randomUUID } from 'node:crypto';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { RulesInForce } from '../../shared/agent/policy/rules/judge';
import { changeRules, type Rule, type RuleChange } from '../../shared/agent/policy/rules/rule';
import type { Criteria, UserNote } from '../../shared/agent/proof';
import { applyEvent, initialRunState, isSettledTurn, type RunEvent, type RunState } from '../../shared/agent/run-state';
import type { Answer, ManualStepNow, Pace, Request, WatchedRun } from '../../shared/agent/session';
import type { ParamsOf } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';

const TURNS_SHOWN = 50;
/** A step makes a dozen events, and the windows are told of them together. */
const TELL_AFTER_MS = 100;

const FITTING_ANSWERS: Record<Request['kind'], Answer['kind'][]> = {
  review: ['approve', 'reject', 'replace', 'pass'],
  resume: ['pass'],
  pick: ['pick'],
  ask: ['text'],
  confirm: ['choice'],
  unblock: ['choice'],
  handOver: ['choice'],
};

export type SessionOrder = Pick<
  ParamsOf<'run.begin'>,
  'driver' | 'goal' | 'budgets' | 'approval' | 'pace' | 'by' | 'rules' | 'isFromShell'
> & {
  /** Asked at each step, so that a change in Settings counts at once. */
  storedRules?: () => Rule[];
};

/**
 * The one owner of what the user controls in a run: whether it is paused, the approval mode in force, its own
 * rules, and the one request that waits for an answer. Every window shows its snapshot and answers through it,
 * whoever runs the loop.
 */
export class RunSession {
  readonly id = randomUUID();
  readonly driver: string;
  approval: ApprovalMode;
  /** Set while the run is paused, and a new object for each pause: an approval outranks only the pause it was given in. */
  pause?: { isForTouch?: boolean };
  private readonly decider: WatchedRun['decider'];
  private isStepping = false;
  private ownRules: Rule[];
  private readonly storedRules: () => Rule[];
  private state: RunState;
  private manualSteps: ManualStepNow[] = [];
  private pending?: { request: Request & { id: string }; settle(answer: Answer): void };
  /** What the user has added and the loop has not yet taken. */
  private news: RunEvent[] = [];
  private timer?: NodeJS.Timeout;

  constructor(
    { driver, goal, budgets, approval, pace, by, rules = [], storedRules = () => [] }: SessionOrder,
    private readonly onChange: () => void,
  ) {
    this.driver = driver;
    this.decider = by?.kind;
    this.approval = approval;
    this.ownRules = rules;
    this.storedRules = storedRules;
    this.state = initialRunState(goal, budgets);
    this.pause = pace === 'paused' ? {} : undefined;
    this.isStepping = pace === 'step';
  }

  get rules(): RulesInForce {
    return { stored: this.storedRules(), ofRun: this.ownRules };
  }

  snapshot(): WatchedRun {
    const { id, driver, decider, approval, manualSteps, state } = this;
    const request = this.pending?.request;
    const pace = this.pause ? 'paused' : this.isStepping ? 'step' : 'run';
    const run = { ...state, turns: state.turns.slice(-TURNS_SHOWN) };
    const held = request?.kind === 'review' ? request.proposal : undefined;
    return {
      id,
      driver,
      decider,
      run,
      manualSteps,
      approval,
      rules: this.ownRules,
      pace,
      request,
      held,
      isHolding: pace === 'paused',
    };
  }

  report(event: RunEvent): void {
    this.state = applyEvent(this.state, event);
    this.timer ??= setTimeout(() => this.tell(), TELL_AFTER_MS);
  }

  setManualSteps(steps: ManualStepNow[]): void {
    const isNew = (step: ManualStepNow): boolean => !this.manualSteps.includes(step);
    for (const { description } of steps.filter(isNew)) this.noteUser('manual', description);
    this.manualSteps = steps;
    this.timer ??= setTimeout(() => this.tell(), TELL_AFTER_MS);
  }

  noteUser(kind: UserNote['kind'], text: string): void {
    this.addNews({ type: 'userNote', note: { kind, text, afterTurn: this.state.turns.filter(isSettledTurn).length } });
  }

  setCriteria(criteria: Criteria): void {
    this.addNews({ type: 'criteria', criteria });
  }

  takeNews(): RunEvent[] {
    return this.news.splice(0);
  }

  /** Applies from the next step on. A step that is waiting keeps waiting. */
  setApproval(approval: ApprovalMode): void {
    this.approval = approval;
    this.tell();
  }

  /** Counts for every step that has not been approved. A step that is waiting keeps waiting. */
  changeRules(change: RuleChange): void {
    this.ownRules = changeRules(this.ownRules, change);
    this.tell();
  }

  /** Hold, Step and Run. The last two let go what only the pause kept back, and never stand in for an approval. */
  setPace(pace: Pace): void {
    this.pause = pace === 'paused' ? Object.assign(this.pause ?? {}, { isForTouch: false }) : undefined;
    this.isStepping = pace === 'step';
    const request = this.pending?.request;
    const waitsForPace = request?.kind === 'resume' || (request?.kind === 'review' && request.proposal.isOnHold);
    if (waitsForPace && !this.pause) this.pending?.settle({ kind: 'pass' });
    else this.tell();
  }

  /** Pauses the run because the user is touching the phone. Unlike a Hold, that ends when they approve a step. */
  pauseForTouch(): void {
    this.pause ??= { isForTouch: true };
    this.tell();
  }

  noteApproval(): void {
    if (this.pause?.isForTouch) this.setPace(this.isStepping ? 'step' : 'run');
  }

  /** Waits for Step or Run: before a step that sends nothing if the run is paused, and after any step under Step. */
  async waitToGoOn(when: 'before' | 'after', signal: AbortSignal): Promise<void> {
    if (when === 'before' ? !this.pause : !this.isStepping) return;
    const { kind } = await this.ask({ kind: 'resume' }, signal);
    // The windows have closed on a paused run, which must not now act unasked.
    if (kind === 'unattended') this.setPace('paused');
  }

  /** Puts a request to the windows. It is `unattended` when the signal aborts before one of them has answered. */
  ask(request: Request, signal: AbortSignal, id: string = randomUUID()): Promise<Answer> {
    this.pending?.settle({ kind: 'unattended' });
    if (signal.aborted) return Promise.resolve({ kind: 'unattended' });
    return new Promise((resolve) => {
      const giveUp = (): void => settle({ kind: 'unattended' });
      const settle = (answer: Answer): void => {
        signal.removeEventListener('abort', giveUp);
        this.pending = undefined;
        this.tell();
        resolve(answer);
      };
      signal.addEventListener('abort', giveUp);
      this.pending = { request: { ...request, id }, settle };
      this.tell();
    });
  }

  answer(id: string, answer: Answer): void {
    if (this.pending?.request.id !== id) throw new TapscopeError('spent', 'That step is no longer waiting.');
    if (!FITTING_ANSWERS[this.pending.request.kind].includes(answer.kind))
      throw new TapscopeError('bad-request', 'That is no answer to what the run is asking.');
    this.pending.settle(answer);
  }

  /** Says whether the screen has changed under the step that is held. */
  markOutdated(isOutdated: boolean): void {
    const { pending } = this;
    if (pending?.request.kind !== 'review' || Boolean(pending.request.isOutdated) === isOutdated) return;
    pending.request = { ...pending.request, isOutdated };
    this.tell();
  }

  /** Gives a run that was ended from outside its result, which its loop can no longer report. */
  end(reason: string): void {
    this.pending?.settle({ kind: 'unattended' });
    if (!this.state.result) this.report({ type: 'end', result: { outcome: 'stopped', reason } });
    this.tell();
  }

  private addNews(event: RunEvent): void {
    this.news.push(event);
    this.report(event);
  }

  private tell(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.onChange();
  }
}
