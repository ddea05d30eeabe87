import type { SemanticId, SemanticNode, SemanticScreen } from '../semantic/screen';
import { findAgain } from './find-unchanged';
import { matchNodes } from './match-nodes';

/** Strictness "likely": the same control on a later screen, even if its words have changed. Never act on it. */
export function findLikely(before: SemanticScreen, id: SemanticId, after: SemanticScreen): SemanticNode | undefined {
  const node = before.nodes.find((candidate) => candidate.id === id);
  if (!node || before.app !== after.app) return undefined;
  return findAgain(before, id, after) ?? matchNodes(before, after).get(node);
}
