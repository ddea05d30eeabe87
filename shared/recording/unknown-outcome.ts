import type { StepResult } from '../agent/run-state';

export const UNKNOWN_OUTCOME = 'sent, outcome unknown';

/**
 * A step as it is recorded just before it is sent. Its result replaces it, so it stays only where Tapscope was killed or
 * stopped in between, and nobody knows what the phone did.
 */
export function withUnknownOutcome<Step extends StepResult>(step: Step): Step {
  const why =
    'Sent, outcome unknown. Tapscope stopped before it saw the result, so look at the phone before you repeat it.';
  return { ...step, status: 'taken', isInDoubt: true, verdict: { kind: 'uncertain', why, results: [] } };
}
