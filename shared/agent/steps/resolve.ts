import type { Capture } from '../../capture/capture';
import { nodeAt } from '../../capture/tree';
import { DEFAULT_SWIPES, type Direction, type PhoneAction } from '../../device/actions';
import { TapscopeError } from '../../errors';
import { whyNotFound } from '../../explain/not-found';
import { areaOf, type Bounds, boundsOf, centreOf, heightOf, containsPoint, type Point, widthOf } from '../../geometry';
import { textOf, wholeTextOf } from '../../reading/pieces';
import { scrollsVertically } from '../../reading/scrolling';
import { mentionsSecret } from '../../redaction/secrets';
import { findByText } from '../../semantic/find-text';
import { controlAt } from '../../semantic/hit-test';
import { hasId, type NodeAction, type SemanticNode, type SemanticScreen } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import type { PhoneStep, StepOf, Target } from './steps';
import { describeNode, gist, hasPhrase } from './wording';

/** A valid step, as it would reach the phone. */
export interface Resolved {
  action: PhoneAction;
  /** What it acts on. For a place, the control that a finger there would hit. */
  node?: SemanticNode;
  /** What a drag ends on. */
  destination?: SemanticNode;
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
    case 'double_tap':
    case 'long_press': {
      const node = findTarget(capture, step.target);
      able(
        isPlainText(node) ? (controlUnder(capture, node) ?? node) : node,
        step.type === 'long_press' ? step.type : 'tap',
      );
      return { action: { type: step.type, point: node.tap }, node };
    }
    case 'tap_text': {
      const [match] = findByText(screen, step.text, { exact: step.exact ?? false });
      if (!match) throw invalid(whyNotFound(capture, step.text));
      const isControl = match.actions.includes('tap') || match.state.disabled;
      const node = able(isControl ? match : (controlUnder(capture, match) ?? match), 'tap');
      return { action: { type: 'tap', point: match.tap }, node };
    }
    case 'type': {
      const node = able(findTarget(capture, step.target), 'type');
      return { action: { type: 'type', point: node.tap, text: step.text, replace: !step.append }, node };
    }
    case 'paste': {
      const node = able(findTarget(capture, step.target), 'type');
      // The gate reads the clipboard, and puts its text in.
      return {
        action: { type: 'type', point: node.tap, text: '', replace: step.replace ?? false, isPaste: true },
        node,
      };
    }
    case 'read':
      return resolveRead(step, capture);
    case 'copy':
      return resolveCopy(findWords(capture, step.target), capture);
    case 'drag':
      return resolveDrag(step, capture);
    case 'pinch': {
      const node = step.target && findWords(capture, step.target);
      return { action: { type: 'pinch', area: aboveKeyboard(capture, node?.bounds), zoom: step.zoom }, node };
    }
    case 'set_progress': {
      const node = able(findTarget(capture, step.target), 'set_progress');
      return { action: { type: 'set_progress', slider: node.bounds, percent: step.value }, node };
    }
    case 'scroll':
    case 'scroll_to': {
      const node = step.target ? able(findTarget(capture, step.target), 'scroll') : largestList(screen);
      const scroll = {
        region: aboveKeyboard(capture, node?.exposed ?? node?.bounds),
        direction: step.direction ?? 'down',
      };
      if (step.type === 'scroll') return { action: { type: 'scroll', ...scroll }, node };
      const maxSwipes = step.maxSwipes ?? DEFAULT_SWIPES;
      return { action: { type: 'scroll_to', ...scroll, text: step.text, maxSwipes }, node };
    }
    case 'swipe': {
      const node = step.target && findTarget(capture, step.target);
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
    case 'stop_app':
    case 'open_link':
    case 'shell':
    case 'install':
    case 'grant':
    case 'rotate':
      return { action: step };
  }
}

function resolveRead({ target, page = 1 }: StepOf<'read'>, capture: Capture): Resolved {
  const screen = semanticOf(capture);
  const isVertical = ({ raw }: SemanticNode): boolean => scrollsVertically(capture, nodeAt(capture, raw[0] ?? -1));
  const lists = screen.nodes.filter((other) => other.role === 'list' && isVertical(other));
  const node = target ? findWords(capture, target) : largestList({ ...screen, nodes: lists });
  if (node?.state.password) throw invalid('A password field is never read.');
  const index = node?.raw[0] ?? capture.windows.findLast(({ kind }) => kind === 'app')?.root;
  if (index === undefined || capture.nodes.length === 0) throw invalid('This screen has no text that can be read.');
  const isList = node?.role === 'list' && node.actions.includes('scroll');
  const scrolls = isList && isVertical(node);
  const region = scrolls ? aboveKeyboard(capture, node.exposed ?? node.bounds) : undefined;
  return { action: { type: 'read', raw: index, region, page }, node };
}

function resolveCopy(node: SemanticNode, capture: Capture): Resolved {
  const raw = nodeAt(capture, node.raw[0] ?? -1);
  const text = raw.last === raw.index ? textOf(raw) : wholeTextOf(capture, raw);
  if (node.state.password || mentionsSecret(text))
    throw invalid('That holds a secret, which is never put on the clipboard. Type it by its placeholder.');
  if (text === '') throw invalid(`${node.id} (${describeNode(node)}) has no text to copy.`);
  return { action: { type: 'copy', text }, node };
}

function resolveDrag({ target, to, direction }: StepOf<'drag'>, capture: Capture): Resolved {
  const node = findWords(capture, target);
  if (node.state.disabled) throw invalid(`${node.id} (${describeNode(node)}) is disabled.`);
  const from = reachable(capture, node.tap);
  if (to && !direction) {
    const destination = findWords(capture, to);
    if (destination === node) throw invalid('A drag must end on something other than what it moves.');
    return { action: { type: 'drag', from, to: reachable(capture, centreOf(destination.bounds)) }, node, destination };
  }
  if (to || !direction) throw invalid('A drag needs either "to" or "direction".');
  // It ends where a swipe across the screen would, or halfway to the edge if it is past that already.
  const room = aboveKeyboard(capture);
  const axis = direction === 'left' || direction === 'right' ? 0 : 1;
  const edge = direction === 'left' || direction === 'up' ? room[axis] : room[axis + 2]! - 1;
  const usual = across(room, direction).to[axis];
  const isAhead =
    (usual - from[axis]) * (edge - from[axis]) > 0 && Math.abs(usual - from[axis]) > Math.abs(edge - usual) / 2;
  const end = isAhead ? usual : Math.round((from[axis] + edge) / 2);
  return { action: { type: 'drag', from, to: axis === 0 ? [end, from[1]] : [from[0], end] }, node };
}

/** As `findTarget`. Plain text has no printed id, so it may also be named by the id `text` and some of its words. */
function findWords(capture: Capture, target: Target): SemanticNode {
  const { id, label } = target;
  if (id !== 'text' || !label) return findTarget(capture, target);
  const named = semanticOf(capture).nodes.filter((node) => isPlainText(node) && hasPhrase(node.label, label));
  const whole = named.filter((node) => hasPhrase(label, node.label));
  const [only, other] = whole.length > 0 ? whole : named;
  return only && !other ? only : findTarget(capture, target);
}

export function findTarget(capture: Capture, target: Target): SemanticNode {
  const screen = semanticOf(capture);
  const node = screen.nodes.find(({ id }) => id === target.id);
  if (node && (!target.label || answersTo(node, target.label) || isItemName(screen, node, target.label))) return node;
  const { label } = target;
  const named = label ? screen.nodes.filter((other) => hasPhrase(other.label, label)) : [];
  const controls = named.filter((other) => other.actions.length > 0);
  // The ids of plain text are not printed, so this is where a decider learns them.
  const meant = controls.length > 0 ? controls : named.filter(isPlainText);
  const offer = meant.slice(0, 4).map((other) => `${other.id} is ${describeNode(other)}`);
  const fault = node
    ? `${node.id} is ${describeNode(node)}, not ${excerpt(label ?? '')}.`
    : `There is no ${excerpt(target.id, 40)} on this screen.`;
  if (offer.length > 0) throw invalid(`${fault} ${offer.join('; ')}.`);
  throw invalid(`${fault} ${label ? `${whyNotFound(capture, label)} ` : ''}Use an id from the current screen.`);
}

/** A row's label is long, so any phrase of it will do; and so will the label with its item or state added. */
function answersTo(node: SemanticNode, label: string): boolean {
  // A control with no name can only be described, and a description cannot be checked.
  if (node.unlabeled || node.label === '') return true;
  return hasPhrase(node.label, label) || hasPhrase(label, node.label) || hasPhrase(node.value ?? '', label);
}

/** Whether `label` names the item that a control belongs to, as "Oat Milk" does for its "Add", and no other control. */
function isItemName({ nodes }: SemanticScreen, node: SemanticNode, label: string): boolean {
  const { context } = node;
  if (!context || !hasPhrase(context, label)) return false;
  // The item's own row has that name too. Any other control of that name may be the one that was meant.
  const isRival = (other: SemanticNode): boolean =>
    other.actions.length > 0 &&
    gist(other.label) === gist(label) &&
    !containsPoint(other.bounds, node.tap) &&
    gist(context) !== gist(label);
  const isTwin = (other: SemanticNode): boolean =>
    other !== node &&
    other.label === node.label &&
    gist(other.context ?? '') === gist(label) &&
    gist(context) !== gist(label);
  return !nodes.some((other) => isRival(other) || isTwin(other));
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
