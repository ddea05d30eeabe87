import type { Capture, RawNode } from '../capture/capture';
import { childrenOf, isWebView, subtreeOf } from '../capture/tree';
import { areaOf, heightOf, intersect, onSameRow, widthOf } from '../geometry';
import { unseenOutcome } from '../semantic/rules/unseen';
import type { Frame } from './pieces';

/** Whether a swipe up or down only scrolls it. On a picker it sets a value, and on a strip it moves what lies around. */
export function scrollsVertically(capture: Capture, list: RawNode): boolean {
  if (/Picker|Wheel|Horizontal/.test(list.className)) return false;
  if (isWebView(list)) return true;
  if (/ViewPager/.test(list.className)) return subtreeOf(capture, list).some((raw) => raw !== list && raw.scrollable);
  const children = childrenOf(capture, list).filter(({ bounds }) => areaOf(bounds) > 0);
  const isRow = children.length > 1 && onSameRow(children[0]!.bounds, children.at(-1)!.bounds);
  return !(isRow && widthOf(list.bounds) > 2 * heightOf(list.bounds));
}

/** Whether the capture says that the list cannot scroll that way. A dump does not say. */
export function isKnownToEnd({ attributes: { actions = '' } }: RawNode, direction: 'up' | 'down'): boolean {
  const [thisWay, otherWay] = direction === 'up' ? ['BACKWARD', 'FORWARD'] : ['FORWARD', 'BACKWARD'];
  return !actions.includes(`SCROLL_${thisWay}`) && actions.includes(`SCROLL_${otherWay}`);
}

/** The same list after a swipe. A toolbar that collapses changes its bounds. */
export function findList(capture: Capture, list: RawNode): RawNode | undefined {
  const likeness = ({ bounds }: RawNode): number =>
    areaOf(intersect(bounds, list.bounds)) / Math.max(areaOf(bounds), areaOf(list.bounds));
  const isKin = (raw: RawNode): boolean =>
    (['className', 'resourceId', 'packageName', 'depth'] as const).every((field) => raw[field] === list[field]);
  return capture.nodes.filter((raw) => isKin(raw) && likeness(raw) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** Whether the list ends in a spinner, or in a line that says that more is coming. */
export function isLoadingMore(capture: Capture, list: RawNode): boolean {
  const last = subtreeOf(capture, list).filter(
    (raw) => !unseenOutcome(raw, capture) && (raw.text || raw.description || raw.className.endsWith('ProgressBar')),
  );
  return last
    .slice(-1)
    .some((raw) => raw.className.endsWith('ProgressBar') || /^loading\b/i.test(raw.text || raw.description));
}

/** Whether one thing fills the list from edge to edge, so that the tree stays the same while it scrolls. */
export function hidesMotion({ items, viewport }: Frame): boolean {
  return items.length === 0 || items.flat().every(({ box }) => box[1] <= viewport[1] && box[3] >= viewport[3]);
}
