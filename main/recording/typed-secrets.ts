import type { Capture } from '../../shared/capture/capture';
import { focusedField, type Gesture } from '../../shared/recording/gestures';
import { KnownSecrets } from '../../shared/redaction/known-secrets';
import { SHORTEST_TRACEABLE } from '../../shared/redaction/patterns';
import { semanticOf } from '../../shared/semantic/semantic';

/** Whether a gesture that begins on this screen types a password. Keys that go where the tree shows no field could be anything. */
export function mayTypePassword(gesture: Gesture, capture: Capture, isTouch: boolean): 'yes' | 'maybe' | undefined {
  if (gesture.kind === 'step') {
    const { step } = gesture;
    const field = step.type === 'type' && semanticOf(capture).nodes.find(({ id }) => id === step.target.id);
    return field && field.state.password ? 'yes' : undefined;
  }
  const field = focusedField(capture);
  if (!field) return gesture.kind === 'typing' ? 'maybe' : undefined;
  return field.state.password && (isTouch || gesture.kind === 'typing') ? 'yes' : undefined;
}

/**
 * What the keys of such a gesture turn out to be, once the screen has been read again. They are `unseen` where they may
 * have gone into something that the tree does not describe, such as a game.
 */
export function secrecyOfKeys(
  keys: string,
  wasPassword: 'yes' | 'maybe',
  before: Capture,
  after: Capture,
): 'secret' | 'unseen' | 'plain' {
  const field = focusedField(after);
  const isSecret = wasPassword === 'yes' || (field ? field.state.password : cameOnShow(keys, before, after));
  if (isSecret) return keys.length >= SHORTEST_TRACEABLE ? 'secret' : 'plain';
  return !field && (after.nodes.length === 0 || semanticOf(after).canvas) ? 'unseen' : 'plain';
}

/** As a code does in a row of boxes that are no fields. Words that the screen had before the keys are the app's own. */
function cameOnShow(keys: string, before: Capture, after: Capture): boolean {
  const known = new KnownSecrets();
  known.add(keys);
  const shows = (capture: Capture): boolean => capture.nodes.length > 0 && known.scrubCapture(capture) !== capture;
  return shows(after) && !shows(before);
}
