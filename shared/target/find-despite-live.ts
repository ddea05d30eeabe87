import type { Capture } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { maskFigures } from '../diff/figures';
import { inPlaceOf, isSamePage, keepsChanging, sameButForLive, spotsOf } from '../diff/live';
import { sameBounds } from '../geometry';
import type { SemanticNode, SemanticScreen } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { findAgain } from './find-unchanged';
import { identityOf, kindOf } from './identity';
import { matchNodes } from './match-nodes';

const withoutSurroundings = perCapture((capture): SemanticScreen => {
  const screen = semanticOf(capture);
  return { ...screen, nodes: screen.nodes.map((node) => ({ ...node, surroundings: undefined })) };
});

/**
 * Gives a function that finds a control again on a page where other text may have changed. A control whose own words or
 * item differ is found too, so whoever acts on the result must first compare the two cards.
 */
export function finderDespiteLive(a: Capture, b: Capture): (node: SemanticNode) => SemanticNode | undefined {
  const [before, after] = [semanticOf(a), semanticOf(b)];
  const pairs = isSamePage(a, b) ? matchNodes(before, after) : undefined;
  const isStill = sameButForLive(a, b);
  const isSole = (node: SemanticNode, { nodes }: SemanticScreen): boolean =>
    nodes.filter((other) => maskFigures(identityOf(other)) === maskFigures(identityOf(node))).length === 1;

  return (node) => {
    const unchanged = findAgain(before, node.id, after);
    if (unchanged || !pairs) return unchanged;
    const bare = findAgain(withoutSurroundings(a), node.id, withoutSurroundings(b));
    if (bare) return after.nodes.find(({ id }) => id === bare.id);
    const match = pairs.get(node);
    if (!match) {
      const next = inPlaceOf(node, after.nodes);
      return next && spotsOf(b, next).some((spot) => keepsChanging(spot) && spot.extent !== 'list') ? next : undefined;
    }
    if (kindOf(match) !== kindOf(node)) return undefined;
    // Twins that only their place tells apart are known while nothing but live text has changed.
    const isInList = spotsOf(b, match).some(({ extent }) => extent !== 'text');
    if (identityOf(match) === identityOf(node))
      return isStill && !isInList && sameBounds(node.bounds, match.bounds) ? match : undefined;
    return isStill || (isSole(node, before) && isSole(match, after)) ? match : undefined;
  };
}
