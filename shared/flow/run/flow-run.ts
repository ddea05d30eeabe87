import type { Budgets } from '../../agent/policy/budgets';
import { BudgetSpent, RunContext } from '../../agent/run-context';
import type { Turn } from '../../agent/run-state';
import { describeStep, type Step } from '../../agent/steps/steps';
import { type Intent, takeStep } from '../../agent/steps/take-step';
import type { Verdict } from '../../agent/verify/verdict';
import { describeCrash } from '../../device/crash';
import type { Observation } from '../../device/phones';
import { TapscopeError } from '../../errors';
import type { FlowPlan } from '../plan';
import type { StepFailure } from '../result';
import { FLOW_AUTHOR, type FlowOptions, type FlowPorts, type Manner } from './ports';

/** Thrown where a step of a flow cannot pass. */
export class StepFailed extends Error {
  constructor(readonly failure: StepFailure) {
    super(failure.message);
  }
}

export interface RunSettings extends FlowOptions {
  /** What a model is told if the run is handed over to it. */
  goal: string;
  /** What each `goal:` step may spend. A flow's own steps have their time limits instead. */
  budgets: Budgets;
}

const UNLIMITED = { steps: 10_000, seconds: 86_400 };

/** What the steps of one run of a flow share, and their way to the phone. */
export class FlowRun {
  readonly context: RunContext<FlowPorts>;
  /** The variables that are filled in as it runs: what steps have saved, and the placeholder of each secret. */
  readonly values = new Map<string, string>();
  /** How the step under way is taken. `isWritten` spares it approval. */
  manner: Manner & { isWritten?: boolean } = {};
  /** Whether the step under way has itself reached the phone. The scrolls to its target do not count. */
  wasSent = false;

  constructor(
    readonly plan: FlowPlan,
    readonly ports: FlowPorts,
    readonly settings: RunSettings,
    readonly signal: AbortSignal,
  ) {
    const { steps = UNLIMITED.steps, seconds = UNLIMITED.seconds } = settings.limits ?? {};
    this.context = new RunContext(settings.goal, { ...settings.budgets, steps, seconds }, ports, signal);
  }

  /** The screen at rest. Without `fresh`, the one that ended the last step will do. */
  async look({ fresh = false, screenshot = false } = {}): Promise<Observation> {
    const { context } = this;
    if (fresh || !context.latest || (screenshot && !context.latest.screenshot)) {
      context.enter('observe');
      context.latest = await this.ports.gate.observe({ screenshot, fresh }, this.signal);
    }
    // A crash from before the first step is not this flow's.
    if (context.state.turns.some(({ proposal }) => proposal)) failIfCrashed(context.latest);
    return context.latest;
  }

  /** Takes a step through the gate as a turn of its own. Throws unless the phone carried it out. */
  async send(intent: Intent, reason?: string): Promise<{ turn: Turn; after: Observation }> {
    const { isWritten, hold, isDetour } = this.manner;
    const { used, limits } = this.context.state;
    for (const budget of ['steps', 'seconds'] as const)
      if (used[budget] >= limits[budget]) throw new BudgetSpent(budget, limits);
    this.beginTurn(intent.step, { reason, isDetour });
    const { turn, after, error } = await takeStep(this.context, { hold, isWritten, mayRepeat: true, ...intent });
    if (error) throw error as Error;
    if (!after) throw new TapscopeError('rejected', `You rejected it${turn.hint ? `: ${turn.hint}` : '.'}`);
    failIfCrashed(after);
    // What may have happened is never sent again, so only its effect can tell.
    const isProven = turn.code === 'fate-unknown' && turn.verdict?.kind === 'verified';
    if (!turn.code || isProven) return { turn, after };
    throw new StepFailed({ kind: 'step', code: turn.code, message: turn.note ?? turn.code, capture: after });
  }

  beginTurn(step: Step, more: Partial<Turn> = {}): void {
    this.signal.throwIfAborted();
    this.ports.decided?.(this.settings.by ?? FLOW_AUTHOR);
    this.context.beginTurn({ step, description: describeStep(step), decideMs: 0, ...more });
  }

  /** Adds a turn that only looked, so that the recording has that screen and what was concluded from it. */
  noteLook(description: string, verdict: Verdict, expect?: Turn['expect']): void {
    this.beginTurn({ type: 'look' }, { description, expect });
    this.context.updateTurn({ status: 'taken', verdict });
  }
}

function failIfCrashed(capture: Observation): void {
  if (capture.crash) throw new StepFailed({ kind: 'app', message: describeCrash(capture.crash), capture });
}
