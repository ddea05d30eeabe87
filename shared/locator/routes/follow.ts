import type { Capture, RawNode } from '../../capture/capture';
import { ancestorsOf, childrenOf, parentOf } from '../../capture/tree';
import { hasTraits, nodesWith } from './capture-index';
import type { Route, Step } from './route';

/** Around a window's first view the formats differ: a route that goes there would depend on the file. */
function isTopView(capture: Capture, node: RawNode): boolean {
  return node.depth <= (capture.format === 'uiautomator-windows' ? 1 : 0);
}

function along(capture: Capture, node: RawNode, { axis, traits }: Step): RawNode[] {
  const fitting = (nodes: (RawNode | undefined)[]): RawNode[] =>
    nodes.filter((other): other is RawNode => other !== undefined && hasTraits(capture, other, traits));
  switch (axis) {
    case 'descendant':
      return nodesWith(capture, traits, node);
    case 'child':
      return fitting(childrenOf(capture, node));
    case 'parent':
      return fitting([parentOf(capture, node)]);
    case 'ancestor':
      return fitting(ancestorsOf(capture, node));
    case 'next':
      return fitting([capture.nodes[node.last + 1]]).filter((next) => next.parent === node.parent);
  }
}

/** Where the steps lead from some nodes, in document order. Nowhere, if they leave a window on the way. */
export function followFrom(capture: Capture, start: RawNode[], steps: Step[]): RawNode[] {
  let nodes = start;
  for (const step of steps) {
    const mayLeave = step.axis === 'parent' || step.axis === 'next';
    if (mayLeave && nodes.some((node) => isTopView(capture, node))) return [];
    const [first, second] = nodes;
    if (first && !second && step.axis !== 'ancestor') nodes = along(capture, first, step);
    else nodes = [...new Set(nodes.flatMap((node) => along(capture, node, step)))].sort(byIndex);
  }
  return nodes;
}

function byIndex(a: RawNode, b: RawNode): number {
  return a.index - b.index;
}

/** Every node of the capture that a route selects. */
export function follow(capture: Capture, { steps: [first, ...rest], nth }: Route): RawNode[] {
  const nodes = followFrom(capture, nodesWith(capture, first?.traits ?? []), rest);
  return nth === undefined ? nodes : nodes.slice(nth, nth + 1);
}

export function isOnly(nodes: RawNode[], target: RawNode): boolean {
  return nodes.length === 1 && nodes[0] === target;
}
