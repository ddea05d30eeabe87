import type { SemanticNode } from '../semantic/screen';
import { familyOf, nameOf, steadyIdOf } from './identity';
import type { Selector } from './selector';

/** The nodes that fit every part of a selector letter for letter, as one that was made from a node does. */
export function findExactly(selector: Selector, nodes: SemanticNode[]): SemanticNode[] {
  const { label, role, id, in: item } = selector;
  return nodes.filter(
    (node) =>
      (label === undefined || label === nameOf(node)) &&
      (role === undefined || familyOf({ role }) === familyOf(node)) &&
      (id === undefined || steadyIdOf({ resourceId: id }) === steadyIdOf(node)) &&
      (item === undefined || item.join(', ') === (node.context ?? '')),
  );
}
