import type { Capture, RawNode } from '../../capture/capture';
import { shortId } from '../../capture/short-names';
import { isWithin } from '../../capture/tree';
import { cleanText, excerpt, shorten } from '../../semantic/words';
import { nodesWith } from './capture-index';
import { marksOf, namesOf, type Mark } from './traits';

/** A node that is easy to find, from which a route sets out. */
export interface Anchor extends Mark {
  node: RawNode;
  /** It is the title of the target's item. */
  isTitle: boolean;
}

/** How far from the target, in document order, anchors are looked for. */
const REACH = 120;
/** A name on more nodes than this is part of every item, and tells none from the next. */
const MOST_NAMESAKES = 4;
const SHOWN_CHARACTERS = 40;

/** The named nodes near a target whose name is rare, least risky first. `context` is the text of the target's item. */
export function anchorsNear(capture: Capture, target: RawNode, context: string): Anchor[] {
  const nearby = capture.nodes.slice(Math.max(0, target.index - REACH), target.index + REACH);
  const anchors = nearby.flatMap((node) => {
    if (namesOf(capture, node).length === 0) return [];
    const rare = namesOf(capture, node).flatMap((name) => {
      const count = nodesWith(capture, name.traits).length;
      return count <= MOST_NAMESAKES ? [{ ...name, risk: name.risk + (count - 1) / 4 }] : [];
    });
    const isPair = ({ traits }: Mark): boolean => traits.length === 2 && traits[1]?.attribute !== 'clickable';
    const marks = rare.length > 0 ? rare : marksOf(capture, node).filter(isPair).filter(isUniqueOn(capture));
    return marks.map((mark) => {
      const words = wordsOf(mark);
      const isTitle = words !== undefined && context !== '' && context.startsWith(cleanText(words).slice(0, 24));
      const anchor = { ...mark, node, isTitle };
      return { ...anchor, risk: mark.risk - favourOf(anchor, target) };
    });
  });
  return anchors.sort((a, b) => a.risk - b.risk);
}

function isUniqueOn(capture: Capture): (mark: Mark) => boolean {
  return (mark) => nodesWith(capture, mark.traits).length === 1;
}

export function wordsOf({ traits }: Mark): string | undefined {
  return traits.find(({ attribute }) => attribute === 'text' || attribute === 'content-desc')?.value;
}

/** An item is known by its title. A badge or an id that only this item happens to have would pass to another. */
function favourOf(anchor: Anchor, target: RawNode): number {
  const { node, isTitle } = anchor;
  const nearness = 1 / (4 + Math.abs(node.index - target.index));
  const isLabel = wordsOf(anchor) !== undefined && isWithin(node, target) && !node.clickable;
  // What a list holds scrolls out of it.
  const isPassing = target.scrollable && isWithin(node, target);
  return nearness + (isPassing ? -8 : (isTitle ? 4 : 0) + (isLabel ? 2.5 : 0));
}

export function nameOf({ traits }: Pick<Mark, 'traits'>): string {
  const trait = traits.findLast(({ attribute }) => attribute === 'text' || attribute === 'content-desc') ?? traits[0];
  const value = trait?.value ?? '';
  return trait?.attribute === 'resource-id'
    ? `#${shorten(cleanText(shortId(value)), SHOWN_CHARACTERS)}`
    : excerpt(cleanText(value), SHOWN_CHARACTERS);
}
