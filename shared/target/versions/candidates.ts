import { centreOf, distanceBetween, heightOf } from '../../geometry';
import type { Control } from './controls';
import { likenessOf } from './looks';
import type { Pairing } from './pairing';
import { itemsAgree, overlapOf } from './wording';

export const MAX_CANDIDATES = 5;
/** Role and class together fall short of this, so a candidate also has words, an id, a look or a place in its favour. */
const LEAST_SCORE = 1.5;

/** The unpaired controls that an unpaired one may have become, best first. */
export function rankCandidates(pairing: Pairing, was: Control, isSamePage: boolean): Control[] {
  const expected = pairing.expectedBox(was);
  const gapOf = pairing.gaps();
  // A short menu with one new name has too little left to be known as the same page.
  const placeCounts = isSamePage || (pairing.pairs.size > 0 && pairing.before.length === pairing.after.length);
  const scoreOf = (now: Control): number => {
    const distance = distanceBetween(centreOf(expected), centreOf(now.node.bounds)) / (heightOf(expected) || 1);
    const place = 1 / (1 + distance) + (gapOf(was) === gapOf(now) ? 0.6 : 0);
    return (
      2.5 * overlapOf(was.terms, now.terms) +
      1.5 * overlapOf([...was.terms, ...was.idTerms], [...now.terms, ...now.idTerms]) +
      (was.id !== '' && was.id === now.id ? 1 : 0) +
      3 * Math.max(0, (likenessOf(was.look, now.look) ?? 0) - 0.6) +
      (was.family === now.family ? 0.8 : 0) +
      (was.className === now.className ? 0.3 : 0) +
      (itemsAgree(was.item, now.item) ? 0 : overlapOf(was.item.flat(), now.item.flat()) - 1) +
      (placeCounts ? place : 0)
    );
  };
  return pairing.freeAfter
    .map((now) => ({ now, score: scoreOf(now) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES)
    .map(({ now }) => now);
}
