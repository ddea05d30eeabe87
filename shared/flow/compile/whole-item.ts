import type { Capture } from '../../capture/capture';
import { containsPoint, heightOf } from '../../geometry';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { contextPartsOf, identityOf, kindOf } from '../../target/identity';

export interface Sighting {
  node: SemanticNode;
  capture: Capture;
}

const wordsOf = (node: SemanticNode): string[] => [
  ...(node.unlabeled ? [] : (node.texts ?? [node.label])),
  ...contextPartsOf(node),
];

/**
 * A control where most of its item's words show. The edge of a list may have cut off its title when it was touched, and
 * `nearby` are screens of the same page, scrolled to other places.
 */
export function fullestSighting(node: SemanticNode, capture: Capture, nearby: Capture[]): Sighting {
  const { nodes } = semanticOf(capture);
  const list = nodes.findLast(
    (it) => it !== node && it.actions.includes('scroll') && containsPoint(it.bounds, node.tap),
  );
  const rows = nodes.filter((it) => list && it !== list && !it.unlabeled && containsPoint(list.bounds, it.tap));
  let best: Sighting = { node, capture };
  for (const other of nearby) {
    const there = semanticOf(other).nodes;
    const offset = scrollBetween(rows, there);
    const same = there.findLast(
      (it) => offset && kindOf(it) === kindOf(node) && containsPoint(it.bounds, [node.tap[0], node.tap[1] + offset]),
    );
    const isFuller = same && wordsOf(same).length > wordsOf(best.node).length;
    if (isFuller && wordsOf(node).every((words) => wordsOf(same).includes(words)))
      best = { node: same, capture: other };
  }
  return best;
}

/** How far down the rows lie on another screen, told by one that is whole on both. */
function scrollBetween(rows: SemanticNode[], there: SemanticNode[]): number | undefined {
  const alike = (row: SemanticNode, nodes: SemanticNode[]): SemanticNode[] =>
    nodes.filter((it) => identityOf(it) === identityOf(row));
  for (const row of rows) {
    const [twin, third] = alike(row, there);
    if (twin && !third && alike(row, rows).length === 1 && heightOf(twin.bounds) === heightOf(row.bounds))
      return twin.bounds[1] - row.bounds[1];
  }
  return undefined;
}
