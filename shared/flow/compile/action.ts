import type { Capture } from '../../capture/capture';
import type { KeyName, PhoneAction } from '../../device/actions';
import { type Surface, surfaceOf } from '../../device/finger';
import { areaOf, boundsOf, containsPoint } from '../../geometry';
import { isHome } from '../../recording/effects';
import { percentReached } from '../../recording/slider';
import type { WholeStep } from '../../recording/source';
import type { SemanticNode } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { findLikely } from '../../target/find-likely';
import type { WrittenSelector } from '../../target/selector';
import type { FlowStep } from '../flow';
import { nameTarget } from './name-target';
import { placeOf, shareOf, systemKeyOf, travelOf } from './places';
import { isByHand, nodeOn, targetIn } from './recorded-step';
import { fullestSighting } from './whole-item';

type Touch = Extract<PhoneAction, { type: 'tap' | 'long_press' | 'double_tap' }>;

/** A package names the personal copy of an app, so the work profile's keeps its own name. */
const isWorkApp = (name: string): boolean => /^work\b|\(work\)$/i.test(name);

/** What a recorded step did, as a flow's step with no checks. Undefined for one that sent nothing. */
export function actionOf(whole: WholeStep, nearby: Capture[]): FlowStep | undefined {
  const { turn, before, after } = whole;
  const { step, proposal } = turn;
  if (step?.type === 'wait') return { type: 'wait', seconds: step.seconds ?? 1 };
  if (!step || !proposal) return undefined;
  const { action } = proposal;
  const surface = surfaceOf(proposal.display, before?.facts);
  const node = targetIn(whole);
  const name = (target: SemanticNode): WrittenSelector => {
    const fullest = before && fullestSighting(target, before, nearby);
    const selector = fullest && nameTarget(fullest.node, fullest.capture, nearby);
    // A number among equals holds only for the screen that it was counted on.
    return selector && !selector.nth ? selector : nameTarget(target, before, nearby);
  };
  const target = node && name(node);
  const list = node && !isMainList(node, before) ? target : undefined;

  if (action.type === 'swipe') {
    const key = isByHand(turn) && systemKeyOf(action.from, action.to, surface);
    if (key) return keyStep(key, whole);
    if (step.type === 'scroll') return { type: 'scroll', direction: step.direction, list };
    // On a map or a drawing, how far the hand went is what counts.
    const isFree = isByHand(turn) && (!node || (before && semanticOf(before).canvas));
    if (step.type === 'swipe' && !isFree) return { type: 'swipe', direction: step.direction, on: target };
    return { type: 'swipe_at', from: shareOf(action.from, surface), by: travelOf(action.from, action.to, surface) };
  }
  switch (action.type) {
    case 'tap':
    case 'long_press':
    case 'double_tap':
      return touchOf(whole, action, surface, target);
    case 'type':
      if (action.isPaste && target) return { type: 'paste', into: target, replace: action.replace || undefined };
      return { type: 'type', into: target, text: action.text, append: !action.replace || undefined };
    case 'set_progress': {
      const isRead = isByHand(turn) && node && before && after;
      const value = isRead ? percentReached(action.percent, node, before, after) : action.percent;
      return { type: 'set', control: target ?? { role: 'slider' }, value: String(value) };
    }
    case 'scroll':
      return { type: 'scroll', direction: action.direction, list };
    case 'scroll_to':
      return { type: 'scroll_to', text: action.text, direction: action.direction, list };
    case 'drag': {
      const onto = nodeOn(before, proposal.destination);
      const direction = step.type === 'drag' ? step.direction : undefined;
      return target && { type: 'drag', from: target, to: onto && name(onto), direction };
    }
    case 'pinch':
      return { type: 'pinch', zoom: action.zoom, on: target };
    case 'copy':
      return target && { type: 'copy', target };
    case 'read':
      return { type: 'read', from: step.type === 'read' && step.target ? target : undefined };
    case 'launch_app': {
      const app = (!isWorkApp(action.app) && after && !isHome(after) && appOf(after)) || action.app;
      return {
        type: 'launch',
        app,
        ...(action.reset && { reset: action.reset }),
        ...(action.grant && { grant: action.grant }),
      };
    }
    case 'stop_app':
      return { type: 'stop', app: (!isWorkApp(action.app) && turn.stoppedApp) || action.app };
    case 'key':
      return keyStep(action.key, whole);
    case 'open_link':
    case 'shell':
    case 'install':
    case 'grant':
    case 'rotate':
      return action;
  }
}

/** Back leaves the page where no keyboard is shown, so one that only closed the keyboard is written as that. */
function keyStep(key: KeyName, { before, after }: WholeStep): FlowStep {
  const isSamePage = before?.facts.activity === after?.facts.activity;
  const hidKeyboard = key === 'back' && isSamePage && before?.facts.keyboardShown && !after?.facts.keyboardShown;
  return hidKeyboard ? { type: 'hide', what: 'keyboard' } : { type: 'key', key };
}

/** The list that a flow scrolls when it names none. */
function isMainList(list: SemanticNode, capture: Capture | undefined): boolean {
  const lists = capture ? semanticOf(capture).nodes.filter(({ actions }) => actions.includes('scroll')) : [];
  return lists.every((other) => areaOf(other.bounds) <= areaOf(list.bounds));
}

function touchOf(whole: WholeStep, { type, point }: Touch, surface: Surface, target?: WrittenSelector): FlowStep {
  const { turn, before, after } = whole;
  const node = targetIn(whole);
  // The keyboard's other keys are recorded as typing.
  if (surface.keyboard.bounds && containsPoint(surface.keyboard.bounds, point)) return { type: 'key', key: 'enter' };
  const isByPlace = turn.step?.type === 'tap_at' || turn.step?.type === 'visual_tap';
  const isCanvas =
    before && node && semanticOf(before).canvas && areaOf(node.bounds) > areaOf(boundsOf(before.size)) / 2;
  if (
    !node ||
    !target ||
    (isByPlace && (node.unlabeled || !node.actions.includes('tap'))) ||
    (isCanvas && type !== 'double_tap')
  ) {
    const name = turn.step?.type === 'visual_tap' ? turn.step.target : undefined;
    return { type: type === 'long_press' ? 'long_press_at' : 'tap_at', at: placeOf(point, surface), name };
  }
  if (type !== 'tap') return { type, target };

  const isIcon = before?.nodes[node.raw[0]!]?.className.endsWith('TextView') && !isWorkApp(node.label);
  if (isIcon && before && after && isHome(before) && !isHome(after) && appOf(after))
    return { type: 'launch', app: appOf(after) };
  const { checked } = node.state;
  const later = before && after && findLikely(semanticOf(before), node.id, semanticOf(after));
  // A switch that first asks a question has not flipped yet.
  const hasFlipped = checked !== undefined && (!after || later?.state.checked === !checked);
  return hasFlipped ? { type: 'set', control: target, checked: !checked } : { type, target };
}
