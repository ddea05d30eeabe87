// What a run of a flow tells, as data.
import type { Observation } from '../device/phones';
import type { ErrorCode } from '../errors';
import type { Explanation } from '../explain/explanation';
import type { WrittenSelector } from '../target/selector';
import type { FlowCheck, FlowStep } from './flow';
import type { StepPlace } from './plan';

export interface StepFailure {
  /**
   * `target` was not found, was ambiguous or could not be used. A `check` did not hold. The `step` itself was refused or
   * went wrong. The `app` crashed or hung. `needs-user` is an approval or an answer that nobody gave.
   */
  kind: 'target' | 'check' | 'step' | 'app' | 'needs-user' | 'stopped';
  message: string;
  code?: ErrorCode;
  /** The target, with its variables put in. */
  selector?: WrittenSelector;
  /** The first check that did not hold, likewise. */
  check?: FlowCheck;
  /** Whether the step had reached the phone. */
  wasSent?: boolean;
  /** The screen that it failed on. */
  capture?: Observation;
  /** Why the target or the check's text is not there. Its raw nodes are those of `capture`. */
  explanation?: Explanation;
  /** For a `snapshot`: the baseline's path, and the text that would replace it. */
  baseline?: { path: string; text: string };
}

export interface FlowStepResult extends StepPlace {
  /** Its index in the plan's steps. */
  at: number;
  description: string;
  /** `skipped` is for `optional` and `when`, and `not-run` for the steps after a failure. */
  outcome: 'passed' | 'failed' | 'skipped' | 'not-run';
  durationMs: number;
  /** The numbers of the run's turns that it made, the scrolls to its target among them. */
  turns: number[];
  /** Why it was skipped, or what else is worth knowing, such as that a baseline was written. */
  note?: string;
  failure?: StepFailure;
  /** The step that was taken in its place, and the failure that it mended. */
  repair?: { step: FlowStep; failure: StepFailure };
}

export interface FlowResult {
  file: string;
  name: string;
  outcome: 'passed' | 'failed' | 'stopped';
  durationMs: number;
  /** One for each step that was to run. */
  steps: FlowStepResult[];
}

export type FlowProgress =
  | { type: 'began'; step: Pick<FlowStepResult, keyof StepPlace | 'at' | 'description'> }
  | { type: 'ended'; step: FlowStepResult };
