// What `tapscope test` found. `--json` prints a `TestReport` as it is, and the other formats are made from one.
import type { Crash } from '../../device/crash';
import type { Cause } from '../../explain/explanation';
import { count, formatSeconds } from '../../text/amounts';

/** The explainer's causes for a target, and those that only a run can have. */
export type FailureCause =
  | Exclude<Cause, 'ok'>
  | 'renamed'
  | 'moved'
  | 'crash'
  | 'not-responding'
  | 'check'
  | 'snapshot'
  | 'needs-approval'
  | 'phone'
  | 'step';

export interface TestFailure {
  cause: FailureCause;
  message: string;
  /** The step that failed, in words, and where it is written. Absent where the run could not begin. */
  step?: { description: string; file: string; line: number };
  crash?: Crash;
  /** The semantic text of the screen that it failed on. */
  screen?: string;
  /** The number of the step in the run's recording that shows it. */
  recordedStep?: number;
}

/** One run of a flow. */
export interface Attempt {
  outcome: 'passed' | 'failed' | 'stopped';
  durationMs: number;
  /** The last one ended the run, unless it `isRepaired`. Only `--update` goes on past a failure. */
  failures: TestFailure[];
  /** It reached its end, with repairs in place of the steps that failed. */
  isRepaired?: boolean;
  /** The folder of its recording. */
  recording?: string;
}

/**
 * `flaky` failed, and then passed on a retry. `repaired` passed with repairs that the user has accepted. `not-run` was
 * stopped, or had no phone left to run on.
 */
export const TEST_STATUSES = ['failed', 'flaky', 'repaired', 'not-run', 'passed'] as const;
export type TestStatus = (typeof TEST_STATUSES)[number];

/** One flow on one phone. */
export interface TestResult {
  file: string;
  name: string;
  tags: string[];
  /** The phone's serial. */
  phone?: string;
  status: TestStatus;
  attempts: Attempt[];
}

/** A change to a flow or a baseline that `--update` proposes. */
export interface ProposedChange {
  file: string;
  /** A sentence for each repair in it. */
  reasons: string[];
  /** A unified diff. */
  diff: string;
  isAccepted: boolean;
}

export interface TestReport {
  startedAt: string;
  durationMs: number;
  counts: Record<TestStatus, number>;
  results: TestResult[];
  changes: ProposedChange[];
}

export function statusOf(attempts: Attempt[], areChangesAccepted = false): TestStatus {
  if (areChangesAccepted && attempts.at(-1)?.isRepaired) return 'repaired';
  const hasFailed = attempts.some(({ outcome }) => outcome === 'failed');
  if (attempts.at(-1)?.outcome === 'passed') return hasFailed ? 'flaky' : 'passed';
  return hasFailed ? 'failed' : 'not-run';
}

export function countsOf(results: TestResult[]): TestReport['counts'] {
  const counts = TEST_STATUSES.map((wanted) => [wanted, results.filter(({ status }) => status === wanted).length]);
  return Object.fromEntries(counts) as TestReport['counts'];
}

export const timeOf = ({ attempts }: TestResult): number => attempts.reduce((sum, one) => sum + one.durationMs, 0);

export const describeStatus = (status: TestStatus): string => status.replace('-', ' ');

/** Such as "3 flows: 1 failed, 2 passed, in 12.0 s". */
export function describeReport({ counts, results, durationMs }: TestReport): string {
  const parts = TEST_STATUSES.flatMap((status) =>
    counts[status] ? `${counts[status]} ${describeStatus(status)}` : [],
  );
  if (results.length === 0) return 'No flows';
  const noun = new Set(results.map(({ file }) => file)).size < results.length ? 'run' : 'flow';
  return `${count(results.length, noun)}: ${[...parts, `in ${formatSeconds(durationMs)}`].join(', ')}`;
}

/** Its place as `file:line`, which editors and CI servers link, its cause and any trace. */
export function describeFailure({ cause, message, step, crash }: TestFailure): string {
  const lines = [step && `${step.file}:${step.line}: ${step.description}`, `${cause}: ${message}`, crash?.trace];
  return lines.filter(Boolean).join('\n');
}
