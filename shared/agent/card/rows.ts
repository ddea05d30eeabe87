import { group } from 'd3-array';
import type { Capture } from '../../capture/capture';
import { onSameRow, shareOf } from '../../geometry';
import { layoutOf } from '../../semantic/layout';
import { isListChild } from '../../semantic/outline/items';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { closest, type View } from '../../semantic/view';
import { nameOf } from '../../target/identity';

/** What a person reads as one line of a bill or a list. */
export type Row = SemanticNode[];

/** A list's child that takes more of the screen is a section, and no row. */
const MAX_ROW_SHARE = 0.4;

/** A caption or a currency sign that is a text of its own belongs to the text after it. */
const JOINED = /(:|(?<=^| )\p{Sc}) · /gu;

/** A node's label, with the texts that the label cuts short in full. */
export function wholeNameOf(node: SemanticNode): string {
  return node.label.includes('…') && node.texts?.length ? node.texts.join(', ') : nameOf(node);
}

/** The nodes whose words make up a control's item. They stand around it in the order of the text. */
export function itemOf(node: SemanticNode, nodes: SemanticNode[]): Row {
  const { context } = node;
  if (!context) return [];
  const isMember = (other: SemanticNode | undefined): boolean =>
    other !== undefined &&
    (other.context ? other.context.length > 0 && sharesItem(node, other) : context.includes(nameOf(other)));
  let [first, last] = [nodes.indexOf(node), nodes.indexOf(node)];
  while (isMember(nodes[first - 1])) first--;
  while (isMember(nodes[last + 1])) last++;
  return nodes.slice(first, last + 1);
}

function sharesItem(a: SemanticNode, b: SemanticNode): boolean {
  const holds = ({ context = '', label }: SemanticNode, other: SemanticNode): boolean =>
    other.label === label ? other.context === context : context.includes(nameOf(other));
  return holds(a, b) && holds(b, a);
}

/** Groups nodes into rows: by the child of a list that holds them, else by their item, else by the line they stand on. */
export function rowsOf(capture: Capture, nodes: SemanticNode[]): Row[] {
  const views = new Map(layoutOf(capture).all.map((view) => [view.raw.index, view]));
  const isSmall = (view: View): boolean => shareOf(view.frame, view.box) <= MAX_ROW_SHARE;
  const owners = new Map<SemanticNode, object>();
  const all = semanticOf(capture).nodes;
  for (const node of all) {
    const child = closest(views.get(node.raw[0]!), isListChild);
    if (child && isSmall(child)) owners.set(node, child);
  }
  for (const control of all.filter((node) => node.context && !owners.has(node))) {
    if (owners.has(control)) continue;
    for (const member of itemOf(control, all)) if (!owners.has(member)) owners.set(member, control);
  }
  const lines: SemanticNode[] = [];
  for (const node of nodes.filter((other) => !owners.has(other))) {
    const first = lines.find((other) => onSameRow(other.bounds, node.bounds));
    if (!first) lines.push(node);
    owners.set(node, first ?? node);
  }
  return [...group(nodes, (node) => owners.get(node)).values()];
}

/** A row's words. Buttons such as "Delete" say what can be done to a row and not what it is, so they are left out. */
export function textOfRow(row: Row): string {
  const isAction = ({ role, label }: SemanticNode, at: number): boolean =>
    role === 'button' && at > 0 && !/\p{Nd}/u.test(label);
  const cells = row
    .filter((node, at) => !isAction(node, at))
    .map((node) => (node.role === 'input' ? (node.value ?? '') : `${wholeNameOf(node)}${tickOf(node)}`));
  return cells.filter(Boolean).join(' · ').replace(JOINED, '$1 ');
}

function tickOf({ state }: SemanticNode): string {
  return state.checked === undefined ? '' : state.checked ? ' (on)' : ' (off)';
}
