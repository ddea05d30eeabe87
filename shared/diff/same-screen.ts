import type { Capture, RawNode } from '../capture/capture';
import { sameBounds } from '../geometry';
import { layoutOf } from '../semantic/layout';
import { keyboardBox } from '../semantic/stacking/window-covers';
import type { Change, ScreenDiff } from './changes';
import { maskClocks, sameButForTicks } from './clocks';
import { inSamePlace } from '../target/identity';

const STEADY = ['className', 'packageName', 'checked', 'enabled', 'selected', 'focused', 'clickable'] as const;

function sameNode(a: RawNode, b: RawNode | undefined): boolean {
  if (!b || STEADY.some((field) => a[field] !== b[field])) return false;
  if (a.text === b.text && a.description === b.description) return sameBounds(a.bounds, b.bounds);
  const isClock =
    !a.editable && maskClocks(`${a.text}\n${a.description}`) === maskClocks(`${b.text}\n${b.description}`);
  // Digits differ in width, so a clock may change its own.
  return isClock && inSamePlace(a.bounds, b.bounds);
}

export function frameOf(capture: Capture): string {
  return [capture.rotation, capture.facts.keyboardShown === true, keyboardBox(capture)].join();
}

/** Whether nothing on the screen has changed or moved, clocks, timers, toasts and the status bar aside. */
export function sameScreen(a: Capture, b: Capture): boolean {
  const [first, second] = [layoutOf(a).all, layoutOf(b).all];
  if (frameOf(a) !== frameOf(b) || first.length !== second.length) return false;
  return first === second || first.every((view, at) => sameNode(view.raw, second[at]?.raw));
}

/** As `sameScreen`, and each clock has only run on a little: a time set from 7:00 AM to 9:30 PM is a change. */
export function sameScreenButForTicks(a: Capture, b: Capture): boolean {
  return everyPair(a, b, (x, y) => sameButForTicks(x.text, y.text) && sameButForTicks(x.description, y.description));
}

/** As `sameScreen`, and each node on it has kept its raw index, which a new status bar icon would shift. */
export function sameScreenAndIndexes(a: Capture, b: Capture): boolean {
  return everyPair(a, b, (x, y) => x.index === y.index);
}

function everyPair(a: Capture, b: Capture, agree: (a: RawNode, b: RawNode) => boolean): boolean {
  const others = layoutOf(b).all;
  return sameScreen(a, b) && layoutOf(a).all.every(({ raw }, at) => agree(raw, others[at]!.raw));
}

function withoutTick(change: Change): Change {
  const hasTicked =
    change.before.label !== change.after.label && sameButForTicks(change.before.label, change.after.label);
  return hasTicked ? { ...change, what: change.what.filter((aspect) => aspect !== 'label') } : change;
}

/** A diff without the labels that changed only because time passed. */
export function withoutClocks(diff: ScreenDiff): ScreenDiff {
  return { ...diff, changed: diff.changed.map(withoutTick).filter((change) => change.what.length > 0) };
}
