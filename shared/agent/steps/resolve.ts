import type { Capture } from '../../capture/capture';
import { DEFAULT_SWIPES, type Direction, type PhoneAction } from '../../device/actions';
import { TapscopeError } from '../../errors';
import { areaOf, type Bounds, boundsOf, centreOf, heightOf, containsPoint, type Point, widthOf } from '../../geometry';
import { findByText } from '../../semantic/find-text';
import { controlAt } from '../../semantic/hit-test';
import { hasId, type NodeAction, type SemanticNode, type SemanticScreen } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import type { PhoneStep, Target } from './steps';
import { describeNode, hasPhrase } from './wording';

/** A valid step, as it would reach the phone. */
export interface Resolved {
  action: PhoneAction;
  /** What it acts on. For a place, the control that a finger there would hit. */
  node?: SemanticNode;
}

const SWIPE_MS = 250;
const DRAG_MS = 800;

/**
 * Validates a step against a capture, and turns it into display pixels. `points` are where a visual step was
 * grounded. Throws `invalid-step`, worded for the decider.
 */
export function resolveStep(step: PhoneStep, capture: Capture, points: Point[] = []): Resolved {
  const screen = semanticOf(capture);
  switch (step.type) {
    case 'tap':
    case 'long_press': {
      const node = findTarget(screen, step.target);
      able(isPlainText(node) ? (controlUnder(capture, node) ?? node) : node, step.type);
      return { action: { type: step.type, point: node.tap }, node };
    }
    case 'tap_text': {
      const [match] = findByText(screen, step.text, { exact: step.exact ?? false });
      if (!match) throw invalid(`Nothing that can be reached shows ${excerpt(step.text)}.`);
      const isControl = match.actions.includes('tap') || match.state.disabled;
      const node = able(isControl ? match : (controlUnder(capture, match) ?? match), 'tap');
      return { action: { type: 'tap', point: match.tap }, node };
    }
    case 'type': {
      const node = able(findTarget(screen, step.target), 'type');
      return { action: { type: 'type', point: node.tap, text: step.text, replace: !step.append }, node };
    }
    case 'set_progress': {
      const node = able(findTarget(screen, step.target), 'set_progress');
      return { action: { type: 'set_progress', slider: node.bounds, percent: step.value }, node };
    }
    case 'scroll':
    case 'scroll_to': {
      const node = step.target ? able(findTarget(screen, step.target), 'scroll') : largestList(screen);
      const scroll = {
        region: aboveKeyboard(capture, node?.exposed ?? node?.bounds),
        direction: step.direction ?? 'down',
      };
      if (step.type === 'scroll') return { action: { type: 'scroll', ...scroll }, node };
      const maxSwipes = step.maxSwipes ?? DEFAULT_SWIPES;
      return { action: { type: 'scroll_to', ...scroll, text: step.text, maxSwipes }, node };
    }
    case 'swipe': {
      const node = step.target && findTarget(screen, step.target);
      const path = across(aboveKeyboard(capture, node?.bounds), step.direction);
      return { action: { type: 'swipe', ...path, durationMs: SWIPE_MS }, node };
    }
    case 'tap_at':
    case 'visual_tap': {
      const point = reachable(capture, step.type === 'tap_at' ? [step.x, step.y] : points[0]);
      const node = controlAt(capture, point);
      if (node?.state.disabled) throw invalid(`${describeNode(node)} lies there, and is disabled.`);
      return { action: { type: step.action ?? 'tap', point }, node };
    }
    case 'swipe_at':
    case 'visual_drag': {
      const [start, end] = step.type === 'swipe_at' ? [step.from, step.to] : points;
      const [from, to] = [reachable(capture, start), reachable(capture, end)];
      return { action: { type: 'swipe', from, to, durationMs: DRAG_MS }, node: controlAt(capture, from) };
    }
    case 'key':
    case 'launch_app':
    case 'open_link':
    case 'shell':
    case 'install':
      return { action: step };
  }
}

export function findTarget(screen: SemanticScreen, target: Target): SemanticNode {
  const node = screen.nodes.find(({ id }) => id === target.id);
  if (node && (!target.label || answersTo(node, target.label))) return node;
  const { label } = target;
  const named = label ? screen.nodes.filter((other) => hasPhrase(other.label, label)) : [];
  const controls = named.filter((other) => other.actions.length > 0);
  // The ids of plain text are not printed, so this is where a decider learns them.
  const meant = controls.length > 0 ? controls : named.filter(isPlainText);
  const offer = meant.slice(0, 4).map((other) => `${other.id} is ${describeNode(other)}`);
  const fault = node
    ? `${node.id} is ${describeNode(node)}, not ${excerpt(label ?? '')}.`
    : `There is no ${excerpt(target.id, 40)} on this screen.`;
  throw invalid(`${fault} ${offer.length > 0 ? `${offer.join('; ')}.` : 'Use an id from the current screen.'}`);
}

/** A row's label is long, so any phrase of it will do; and so will the label with its item or state added. */
function answersTo(node: SemanticNode, label: string): boolean {
  // A control with no name can only be described, and a description cannot be checked.
  if (node.unlabeled || node.label === '') return true;
  return hasPhrase(node.label, label) || hasPhrase(label, node.label) || hasPhrase(node.value ?? '', label);
}

/** Many apps take taps on a text or a picture that they do not mark as clickable, so it may be tapped all the same. */
export function isPlainText(node: SemanticNode): boolean {
  return !hasId(node) && !node.unlabeled;
}

/** The control that would get a tap on a node, be it disabled. */
function controlUnder(capture: Capture, node: SemanticNode): SemanticNode | undefined {
  const control = controlAt(capture, node.tap);
  return control && (control.state.disabled || control.actions.includes('tap')) ? control : undefined;
}

function able(node: SemanticNode, action: NodeAction): SemanticNode {
  const name = `${node.id} (${describeNode(node)})`;
  if (node.state.disabled) throw invalid(`${name} is disabled.`);
  if (isPlainText(node) && (action === 'tap' || action === 'long_press')) return node;
  // Many views handle a long press without saying so.
  if (node.actions.includes(action) || (action === 'long_press' && node.actions.includes('tap'))) return node;
  throw invalid(`${name} does not support ${action}. It supports ${node.actions.join(', ') || 'no action'}.`);
}

function largestList(screen: SemanticScreen): SemanticNode | undefined {
  // Of equals the last wins: that is the inner one of nested lists, which is the one that moves.
  return screen.nodes
    .filter((node) => node.actions.includes('scroll'))
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))
    .at(-1);
}

function aboveKeyboard({ size, facts }: Capture, bounds: Bounds = boundsOf(size)): Bounds {
  return [bounds[0], bounds[1], bounds[2], Math.min(bounds[3], facts.keyboardBounds?.[1] ?? Infinity)];
}

/** The middle 60% of the region, which keeps the finger off the edges where Android takes it for Back or Home. */
function across(region: Bounds, finger: Direction): { from: Point; to: Point } {
  const [x, y] = centreOf(region);
  const sign = finger === 'right' || finger === 'down' ? 1 : -1;
  const isSideways = finger === 'left' || finger === 'right';
  const dx = isSideways ? Math.round(sign * widthOf(region) * 0.3) : 0;
  const dy = isSideways ? 0 : Math.round(sign * heightOf(region) * 0.3);
  return { from: [x - dx, y - dy], to: [x + dx, y + dy] };
}

function reachable({ size, facts }: Capture, place: Point | undefined): Point {
  if (!place) throw invalid('The step has no place on the screen.');
  const point: Point = [Math.round(place[0]), Math.round(place[1])];
  if (!containsPoint(boundsOf(size), point)) {
    throw invalid(`${point.join(', ')} lies outside the ${size.width}x${size.height} display.`);
  }
  if (facts.keyboardBounds && containsPoint(facts.keyboardBounds, point)) {
    throw invalid(`${point.join(', ')} lies on the keyboard. Press back to close it first.`);
  }
  return point;
}

function invalid(message: string): TapscopeError {
  return new TapscopeError('invalid-step', message);
}
