import type { Capture, RawNode } from '../../capture/capture';
import { areaOf, centreOf, intersect, type Point } from '../../geometry';
import { displayOf } from '../../semantic/rules/unseen';
import { semanticOf } from '../../semantic/semantic';

/** Where a finger reaches a node. Nowhere, when it has no pixels on the screen. */
export function tapPointOf(capture: Capture, node: RawNode): Point | undefined {
  const semantic = semanticOf(capture).nodes.find(({ raw }) => raw[0] === node.index);
  if (semantic) return semantic.tap;
  const shown = intersect(node.bounds, displayOf(capture));
  return node.visible && areaOf(shown) > 0 ? centreOf(shown) : undefined;
}
