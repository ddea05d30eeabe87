import type { Api } from '../../shared/api';
import type { PhoneId } from '../../shared/device/phones';

/** A phone in a task's starting state. */
export interface PreparedPhone {
  api: Api;
  phone: PhoneId;
  /** The reasons why the task's check fails now, or none if it passes. They are never shown to a decider. */
  faults(signal: AbortSignal): Promise<string[]>;
}

/** A task with its parameters filled in. */
export interface Task {
  name: string;
  goal: string;
  tags: string[];
  digest: string;
  /** What the agent is told if it asks. */
  answer?: string;
  withPreparedPhone<Result>(work: (prepared: PreparedPhone) => Promise<Result>, signal: AbortSignal): Promise<Result>;
}
