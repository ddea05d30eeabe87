import type { Capture } from '../../capture/capture';
import { isSamePage, withSpotsOf } from '../../diff/live';
import { messageOf, TapscopeError } from '../../errors';
import { whyHidden } from '../../explain/not-found';
import type { Point } from '../../geometry';
import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { finderDespiteLive } from '../../target/find-despite-live';
import { findLikely } from '../../target/find-likely';
import { identityOf } from '../../target/identity';
import { type Card, cardChange } from '../card/card';
import { cardOf } from '../card/card-of';
import type { Risk } from '../policy/approval';
import { withoutIds } from './ids';
import { type Resolved, resolveStep } from './resolve';
import { withApprovedText, withDestinationAgain } from './recheck-moves';
import { isPrivileged, type PhoneStep, targetOf } from './steps';
import { describeNode } from './wording';

/** A valid step, with the capture that it was judged on. */
export interface Planned extends Resolved {
  step: PhoneStep;
  capture: Capture;
  points?: Point[];
  risk?: Risk;
  /** The card that the user was shown. Absent for a step that nobody is asked about. */
  shown?: Card;
}

export function changedError(what: string): TapscopeError {
  return new TapscopeError('changed', `The screen changed before the step was sent: ${withoutIds(what)}`);
}

/** The same step on a fresh capture. Throws `changed` when it would no longer mean what was decided and approved. */
export function resolveAgain(planned: Planned, fresh: Capture): Resolved & { step: PhoneStep } {
  const { step, node } = planned;
  if (step.type === 'launch_app' || step.type === 'stop_app' || step.type === 'open_link' || isPrivileged(step))
    return { step, action: planned.action };
  const [before, after] = [semanticOf(planned.capture), semanticOf(fresh)];
  if (before.app !== after.app) throw changedError(`${after.app || 'something else'} is in front now.`);
  if (planned.capture.rotation !== fresh.rotation) throw changedError('the phone was turned.');

  const isTargeted = targetOf(step) !== undefined;
  const again = node && finderDespiteLive(planned.capture, fresh)(node);
  if (node && isTargeted && !again) throw changedError(whatBecameOf(node, before, fresh));
  const aimed = again && isTargeted ? ({ ...step, target: { id: again.id } } as PhoneStep) : step;
  const next = withDestinationAgain(aimed, planned, after);
  const resolved = resolveOrChanged(next, fresh, planned.points);
  resolved.action = withApprovedText(planned, resolved);

  const isScroll = ['scroll', 'scroll_to', 'read'].includes(resolved.action.type);
  if (!isScroll && (resolved.node?.id !== again?.id || Boolean(node) !== Boolean(again))) {
    throw changedError('something else lies at that place now.');
  }
  // A tap on a switch that someone has flipped meanwhile would do the opposite of what was meant.
  if (node && node.state.checked !== again?.state.checked && !isScroll)
    throw changedError(`${describeNode(node)} has been switched.`);
  if (planned.risk && before.dialog !== after.dialog)
    throw changedError(`a dialog has ${after.dialog ? 'opened' : 'closed'}.`);
  if (planned.risk && !node && !isSamePage(planned.capture, fresh)) throw changedError('another page is in front now.');
  const change = changeOfCard(planned, resolved, fresh);
  if (change) throw changedError(change);
  return { ...resolved, step: next };
}

function resolveOrChanged(step: PhoneStep, fresh: Capture, points?: Point[]): Resolved {
  try {
    return resolveStep(step, fresh, points);
  } catch (error) {
    throw changedError(messageOf(error));
  }
}

/** The card that the user is shown when asked about a step. */
export function heldCardOf(resolved: Resolved, capture: Capture, risk: Risk | undefined): Card {
  return cardOf(resolved, capture, { isRisky: risk !== undefined, isHeld: true });
}

/** How the step's card differs on a fresh capture, if it does. */
export function changeOfCard(planned: Omit<Planned, 'step'>, resolved: Resolved, fresh: Capture): string | undefined {
  const { capture, risk, shown } = planned;
  // The user accepted as live only what the card called live, whatever has been learned since.
  if (shown) return cardChange(shown, heldCardOf(resolved, withSpotsOf(capture, fresh), risk));
  const stakes = { isRisky: risk !== undefined, isHeld: false };
  return cardChange(cardOf(planned, withSpotsOf(fresh, capture), stakes), cardOf(resolved, fresh, stakes));
}

function whatBecameOf(node: SemanticNode, before: SemanticScreen, fresh: Capture): string {
  const [name, after] = [describeNode(node), semanticOf(fresh)];
  if (after.nodes.some((other) => identityOf(other) === identityOf(node)))
    return `${name} is still there, but so much has changed around it that it may be another one.`;
  const hidden = whyHidden(fresh, node);
  if (hidden) return `${name} ${hidden}`;
  const likely = findLikely(before, node.id, after);
  if (likely) return `${name} is now ${describeNode(likely)}.`;
  const namesakes = after.nodes.filter(({ role, label }) => role === node.role && label === node.label);
  if (namesakes.length === 0) return `nothing on it reads ${name} any more.`;
  return namesakes.length === 1
    ? `${name} is now ${describeNode(namesakes[0]!)}.`
    : `no ${name} is among those like it.`;
}
