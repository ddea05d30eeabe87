import type { Capture } from '../../capture/capture';
import { diffWithoutLive, withSpotsOf } from '../../diff/live';
import { finderDespiteLive } from '../../target/find-despite-live';
import type { SemanticNode } from '../../semantic/screen';
import type { PhoneStep } from './steps';

/**
 * Finds a tap's target again after the user typed in a field while the tap awaited approval, so it can be offered anew.
 * Undefined unless typing and its keyboard are all that changed the screen: any other change is for the decider.
 */
export function tapAfterTyping(node: SemanticNode, chosenOn: Capture, now: Capture): PhoneStep | undefined {
  const { added, removed, changed } = diffWithoutLive(withSpotsOf(now, chosenOn), now);
  const isTyping = changed.every(({ after: { role }, what }) => role === 'input' || what.join() === 'moved');
  const isAllThere = added.length === 0 && (removed.length === 0 || now.facts.keyboardShown);
  const again = changed.length > 0 && isTyping && isAllThere ? finderDespiteLive(chosenOn, now)(node) : undefined;
  return again && { type: 'tap', target: { id: again.id } };
}
