import type { ErrorCode } from '../../errors';
import { semanticOf } from '../../semantic/semantic';
import type { FlowPlan } from '../plan';
import type { RepairedFlow } from '../repair/play';
import type { Change } from '../repair/repair';
import type { StepFailure } from '../result';
import type { Attempt, FailureCause, TestFailure } from './report';

/** After one of these, no flow can run on the phone. */
const PHONE_IS_LOST: ErrorCode[] = [
  'busy',
  'closed',
  'disconnected',
  'input-blocked',
  'locked',
  'offline',
  'reader-held',
  'taken-over',
  'unauthorized',
  'unknown-phone',
];

export function causeOf({ kind, code, capture, check, explanation }: StepFailure): FailureCause {
  if (code && PHONE_IS_LOST.includes(code)) return 'phone';
  if (kind === 'app') return capture?.crash?.kind === 'not-responding' ? 'not-responding' : 'crash';
  if (kind === 'needs-user') return 'needs-approval';
  if (kind === 'check') return check && 'snapshot' in check ? 'snapshot' : 'check';
  return explanation && explanation.cause !== 'ok' ? explanation.cause : 'step';
}

/** A step's failure as a report has it. `change` is what became of its control, where that is known. */
export function testFailureOf(failure: StepFailure, change?: Change): TestFailure {
  const { capture, message } = failure;
  return {
    cause: change?.cause ?? causeOf(failure),
    message: change?.reason ?? message,
    crash: failure.kind === 'app' ? capture?.crash : undefined,
    screen: capture && semanticOf(capture).text,
  };
}

/** A run as a report has it. */
export function attemptOf({ flow, diagnoses, recording }: RepairedFlow, plan: FlowPlan): Attempt {
  const failures: TestFailure[] = [];
  for (const [at, { planned, failure, change, turn }] of diagnoses.entries()) {
    const { description, file, line } = flow.steps.find((step) => plan.steps[step.at] === planned)!;
    // A repair that was held is no second fault of its step.
    if (failure.kind === 'needs-user' && diagnoses[at - 1]?.planned === planned)
      failures.at(-1)!.message += ` The repair was not tried. ${failure.message}`;
    else if (failure.kind !== 'stopped')
      failures.push({ ...testFailureOf(failure, change), step: { description, file, line }, recordedStep: turn });
  }
  const isRepaired = (flow.outcome === 'passed' && failures.length > 0) || undefined;
  return {
    outcome: failures.length > 0 ? 'failed' : flow.outcome,
    durationMs: Math.round(flow.durationMs),
    failures,
    isRepaired,
    recording,
  };
}
