import type { Capture, RawNode } from '../capture/capture';
import { childrenOf, isWebView, subtreeOf } from '../capture/tree';
import { areaOf, type Bounds, heightOf, intersect, onSameRow } from '../geometry';
import { contentOf, hintOf, isPassword } from '../semantic/fields';
import { isField } from '../semantic/own-words';
import { unseenOutcome } from '../semantic/rules/unseen';
import { cleanText } from '../semantic/words';

/** The words of one raw node, and the part of it that shows. */
export interface Piece {
  text: string;
  box: Bounds;
}

/** What a node shows at one moment. */
export interface Frame {
  viewport: Bounds;
  items: Piece[][];
}

/** As `cleanText`, with the line breaks kept. */
function cleanLines(text: string): string {
  return text
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map(cleanText)
    .join('\n')
    .trim();
}

/** A node's whole text. A password is never given. */
export function textOf(raw: RawNode): string {
  if (isPassword(raw)) return '';
  return cleanLines(isField(raw) ? contentOf(raw) : raw.text || raw.description);
}

function wordsOf(raw: RawNode): string {
  const hint = isField(raw) && !isPassword(raw) ? cleanText(hintOf(raw)) : '';
  const words = [hint && `${hint}:`, textOf(raw), raw.checkable && (raw.checked ? '(on)' : '(off)')];
  return words.filter(Boolean).join(' ');
}

/** The nodes that have words and are in sight. A field's children are left out, since they repeat what it holds. */
export function wordedNodes(capture: Capture, root: RawNode): RawNode[] {
  let fieldEnd = -1;
  return subtreeOf(capture, root).filter((raw) => {
    if (raw.index <= fieldEnd) return false;
    if (isField(raw)) fieldEnd = raw.last;
    return !unseenOutcome(raw, capture) && wordsOf(raw) !== '';
  });
}

/** What `root` shows, item by item. A web page has no items, so there each row of text is one. */
export function frameOf(capture: Capture, root: RawNode): Frame {
  const viewport = root.bounds;
  const worded = wordedNodes(capture, root).filter((raw) => areaOf(intersect(raw.bounds, viewport)) > 0);
  const within = (node: RawNode): RawNode[] => worded.filter(({ index }) => node.index <= index && index <= node.last);
  const piecesOf = (nodes: RawNode[]): Piece[] =>
    nodes
      // A container's description often only sums up its children.
      .filter((raw) => !within(raw).some((inner) => inner !== raw && textOf(inner) === textOf(raw)) || raw.checkable)
      .map((raw) => ({ text: wordsOf(raw), box: intersect(raw.bounds, viewport) }));

  const items: Piece[][] = [];
  let row: Piece[] | undefined;
  const addLoose = (piece: Piece): void => {
    if (row && onSameRow(row.at(-1)!.box, piece.box)) row.push(piece);
    else items.push((row = [piece]));
  };
  const visit = (node: RawNode): void => {
    const inside = within(node);
    if (inside.length === 0) return;
    if (node.last === node.index || isWebView(node) || isField(node)) return piecesOf(inside).forEach(addLoose);
    const isSection = node === root || (!node.clickable && heightOf(node.bounds) > heightOf(viewport) / 2);
    if (isSection) {
      if (inside[0] === node) piecesOf([node]).forEach(addLoose);
      return childrenOf(capture, node).forEach(visit);
    }
    items.push(piecesOf(inside));
    row = undefined;
  };
  visit(root);
  return { viewport, items };
}

/** One line for each item. A text keeps its own line breaks. */
export function printItems(items: { text: string }[][]): string {
  return items.map((item) => item.map(({ text }) => text).join(' | ')).join('\n');
}

/** The whole text of a node that does not scroll. */
export function wholeTextOf(capture: Capture, root: RawNode): string {
  return isField(root) ? textOf(root) : printItems(frameOf(capture, root).items);
}
