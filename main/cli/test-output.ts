// What `tapscope test` prints for people: its progress, and then its failures and diffs.
import type { FlowPlan } from '../../shared/flow/plan';
import { appWithLeftovers } from '../../shared/flow/report/leftovers';
import {
  describeFailure,
  describeStatus,
  type ProposedChange,
  type TestResult,
  timeOf,
} from '../../shared/flow/report/report';
import type { FlowProgress, FlowStepResult } from '../../shared/flow/result';
import { formatSeconds } from '../../shared/text/amounts';

const MARKS: Record<FlowStepResult['outcome'], string> = {
  passed: 'ok',
  failed: 'FAIL',
  skipped: 'skip',
  'not-run': '',
};

const indented = (text: string): string => text.replaceAll('\t', '  ').replace(/^(?=.)/gm, '  ');

/** A line for each step and each flow. With several phones, each begins with its serial. */
export class TestProgress {
  private done = 0;

  constructor(
    private readonly total: number,
    private readonly hasSeveralPhones: boolean,
    private readonly tell: (line: string) => void,
  ) {}

  /** Gives the listener for that attempt's steps. */
  begin({ name, file }: FlowPlan, serial: string, attempt: number): (progress: FlowProgress) => void {
    this.line(serial, `${name} (${file})${attempt > 1 ? `, try ${attempt}` : ''}`);
    return ({ type, step }) => {
      if (type !== 'ended') return;
      const { outcome, repair, description, durationMs, note } = step;
      const time = outcome === 'skipped' ? '.' : ` (${formatSeconds(durationMs)})`;
      this.line(
        serial,
        `  ${(repair ? 'fix' : MARKS[outcome]).padEnd(4)} ${description}${time}${note ? ` ${note}` : ''}`,
      );
    };
  }

  finished(result: TestResult): void {
    const { name, phone = '', status } = result;
    const isRepaired = result.attempts.at(-1)?.isRepaired;
    const outcome = `${isRepaired ? 'passed only with repairs' : describeStatus(status)} in ${formatSeconds(timeOf(result))}`;
    this.line(phone, `[${++this.done}/${this.total}] ${name}: ${outcome}`);
  }

  private line(serial: string, text: string): void {
    this.tell(this.hasSeveralPhones ? `${serial}  ${text}` : text);
  }
}

/** Empty for one that passed. A retry that failed in the same way is told once. */
export function describeResult({ name, file, phone, status, attempts }: TestResult): string {
  if (status === 'passed') return '';
  const failures = new Set(attempts.flatMap((attempt) => attempt.failures.map(describeFailure)));
  const recording = attempts.findLast((attempt) => attempt.failures.length > 0)?.recording;
  const heading = `${describeStatus(status).toUpperCase()} ${name} (${file})${phone ? ` on ${phone}` : ''}`;
  return [heading, ...[...failures, ...(recording ? [`Recorded in ${recording}`] : [])].map(indented), ''].join('\n');
}

/** Advice for a failed flow that starts its app with the data that it had. */
export function adviceOnLeftovers({ file, status, attempts }: TestResult, plans: FlowPlan[]): string | undefined {
  const steps = plans.find((plan) => plan.file === file)?.steps.map(({ step }) => step) ?? [];
  const causes = attempts.flatMap(({ failures }) => failures.map(({ cause }) => cause));
  const app = appWithLeftovers(steps, causes);
  if (status !== 'failed' || !app) return;
  return `${file} keeps its app's data, so what one run leaves behind can fail the next. To start clean, write launch: { app: ${app}, reset: data }.`;
}

export function describeChange({ file, reasons, diff }: ProposedChange): string {
  return [`Proposed for ${file}:`, ...reasons.map(indented), diff.replaceAll('\r', '')].join('\n');
}
