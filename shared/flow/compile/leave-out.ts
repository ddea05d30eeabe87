// Which recorded steps a flow does without. Each has its reason, which is shown wherever the flow is used.
import type { Capture } from '../../capture/capture';
import { containsPoint, sameBounds } from '../../geometry';
import { isHome } from '../../recording/effects';
import type { WholeStep } from '../../recording/source';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { findAsWritten } from '../../target/find-as-written';
import { identityOf } from '../../target/identity';
import type { WrittenSelector } from '../../target/selector';
import type { FlowStep } from '../flow';
import { changedPicture, changedTree, isByHand, isSame, targetIn } from './recorded-step';

export const REASONS = {
  unsent: 'never reached the phone',
  local: 'sent nothing to the phone',
  unproven: 'a claim that was not shown to hold',
  detour: 'only led a replay back to its page',
  idle: 'touched nothing',
  repeated: 'had no effect until it was repeated',
  corrected: 'corrected by the next step',
  focus: 'typing taps its own field',
  scroll: 'a step scrolls to its own target',
  launcher: 'a launch opens its app from anywhere',
} as const;

export type Reason = keyof typeof REASONS;

/** A recorded step, and what it is in a flow. A `done` has only checks. */
export interface Draft {
  whole: WholeStep;
  step?: FlowStep;
}

/** The control that a step looks for. */
export function selectorIn(step: FlowStep | undefined): WrittenSelector | undefined {
  if (!step) return undefined;
  if ('target' in step) return step.target;
  if ('into' in step) return step.into;
  if ('control' in step) return step.control;
  if ('on' in step) return step.on;
  return step.type === 'drag' || step.type === 'read' ? step.from : undefined;
}

/** Why a step is left out whatever follows it. An unchanged tree is no reason: only the picture may have changed. */
export function reasonOfItsOwn({ whole, step }: Draft): Reason | undefined {
  const { turn } = whole;
  if (!turn.step || turn.status !== 'taken' || (turn.code && turn.code !== 'fate-unknown')) return 'unsent';
  if (turn.isDetour) return 'detour';
  if (turn.step.type === 'done') return turn.verdict?.kind === 'verified' || turn.approved ? undefined : 'unproven';
  // A flow's own run records each of its checks as a look.
  if (turn.step.type === 'look' && turn.verdict?.kind === 'verified') return undefined;
  if (!step) return 'local';
  if (changedTree(turn)) return undefined;
  const isOnKeyboard = step.type === 'key' && turn.proposal?.action.type === 'tap';
  const isOnNothing = step.type.endsWith('_at') && changedPicture(turn) === false;
  return isOnKeyboard || isOnNothing || (isByHand(turn) && targetIn(whole)?.state.disabled) ? 'idle' : undefined;
}

/** Why a step is needless, given the next one that is kept. */
export function reasonBefore(draft: Draft, next: Draft): Reason | undefined {
  const { whole, step } = draft;
  const following = next.step;
  if (!step) return undefined;
  if (following?.type === 'launch' && isOnLauncher(draft)) return 'launcher';
  if (step.type === 'scroll') return isFoundWithout(draft, next) ? 'scroll' : undefined;
  const selector = selectorIn(step);
  if (!following || !selector || !isSame(selector, selectorIn(following))) return undefined;
  if (following.type === 'type' && step.type === 'tap') return 'focus';
  if (following.type === 'type' && step.type === 'type' && !following.append) return 'corrected';
  if (following.type === 'set' && step.type === 'set' && step.value !== undefined) return 'corrected';
  const isRetried = step.type === 'tap' && !changedTree(whole.turn) && changedTree(next.whole.turn);
  return isRetried && !isByHand(whole.turn) && following.type !== 'long_press' ? 'repeated' : undefined;
}

function isOnLauncher({ whole: { before, after }, step }: Draft): boolean {
  if (step?.type === 'key' && step.key === 'home') return true;
  const isBrowsing = ['key', 'hide', 'scroll', 'scroll_to', 'swipe', 'swipe_at', 'tap', 'type'].includes(
    step?.type ?? '',
  );
  return isBrowsing && before !== undefined && after !== undefined && isHome(before) && isHome(after);
}

/** Whether the next step would reach the same thing without this scroll. How far one goes depends on the display. */
function isFoundWithout({ whole, step }: Draft, next: Draft): boolean {
  if (step?.type !== 'scroll' || step.list || step.direction === 'left' || step.direction === 'right') return false;
  // Content that changed and did not move was refreshed by a pull.
  if (step.direction === 'up' && changedTree(whole.turn) && whole.turn.verdict?.kind !== 'verified') return false;
  if (!next.step || next.step.type === 'scroll_to') return true;
  if (/_at$|^scroll$/.test(next.step.type)) return !changedTree(whole.turn);
  const selector = selectorIn(next.step);
  const target = targetIn(next.whole);
  if (!selector || !target || !whole.before) return next.step.type !== 'swipe';
  if (selector.nth) return !changedTree(whole.turn);
  const [early, other] = findAsWritten(selector, semanticOf(whole.before).nodes);
  if (!early) return true;
  // In a pager, each page has its own "Like" in the same place.
  const list = targetIn(whole);
  const isOfNextPage = list && containsPoint(list.bounds, target.tap) && sameBounds(early.bounds, target.bounds);
  const isPaged = isOfNextPage && !selector.in && whole.after && isReplaced(whole.before, whole.after, list);
  return !other && (selector.in !== undefined || identityOf(early) === identityOf(target)) && !isPaged;
}

/** Whether none of a list's plain texts is left. */
function isReplaced(before: Capture, after: Capture, list: SemanticNode): boolean {
  const textsOn = (capture: Capture): string[] =>
    semanticOf(capture)
      .nodes.filter((node) => node.role === 'text' && containsPoint(list.bounds, node.tap))
      .map(({ label }) => label);
  const later = textsOn(after);
  return later.length > 0 && !textsOn(before).some((text) => later.includes(text));
}
