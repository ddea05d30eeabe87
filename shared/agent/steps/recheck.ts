import type { Capture } from '../../capture/capture';
import { describeDiff } from '../../diff/describe';
import { diffScreens } from '../../diff/diff';
import { findAgain } from '../../target/find-unchanged';
import { withoutClocks } from '../../diff/same-screen';
import { messageOf, TapscopeError } from '../../errors';
import type { Point } from '../../geometry';
import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { withoutIds } from './ids';
import type { Risk } from '../policy/approval';
import { type Resolved, resolveStep } from './resolve';
import { isPrivileged, type PhoneStep, targetOf } from './steps';
import { describeNode } from './wording';

/** A valid step, with the capture that it was judged on. */
export interface Planned extends Resolved {
  step: PhoneStep;
  capture: Capture;
  points?: Point[];
  risk?: Risk;
}

export function changedError(what: string): TapscopeError {
  return new TapscopeError('changed', `The screen changed before the step was sent: ${withoutIds(what)}`);
}

/** The same step on a fresh capture. Throws `changed` when it would no longer mean what was decided and approved. */
export function resolveAgain(planned: Planned, fresh: Capture): Resolved & { step: PhoneStep } {
  const { step, node } = planned;
  if (step.type === 'launch_app' || step.type === 'open_link' || isPrivileged(step))
    return { step, action: planned.action };
  const [before, after] = [semanticOf(planned.capture), semanticOf(fresh)];
  if (before.app !== after.app) throw changedError(`${after.app || 'something else'} is in front now.`);
  if (planned.capture.rotation !== fresh.rotation) throw changedError('the phone was turned.');
  if (planned.risk) requireSameSurroundings(before, after, planned.risk);

  const isTargeted = targetOf(step) !== undefined;
  const again = node && findAgain(before, node.id, after);
  if (node && isTargeted && !again) throw changedError(`${describeNode(node)} is gone, or no longer the same.`);
  const next = again && isTargeted ? ({ ...step, target: { id: again.id } } as PhoneStep) : step;
  const resolved = resolveOrChanged(next, fresh, planned.points);

  const isScroll = resolved.action.type === 'scroll' || resolved.action.type === 'scroll_to';
  if (!isScroll && (resolved.node?.id !== again?.id || Boolean(node) !== Boolean(again))) {
    throw changedError('something else lies at that place now.');
  }
  if (node && again && !isScroll) requireSameMeaning(before, node, after, again);
  return { ...resolved, step: next };
}

function resolveOrChanged(step: PhoneStep, fresh: Capture, points?: Point[]): Resolved {
  try {
    return resolveStep(step, fresh, points);
  } catch (error) {
    throw changedError(messageOf(error));
  }
}

function requireSameMeaning(
  before: SemanticScreen,
  node: SemanticNode,
  after: SemanticScreen,
  again: SemanticNode,
): void {
  // A tap on a switch that someone has flipped meanwhile would do the opposite of what was meant.
  if (node.state.checked !== again.state.checked) throw changedError(`${describeNode(node)} has been switched.`);
  const change = withoutClocks(diffScreens(before, after)).changed.find((other) => other.before.id === node.id);
  const timeless = (text = ''): string => text.replace(/\d+(:\d\d)+/g, '');
  if ((change?.what.includes('label') && !node.unlabeled) || timeless(node.context) !== timeless(again.context)) {
    throw changedError(`${describeNode(node)} is now ${describeNode(again)}.`);
  }
}

/**
 * Throws `changed` when the text around a risky step differs, since that text says what "Pay" or "Send" does. Where the
 * risk is only unknown, just numbers and fields count, or a page with a carousel could never be driven.
 */
function requireSameSurroundings(before: SemanticScreen, after: SemanticScreen, risk: Risk): void {
  const diff = withoutClocks(diffScreens(before, after));
  const isStrict = risk.kind === 'risky' || before.dialog || after.dialog;
  const counts = (node: SemanticNode): boolean => isStrict || node.role === 'input' || /\d/.test(node.label);
  const [first] = describeDiff({
    added: diff.added.filter(counts),
    removed: diff.removed.filter(counts),
    changed: diff.changed.filter((change) => counts(change.after) && change.what.some((aspect) => aspect !== 'moved')),
  });
  if (first) throw changedError(`${first}.`);
}
