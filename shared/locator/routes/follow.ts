import type { Capture, RawNode } from '../../capture/capture';
import { childrenOf, isWithin, parentOf } from '../../capture/tree';
import { hasTraits, nodesWith } from './capture-index';
import type { Route, Step, Trait } from './route';

/** Around a window's first view the formats differ: a route that goes there would depend on the file. */
function isTopView(capture: Capture, node: RawNode): boolean {
  return node.depth <= (capture.format === 'uiautomator-windows' ? 1 : 0);
}

const byIndex = (a: RawNode, b: RawNode): number => a.index - b.index;

/** Each ancestor is passed once, however many of the nodes it holds. */
function ancestorsWith(capture: Capture, nodes: RawNode[], traits: Trait[]): RawNode[] {
  const having = nodesWith(capture, traits);
  const deepest = nodes.reduce((depth, node) => Math.max(depth, node.depth), 0);
  if (having.length * nodes.length <= deepest)
    return having.filter((above) => nodes.some((node) => node !== above && isWithin(node, above)));
  const passed = new Set<RawNode>();
  for (const node of nodes)
    for (let above = parentOf(capture, node); above && !passed.has(above); above = parentOf(capture, above))
      passed.add(above);
  return [...passed].filter((above) => hasTraits(capture, above, traits)).sort(byIndex);
}

/** Each subtree is searched once, however many of the nodes lie inside each other. */
function descendantsWith(capture: Capture, nodes: RawNode[], traits: Trait[]): RawNode[] {
  let end = -1;
  const outermost = nodes.filter(({ index, last }) => index > end && (end = last) >= 0);
  if (outermost.length === 1) return nodesWith(capture, traits, outermost[0]);
  return outermost.flatMap((node) => nodesWith(capture, traits, node));
}

function along(capture: Capture, nodes: RawNode[], { axis, traits }: Step): RawNode[] {
  const near = (of: (node: RawNode) => RawNode[]): RawNode[] => {
    const reached = nodes.length === 1 ? of(nodes[0]!) : [...new Set(nodes.flatMap(of))].sort(byIndex);
    return traits.length === 0 ? reached : reached.filter((node) => hasTraits(capture, node, traits));
  };
  switch (axis) {
    case 'descendant':
      return descendantsWith(capture, nodes, traits);
    case 'ancestor':
      return ancestorsWith(capture, nodes, traits);
    case 'child':
      return near((node) => childrenOf(capture, node));
    case 'parent':
      return near(({ parent }) => capture.nodes.slice(Math.max(0, parent), parent + 1));
    case 'next':
      return near(({ last, parent }) =>
        capture.nodes.slice(last + 1, last + 2).filter((next) => next.parent === parent),
      );
  }
}

/** Where the steps lead from some nodes, both in document order. Nowhere, if they leave a window on the way. */
export function followFrom(capture: Capture, start: RawNode[], steps: Step[]): RawNode[] {
  let nodes = start;
  for (const step of steps) {
    const mayLeave = step.axis === 'parent' || step.axis === 'next';
    if (mayLeave && nodes.some((node) => isTopView(capture, node))) return [];
    nodes = along(capture, nodes, step);
  }
  return nodes;
}

/** Every node of the capture that a route selects. */
export function follow(capture: Capture, { steps: [first, ...rest], nth }: Route): RawNode[] {
  const nodes = followFrom(capture, nodesWith(capture, first?.traits ?? []), rest);
  return nth === undefined ? nodes : nodes.slice(nth, nth + 1);
}

export function isOnly(nodes: RawNode[], target: RawNode): boolean {
  return nodes.length === 1 && nodes[0] === target;
}
