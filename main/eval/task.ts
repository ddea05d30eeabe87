import type { RunResult } from '../../shared/agent/run-state';
import type { Check } from '../../shared/agent/verify/checks';
import type { Api } from '../../shared/api';
import type { PhoneId } from '../../shared/device/phones';

/** A phone in a task's starting state. */
export interface PreparedPhone {
  api: Api;
  phone: PhoneId;
  /** The reasons why the task's check fails now, or none if it passes. They are never shown to a decider. */
  faults(signal: AbortSignal, result?: RunResult): Promise<string[]>;
  /** Lets a check see the phone between steps, and so a change that was later undone. */
  beforeDecision?(): Promise<void>;
}

/** A task with its parameters filled in. */
export interface Task {
  name: string;
  goal: string;
  tags: string[];
  digest: string;
  /** What the agent is told if it asks. */
  answer?: string;
  /** The user's criteria for the run, which the agent is shown. The task's check still decides. */
  criteria?: Check[];
  withPreparedPhone<Result>(work: (prepared: PreparedPhone) => Promise<Result>, signal: AbortSignal): Promise<Result>;
}
