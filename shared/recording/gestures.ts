import { resolveStep } from '../agent/steps/resolve';
import type { PhoneStep } from '../agent/steps/steps';
import type { Capture } from '../capture/capture';
import { type Direction, type KeyName, OPPOSITE, type PhoneAction } from '../device/actions';
import { percentOnSlider, surfaceOf } from '../device/finger';
import { LONG_PRESS_MS, type MirrorInput } from '../device/mirror';
import { findLikely } from '../target/find-likely';
import { boundsOf, distanceBetween, containsPoint, type Point } from '../geometry';
import { controlAt } from '../semantic/hit-test';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { cleanText } from '../semantic/words';
import { percentReached } from './slider';

/** The inputs of one movement of the user's hand: a touch from down to up, a turn of the wheel, a burst of typing. */
export type Gesture =
  | { kind: 'touch'; from: Point; to: Point; startMs: number; endMs: number; isLifted: boolean }
  | { kind: 'wheel'; point: Point; notches: Point }
  /** `text` is what the keys would give in an empty field. */
  | { kind: 'typing'; text: string }
  | { kind: 'step'; step: PhoneStep };

export interface ManualStep {
  step: PhoneStep;
  /** What the hand really did, for drawing. */
  action: PhoneAction;
  node?: SemanticNode;
}

const EDITING: KeyName[] = ['delete', 'forward_delete', 'left', 'right', 'line_start', 'line_end'];
/** Android's own touch slop of 8 dp on a display 400 dp wide. */
const SLOP_SHARE = 0.02;

export function focusedField(capture: Capture): SemanticNode | undefined {
  return semanticOf(capture).nodes.find(({ role, state }) => role === 'input' && state.focused);
}

/** The field of `before` that took the keys. */
export function typedField(before: Capture, after: Capture): SemanticNode | undefined {
  const later = focusedField(after);
  return focusedField(before) ?? (later && findLikely(semanticOf(after), later.id, semanticOf(before)));
}

/** The gesture with this input added, or undefined when the input begins another. */
export function extend(gesture: Gesture, input: MirrorInput, atMs: number): Gesture | undefined {
  if (gesture.kind === 'touch' && input.type === 'touch' && input.phase !== 'down' && !gesture.isLifted)
    return { ...gesture, to: input.point, endMs: atMs, isLifted: input.phase === 'up' };
  if (gesture.kind === 'wheel' && input.type === 'wheel')
    return { ...gesture, notches: [gesture.notches[0] + input.notchesX, gesture.notches[1] + input.notchesY] };
  if (gesture.kind !== 'typing') return undefined;
  if (input.type === 'text') return { ...gesture, text: gesture.text + input.text };
  if (input.type !== 'key' || !EDITING.includes(input.key)) return undefined;
  return input.key === 'delete' ? { ...gesture, text: [...gesture.text].slice(0, -1).join('') } : gesture;
}

/** Undefined for the tail of a touch that began before the recording did. */
export function begin(input: MirrorInput, atMs: number, before: Capture): Gesture | undefined {
  switch (input.type) {
    case 'touch':
      if (input.phase !== 'down') return undefined;
      return { kind: 'touch', from: input.point, to: input.point, startMs: atMs, endMs: atMs, isLifted: false };
    case 'wheel':
      return { kind: 'wheel', point: input.point, notches: [input.notchesX, input.notchesY] };
    case 'text':
      return { kind: 'typing', text: input.text };
    case 'key':
      return EDITING.includes(input.key) && focusedField(before)
        ? { kind: 'typing', text: '' }
        : { kind: 'step', step: input };
  }
}

/** The step that a gesture amounts to, on a semantic target wherever one lies under it. */
export function stepOf(gesture: Gesture, before: Capture, after: Capture): ManualStep | undefined {
  switch (gesture.kind) {
    case 'step':
      return { step: gesture.step, ...resolveStep(gesture.step, before) };
    case 'typing':
      return typed(gesture.text, before, after);
    case 'wheel':
      return scrolled(before, gesture.point, directionOf(gesture.notches));
    case 'touch': {
      const { from, to, startMs, endMs } = gesture;
      if (typesOnKeyboard(from, before, after)) return typed(undefined, before, after);
      const isStill = distanceBetween(from, to) < Math.min(before.size.width, before.size.height) * SLOP_SHARE;
      if (isStill) return pressed(before, after, from, endMs - startMs >= LONG_PRESS_MS ? 'long_press' : 'tap');
      return dragged(before, after, { type: 'swipe', from, to, durationMs: endMs - startMs });
    }
  }
}

const targetOf = ({ id }: SemanticNode): { id: string } => ({ id });

function directionOf([dx, dy]: Point): Direction {
  if (Math.abs(dx) > Math.abs(dy)) return dx < 0 ? 'left' : 'right';
  return dy < 0 ? 'up' : 'down';
}

/** A touch or a glide on the phone's own keyboard is typing, and its place would spell out a password. */
function typesOnKeyboard(point: Point, before: Capture, after: Capture): boolean {
  const keyboard = before.facts.keyboardBounds;
  const field = keyboard && containsPoint(keyboard, point) ? focusedField(before) : undefined;
  return field !== undefined && (field.state.password || valueAfter(field, before, after) !== field.value);
}

function pressed(before: Capture, after: Capture, point: Point, type: 'tap' | 'long_press'): ManualStep | undefined {
  const node = controlAt(before, point);
  const action = { type, point };
  if (node?.actions.includes('set_progress')) return slid(node, point, before, after);
  if (node?.actions.includes(type) || node?.actions.includes('tap'))
    return { step: { type, target: targetOf(node) }, action, node };
  return { step: { type: 'tap_at', x: point[0], y: point[1], action: type }, action, node };
}

function dragged(before: Capture, after: Capture, action: PhoneAction & { type: 'swipe' }): ManualStep {
  const { from, to } = action;
  const node = controlAt(before, from);
  if (node?.actions.includes('set_progress')) return slid(node, to, before, after);
  const finger = directionOf([to[0] - from[0], to[1] - from[1]]);
  const isOnRow = node && !node.actions.includes('scroll') && (finger === 'left' || finger === 'right');
  if (isOnRow) return { step: { type: 'swipe', direction: finger, target: targetOf(node) }, action, node };
  const scroll = scrolled(before, from, OPPOSITE[finger]);
  return scroll.node ? { ...scroll, action } : { step: { type: 'swipe', direction: finger }, action };
}

function scrolled(before: Capture, point: Point, direction: Direction): ManualStep {
  const { nodes } = semanticOf(before);
  const node = nodes.findLast(({ actions, bounds }) => actions.includes('scroll') && containsPoint(bounds, point));
  const region = node?.bounds ?? boundsOf(before.size);
  return {
    step: { type: 'scroll', direction, target: node && targetOf(node) },
    action: { type: 'scroll', region, direction },
    node,
  };
}

function slid(node: SemanticNode, point: Point, before: Capture, after: Capture): ManualStep {
  const aimed = percentOnSlider(node.bounds, point, surfaceOf(before.size, before.facts));
  const value = percentReached(aimed, node, before, after);
  return {
    step: { type: 'set_progress', target: targetOf(node), value },
    action: { type: 'set_progress', slider: node.bounds, percent: value },
    node,
  };
}

function valueAfter(field: SemanticNode, before: Capture, after: Capture): string | undefined {
  return findLikely(semanticOf(before), field.id, semanticOf(after))?.value;
}

/** What the field holds in the end is what was typed, whatever the cursor and the corrections did on the way. `keys` is unknown for the phone's own keyboard. */
function typed(keys: string | undefined, before: Capture, after: Capture): ManualStep | undefined {
  const node = typedField(before, after);
  if (!node) return undefined;
  const isStillThere = findLikely(semanticOf(before), node.id, semanticOf(after)) !== undefined;
  const read = isStillThere ? (valueAfter(node, before, after) ?? '') : (node.value ?? '') + (keys ?? '');
  // A dump gives an emptied field's hint as its text, and deleting cannot have brought new letters.
  const isEmptied = keys === '' && [...read].some((letter) => !node.value?.includes(letter));
  // The semantic value is on one line.
  const isMultiline = keys?.includes('\n') && cleanText(keys) === read;
  const text = node.state.password ? '{{secret}}' : isEmptied ? '' : keys && isMultiline ? keys : read;
  return {
    step: { type: 'type', target: targetOf(node), text },
    action: { type: 'type', point: node.tap, text, replace: true },
    node,
  };
}
