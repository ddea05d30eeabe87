import type { Capture } from '../../capture/capture';
import type { PhoneAction } from '../../device/actions';
import { TapscopeError } from '../../errors';
import type { SemanticScreen } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { findAgain } from '../../target/find-unchanged';
import type { Resolved } from './resolve';
import type { PhoneStep } from './steps';
import { describeNode } from './wording';

/** A drag with the id that its destination has now. Throws `changed` if that is gone. */
export function withDestinationAgain(
  step: PhoneStep,
  { destination, capture }: Resolved & { capture: Capture },
  now: SemanticScreen,
): PhoneStep {
  if (step.type !== 'drag' || !destination) return step;
  const again = findAgain(semanticOf(capture), destination.id, now);
  if (again) return { ...step, to: { id: again.id } };
  const what = `${describeNode(destination)} is gone, or no longer the same.`;
  throw new TapscopeError('changed', `The screen changed before the step was sent: ${what}`);
}

/** A paste sends the text that its card showed, whatever the clipboard has come to hold since. */
export function withApprovedText({ action: planned }: Resolved, { action }: Resolved): PhoneAction {
  return action.type === 'type' && action.isPaste && planned.type === 'type'
    ? { ...action, text: planned.text }
    : action;
}
