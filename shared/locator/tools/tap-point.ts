import type { Capture, RawNode } from '../../capture/capture';
import { areaOf, boundsOf, centreOf, intersect, type Point } from '../../geometry';
import { semanticOf } from '../../semantic/semantic';

/** Where a finger reaches a node. Nowhere, when it has no pixels on the screen. */
export function tapPointOf(capture: Capture, node: RawNode): Point | undefined {
  const semantic = semanticOf(capture).nodes.find(({ raw }) => raw[0] === node.index);
  if (semantic) return semantic.tap;
  const shown = intersect(node.bounds, boundsOf(capture.size));
  return node.visible && areaOf(shown) > 0 ? centreOf(shown) : undefined;
}
