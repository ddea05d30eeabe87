// The item that a check is kept to, such as "the Oat Milk row".
import { group } from 'd3-array';
import { type Row, rowsOf } from '../../agent/card/rows';
import type { Capture } from '../../capture/capture';
import { hasAmount } from '../../diff/figures';
import { isWithin } from '../../diff/live';
import { onSameRow } from '../../geometry';
import { searchable } from '../../semantic/find-text';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { hasWords, ownTextsOf } from '../../target/find-as-written';

/** With more nodes than this, what holds a caption is a section of the page. */
const MOST_IN_A_GROUP = 6;

export const textsOf = (nodes: SemanticNode[]): string[] =>
  nodes.flatMap((node) => [...ownTextsOf(node), node.value ?? '']).filter(Boolean);

/** The items that have all these words. "Milk" means the item Milk before Oat Milk. */
export function itemsWith(words: string[], capture: Capture): Row[] {
  const nodes = semanticOf(capture).nodes.filter(({ role }) => role !== 'list');
  const hasAll = (row: Row): boolean => words.every((one) => textsOf(row).some((text) => hasWords(text, one)));
  const wholeParts = (row: Row): number =>
    words.filter((one) => textsOf(row).some((text) => searchable(text) === searchable(one))).length;
  const rows = rowsOf(capture, nodes)
    .filter(hasAll)
    .flatMap((row) => (isBill(row) && linesOf(row).some(hasAll) ? linesOf(row).filter(hasAll) : [row]));
  const most = Math.max(...rows.map(wholeParts));
  return rows.filter((row) => wholeParts(row) === most).map((row) => withValue(row, nodes, capture));
}

function linesOf(row: Row): Row[] {
  return [...group(row, (node) => row.find((other) => onSameRow(other.bounds, node.bounds)) ?? node).values()];
}

/** Whether a card has several lines of a caption and an amount. Each is an item, or a subtotal would pass for the total. */
function isBill(row: Row): boolean {
  const isEntry = (line: Row): boolean =>
    line.length > 1 && !hasAmount(line[0]!.label) && hasAmount(line.at(-1)!.label);
  return linesOf(row).filter(isEntry).length > 1;
}

/** A caption that is alone on its line belongs with what is grouped with it, as "Balance" does with the amount under it. */
function withValue(row: Row, nodes: SemanticNode[], capture: Capture): Row {
  if (new Set(textsOf(row)).size > 1) return row;
  for (let raw = capture.nodes[row[0]!.raw[0]!]; raw; raw = capture.nodes[raw.parent]) {
    const { index } = raw;
    const members = nodes.filter((node) => isWithin(capture, index, node));
    if (members.length > row.length) return members.length <= MOST_IN_A_GROUP ? members : row;
  }
  return row;
}
