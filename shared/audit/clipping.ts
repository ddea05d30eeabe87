import type { Capture, RawNode } from '../capture/capture';
import { ancestorsOf, childrenOf, isWebView } from '../capture/tree';
import { areaOf } from '../geometry';

export interface Clipping {
  width: boolean;
  height: boolean;
}

const EDGE_PX = 2;

/** The ways that a container scrolls. Where its class does not tell, the way that its children are laid out does. */
function axesOf(capture: Capture, container: RawNode): Clipping {
  const { className } = container;
  if (isWebView(container)) return { width: true, height: true };
  if (/HorizontalScrollView$|ViewPager$/.test(className)) return { width: true, height: false };
  if (/(ScrollView|ListView)$/.test(className)) return { width: false, height: true };
  const boxes = childrenOf(capture, container).flatMap(({ bounds }) => (areaOf(bounds) > 0 ? [bounds] : []));
  const [first] = boxes;
  if (!first || boxes.length === 1) return { width: true, height: true };
  const isStacked = boxes.some((box) => box[1] >= first[3] || box[3] <= first[1]);
  return { width: !isStacked, height: isStacked };
}

const knownAxes = new WeakMap<RawNode, Clipping>();

/** Android reports only the visible part of a node, so one at the edge of what scrolls may be larger than it seems. */
export function clippingOf(capture: Capture, node: RawNode): Clipping {
  const clipping = { width: false, height: false };
  const [left, top, right, bottom] = node.bounds;
  for (const container of ancestorsOf(capture, node)) {
    if (!container.scrollable && !isWebView(container)) continue;
    const edges = container.bounds;
    const atSide = left <= edges[0] + EDGE_PX || right >= edges[2] - EDGE_PX;
    const atEnd = top <= edges[1] + EDGE_PX || bottom >= edges[3] - EDGE_PX;
    if (!atSide && !atEnd) continue;
    const axes = knownAxes.get(container) ?? axesOf(capture, container);
    knownAxes.set(container, axes);
    // What spans the container from edge to edge is as wide as it will ever be seen.
    clipping.width ||= axes.width && atSide && !(left <= edges[0] && right >= edges[2]);
    clipping.height ||= axes.height && atEnd && !(top <= edges[1] && bottom >= edges[3]);
  }
  return clipping;
}
