import type { SemanticNode } from '../../semantic/screen';
import { contextPartsOf, familyOf, nameOf, titleOf } from '../identity';
import type { Selector } from '../selector';
import { MAX_CANDIDATES } from './candidates';
import { holdsAll, idTermsOf, isReworded, itemTermsOf, overlapOf, spellingOf, termsOf } from './wording';

export interface LikelyNodes {
  /** Absent in doubt. */
  found?: SemanticNode;
  /** Best first, with `found` at their head. */
  candidates: SemanticNode[];
}

/**
 * Strictness "likely", from a selector alone: the node that one which no longer fits may mean. With no earlier screen
 * there are no neighbours to go by, so a node is named only for its id or for most of its words. It only proposes.
 */
export function matchSelector(
  { label = '', role, id = '', in: item = [] }: Selector,
  nodes: SemanticNode[],
): LikelyNodes {
  const terms = termsOf(label);
  const wanted = itemTermsOf(item);
  const isInItem = (node: SemanticNode): boolean => {
    const words = itemTermsOf([...contextPartsOf(node), nameOf(node)]).flat();
    return wanted.every((part) => holdsAll(words, part));
  };
  const hasRole = (node: SemanticNode): boolean =>
    role ? familyOf({ role }) === familyOf(node) : familyOf(node) !== 'text';
  const hasId = (node: SemanticNode): boolean => id !== '' && node.resourceId === id;
  const hasName = (node: SemanticNode): boolean =>
    label !== '' && [nameOf(node), titleOf(node)].some((name) => spellingOf(name) === spellingOf(label));
  const tests: ((node: SemanticNode) => boolean)[] = [
    (node) => hasName(node) && hasId(node),
    hasName,
    hasId,
    (node) => isReworded(terms, termsOf(titleOf(node))),
  ];
  const possible = nodes.filter((node) => hasRole(node) && isInItem(node));
  const best = tests.map((test) => possible.filter(test)).find((fitting) => fitting.length > 0) ?? [];

  const scoreOf = (node: SemanticNode): number =>
    overlapOf([...terms, ...idTermsOf(id)], [...termsOf(nameOf(node)), ...idTermsOf(node.resourceId ?? '')]) +
    (wanted.length > 0 && possible.includes(node) ? 0.5 : 0);
  const others = nodes
    .filter((node) => !best.includes(node) && scoreOf(node) > 0)
    .sort((a, b) => scoreOf(b) - scoreOf(a));
  return { found: best.length === 1 ? best[0] : undefined, candidates: [...best, ...others].slice(0, MAX_CANDIDATES) };
}
