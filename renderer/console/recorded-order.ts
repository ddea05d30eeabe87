import type { ManualStepNow } from '../../shared/agent/session';

/** A turn's number in the recording, which also counts the steps done by hand. */
export function recordedNumberOf(turn: number, manualSteps: ManualStepNow[]): number {
  return manualSteps.reduce((number, step) => (step.number <= number ? number + 1 : number), turn);
}
