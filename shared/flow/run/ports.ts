// What a flow's run needs from outside, and the ways in which its caller can steer it.
import type { Decider, RunPorts } from '../../agent/ports';
import type { RunResult } from '../../agent/run-state';
import type { StepOf } from '../../agent/steps/steps';
import type { Observation } from '../../device/phones';
import type { Author } from '../../recording/format';
import type { FlowStep } from '../flow';
import type { PlannedStep } from '../plan';
import type { FlowProgress, FlowStepResult, StepFailure } from '../result';

export const FLOW_AUTHOR: Author = { kind: 'script', name: 'a flow' };

export interface Manner {
  /** It only makes up for how this one run found the app. */
  isDetour?: boolean;
  /** Why to hold it even if no approval would be due. */
  hold?: string;
}

/** The phone, as a repair may use it. */
export interface RepairTools {
  signal: AbortSignal;
  look(): Promise<Observation>;
  /** Takes a step under the usual approvals, with its variables as in a `PlannedStep`. Undefined if it passed. */
  attempt(step: FlowStep, manner?: Manner): Promise<StepFailure | undefined>;
}

export interface FlowPorts extends Omit<RunPorts, 'decider' | 'given'> {
  /** Takes the steps of a `goal:`. */
  model?: Decider;
  progress?(progress: FlowProgress): void;
  /** Called before each step. It may take steps of its own first, and say how this one is to be taken. */
  before?(planned: PlannedStep, tools: RepairTools): Promise<Manner | undefined>;
  /**
   * Asked when a target is not found or a check fails. It gives the step that it has taken in place of the failed one, and
   * the flow goes on. A step whose failure says `wasSent` must not be sent again: only its checks are left to attempt.
   */
  repair?(planned: PlannedStep, failure: StepFailure, tools: RepairTools): Promise<FlowStep | undefined>;
  /** Asked when a step has failed for good. A decider that it gives has the rest of the run, and the run's goal. */
  handOver?(failed: FlowStepResult, signal: AbortSignal): Promise<Decider | undefined>;
  /** Words the question for a secret that has no value, for a caller whose user never saw the secret's name. */
  secretQuestion?(): string;
  /** Says how the run ended, in place of the engine's own words. It is not asked after a stop or a hand-over. */
  conclude?(failed: FlowStepResult | undefined): RunResult;
  /** A `done` to end the turns with once every step has passed. */
  closingStep?: StepOf<'done'>;
}

export interface FlowOptions {
  /** The first and the last step to run, as indexes in the plan's steps. An `include` runs whole. */
  from?: number;
  to?: number;
  /** Puts every step under the run's approvals, for a flow that the user may not have written. */
  needsApproval?: boolean;
  /** False makes a `snapshot` with no baseline fail. By default the baseline is written. */
  writesBaselines?: boolean;
  /** The most that the flow's own steps may spend, the scrolls to their targets included. By default there is no limit. */
  limits?: { steps?: number; seconds?: number };
  /** Who the recording says took the steps. */
  by?: Author;
}
