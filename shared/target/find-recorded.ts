import type { SemanticNode, SemanticScreen } from '../semantic/screen';
import { findExactly } from './find-exactly';
import { findAgain } from './find-unchanged';
import { familyOf, nameOf, steadyIdOf } from './identity';
import { selectorOf } from './selector';

const wordingOf = ({ nodes }: SemanticScreen): string => nodes.map(nameOf).join('\n');

/**
 * Finds a recorded target on today's screen, which may be of another size: first unchanged, and else as written, where
 * its place counts for nothing. `recorded` is absent where the recording left its screen out.
 */
export function findRecorded(
  node: SemanticNode,
  recorded: SemanticScreen | undefined,
  now: SemanticScreen,
): SemanticNode | undefined {
  const unchanged = recorded && findAgain(recorded, node.id, now);
  if (unchanged) return unchanged;
  // The "Delete" of a dialog is not the "Delete" that opened it, nor that of another question.
  if (recorded && (recorded.app !== now.app || recorded.dialog || now.dialog)) return undefined;
  const selector = selectorOf(node);
  // A field's label may be its hint, which goes once it is typed in, so its resource id says more. So does a list's.
  if ((node.role === 'input' || node.role === 'list') && steadyIdOf(node)) delete selector.label;
  const [was, is] = [findExactly(selector, recorded?.nodes ?? [node]), findExactly(selector, now.nodes)];
  const isSamePage = recorded !== undefined && wordingOf(recorded) === wordingOf(now);
  if (isSamePage && was.length === is.length) return is[was.findIndex(({ id }) => id === node.id)];
  // What "Pay" or "Delete" does is written around it, so where that has changed it is another button.
  const isAmongItsWords = node.surroundings === undefined || is[0]?.surroundings?.join() === node.surroundings.join();
  const hasName = !node.unlabeled || node.resourceId !== undefined || familyOf(node) === 'list';
  return was.length === 1 && is.length === 1 && hasName && isAmongItsWords ? is[0] : undefined;
}
