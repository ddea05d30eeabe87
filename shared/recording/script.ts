import { isPhoneStep } from '../agent/steps/steps';
import type { StepEntry } from './format';
import { readStep, type Source, type WholeStep } from './source';

/** Whether a step is part of the way to the goal. One that was never sent, or had no effect at all, is not. */
function counts({ turn: { step, status, verdict, changes = [], approved, isDetour } }: WholeStep): boolean {
  if (!step || status !== 'taken' || isDetour) return false;
  if (step.type === 'done') return verdict?.kind === 'verified' || approved === true;
  return step.type === 'wait' || (isPhoneStep(step) && (verdict?.kind !== 'failed' || changes.length > 0));
}

/** Whether the steps lead all the way to the goal. Driving by hand and an MCP client state none to fall short of. */
export function isWhole({ recording: { result, manifest } }: Source): boolean {
  return result?.outcome === 'completed' || manifest.goal === '' || manifest.by.kind === 'client';
}

/** The steps that a replay or a test does again, read one at a time. */
export async function* scriptOf(source: Source): AsyncGenerator<WholeStep, undefined> {
  // A step is numbered once its verdict is in, and the user may have touched the phone while that was awaited.
  const when = ({ sentMs, endMs }: StepEntry): number => sentMs ?? endMs;
  for (const entry of source.recording.steps.toSorted((a, b) => when(a) - when(b))) {
    const step = await readStep(source, entry);
    if (counts(step)) yield step;
  }
}
