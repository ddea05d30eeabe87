import type { Capture, RawNode } from '../capture/capture';
import { areaOf, containsPoint, type Point } from '../geometry';
import { layoutOf } from './layout';
import { isInKeyboard } from './rules/unseen';
import type { SemanticNode } from './screen';
import { semanticNodeOf } from './semantic';
import { compareWindows } from './stacking/order';
import { shownBox } from './stacking/stack';
import { encloses, isControl, takesTouches, type View } from './view';

/** The control that would get a touch at a point. */
function touchedView(capture: Capture, point: Point): View | undefined {
  const { all, stack } = layoutOf(capture);
  const isHidden = (view: View): boolean => stack.coversOver(view).some((cover) => containsPoint(cover.box, point));
  const controls = all.filter((view) => isControl(view) && containsPoint(shownBox(view), point) && !isHidden(view));
  // A child gets the touch before its parent, and in document order the child comes next.
  const innermost = controls.filter((view, at) => !encloses(view, controls[at + 1] ?? view) || !controls[at + 1]);
  const isBetter = (a: View, b: View): boolean => (!a.cover === !b.cover ? stack.guess(a, b) > 0 : !a.cover);
  return innermost.reduce<View | undefined>((best, view) => (!best || isBetter(view, best) ? view : best), undefined);
}

/** The visible raw nodes under a point: first the one that a finger would hit, then from the top and smallest down. */
export function rawNodesAt(capture: Capture, point: Point): number[] {
  const { all, stack } = layoutOf(capture);
  const touched = touchedView(capture, point)?.raw;
  const isBehind = (view: View): boolean =>
    containsPoint(view.box, point) && stack.coversOver(view).some((cover) => containsPoint(cover.box, point));
  const behind = new Set(all.filter(isBehind).map((view) => view.raw));
  const rank = (raw: RawNode): number => {
    if (raw === touched || (!touched && takesTouches(raw) && isInKeyboard(raw, capture))) return 0;
    return behind.has(raw) ? 2 : 1;
  };
  // A keyboard's window may span the display, so only windows of one kind are ordered by their layer.
  const byWindow = (a: RawNode, b: RawNode): number =>
    capture.windows[a.window]?.kind === capture.windows[b.window]?.kind
      ? compareWindows(capture, b.window, a.window)
      : 0;
  return capture.nodes
    .filter((raw) => raw.visible && containsPoint(raw.bounds, point))
    .sort((a, b) => rank(a) - rank(b) || byWindow(a, b) || areaOf(a.bounds) - areaOf(b.bounds) || b.index - a.index)
    .map((raw) => raw.index);
}

/** The control that a tap at a point would reach, even if it is disabled. There is none under the keyboard. */
export function controlAt(capture: Capture, point: Point): SemanticNode | undefined {
  return semanticNodeOf(capture, touchedView(capture, point)?.raw.index);
}
