import type { Capture, RawNode } from '../capture/capture';
import { centreOf, onSameRow } from '../geometry';
import { contentOf } from '../semantic/fields';
import { essenceOf, SHORTEST_DISTINCT } from './patterns';

export interface Boxes {
  nodes: RawNode[];
  isWhole: boolean;
}

/** What a box shows, which some toolkits give only as its description. */
export const shownIn = (node: RawNode): string => contentOf(node) || (node.editable ? '' : node.description);

/**
 * The rows of boxes that spell a secret, as a code does with one digit a box, or a card number with four. A keypad or a
 * calendar can spell a secret that is short or counts upwards. Such a one is found only in fields, or on the row of
 * `field`, which it was typed into. The mere start of a secret is found only on that row.
 */
export function boxesSpelling(secret: string, { nodes }: Capture, field?: RawNode): Boxes[] {
  const wanted = essenceOf(secret);
  const isDistinct = wanted.length >= SHORTEST_DISTINCT && !'01234567890'.includes(wanted);
  const pieces = nodes
    .map((node) => ({ node, text: essenceOf(shownIn(node)) }))
    .filter(({ text }) => text !== '' && text.length < wanted.length && wanted.includes(text))
    .sort((a, b) => a.node.bounds[0] - b.node.bounds[0]);
  return pieces.flatMap(({ node: first, text: start }) => {
    if (!wanted.startsWith(start)) return [];
    const isOnRow = ({ bounds }: RawNode): boolean => onSameRow(bounds, first.bounds);
    const row = [first];
    let [spelled, right] = [start, first.bounds[2]];
    for (const { node, text } of pieces) {
      if (!isOnRow(node) || centreOf(node.bounds)[0] < right || !wanted.startsWith(spelled + text)) continue;
      row.push(node);
      [spelled, right] = [spelled + text, node.bounds[2]];
    }
    const isWhole = spelled === wanted;
    const isTyped = field !== undefined && isOnRow(field) && (isWhole || row.length > 1);
    const isSure = isWhole && (isDistinct || row.every((node) => node.editable));
    return isTyped || isSure ? { nodes: row, isWhole } : [];
  });
}
