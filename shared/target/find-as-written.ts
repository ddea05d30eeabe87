// Strictness "as written": finding the control that a person has named in a flow.
import { searchable } from '../semantic/find-text';
import type { SemanticNode } from '../semantic/screen';
import { says } from '../semantic/words';
import { contextPartsOf, familyOf, nameOf, steadyIdOf } from './identity';
import type { WrittenSelector } from './selector';

type Test = (node: SemanticNode) => boolean;

const isSame = (text: string, wanted: string): boolean => searchable(text) === searchable(wanted);

/** Whether a text has these whole words and numbers, in any case: "₹29 each" has "₹29", and not "₹2". */
export const hasWords = (text: string, wanted: string): boolean => says(searchable(text), searchable(wanted));

export const ownTextsOf = (node: SemanticNode): string[] => [nameOf(node), ...(node.texts ?? [])];

/** The words of a node's item. A row is its own item, and a button outside any has the text around it. */
function itemTextsOf(node: SemanticNode): string[] {
  return [...contextPartsOf(node), node.context ?? '', ...ownTextsOf(node), ...(node.surroundings ?? [])];
}

/** The nodes that pass the first of these tests that any of them passes. */
function best(nodes: SemanticNode[], ...tests: Test[]): SemanticNode[] {
  const test = tests.find((candidate) => nodes.some(candidate));
  return test ? nodes.filter(test) : [];
}

const any: Test = () => true;
const isControl: Test = ({ role }) => role !== 'text' && role !== 'image' && role !== 'list';

/** Narrows nodes down to those in the item that has all these words. "Milk" means the item Milk before Oat Milk. */
export function withinItem(nodes: SemanticNode[], item: string[]): SemanticNode[] {
  if (item.length === 0) return nodes.filter(({ context }) => !context);
  const has = (node: SemanticNode, words: string, test: typeof isSame): boolean =>
    itemTextsOf(node).some((text) => test(text, words));
  const fitting = nodes.filter((node) => item.every((words) => has(node, words, hasWords)));
  const wholeParts = (node: SemanticNode): number => item.filter((words) => has(node, words, isSame)).length;
  const most = Math.max(...fitting.map(wholeParts));
  return fitting.filter((node) => wholeParts(node) === most);
}

/**
 * The nodes that a selector means, wherever they stand: one where it is clear, and several where it is ambiguous. A whole
 * label is matched before whole words of one, and a control before plain text of the same name.
 */
export function findAsWritten(selector: WrittenSelector, nodes: SemanticNode[]): SemanticNode[] {
  const { label, role, id, in: item, nth } = selector;
  let found = nodes;
  if (role !== undefined) found = found.filter((node) => familyOf(node) === familyOf({ role }));
  if (id !== undefined) {
    const resourceId = id.replace(/^.*:id\//, '');
    found = best(
      found,
      (node) => (node.resourceId ?? '') === resourceId,
      (node) => steadyIdOf(node) === steadyIdOf({ resourceId }) && /\d{3}/.test(resourceId),
    );
  }
  if (label === '') found = found.filter((node) => nameOf(node) === '');
  else if (label !== undefined) found = found.filter((node) => ownTextsOf(node).some((text) => hasWords(text, label)));
  if (item) found = withinItem(found, item);
  if (label) found = best(found, (node) => isWholeLabel(node, label), any);
  if (role !== undefined) found = best(found, (node) => node.role === role, any);
  found = best(found, isControl, any);
  if (nth !== undefined) return found.slice(nth - 1, nth);
  return label ? best(found, (node) => nameOf(node) === label, any) : found;
}

/** A row's label joins its texts, and each of those is a whole label too. */
export function isWholeLabel(node: SemanticNode, label: string): boolean {
  return ownTextsOf(node).some((text) => isSame(text, label));
}
