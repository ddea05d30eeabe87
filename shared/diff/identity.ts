import type { Bounds, Point } from '../geometry';
import type { Role, SemanticNode } from '../semantic/screen';

/** A role can be told differently from one capture to the next, but only within its family. */
const FAMILIES: Record<Role, string> = {
  button: 'tap',
  link: 'tap',
  tab: 'tap',
  switch: 'toggle',
  checkbox: 'toggle',
  radio: 'toggle',
  input: 'input',
  slider: 'slider',
  list: 'list',
  image: 'text',
  text: 'text',
};

export const familyOf = (node: SemanticNode): string => FAMILIES[node.role];

/** A made-up name may come from a position, which is no part of an identity. */
export const nameOf = (node: SemanticNode): string => (node.unlabeled ? '' : node.label);

/** A row's title, which stays while its summary changes. */
export const titleOf = (node: SemanticNode): string => node.texts?.[0] ?? nameOf(node);

export const kindOf = (node: SemanticNode): string => `${familyOf(node)}\n${node.resourceId ?? ''}`;

export const identityOf = (node: SemanticNode): string => `${familyOf(node)}\n${nameOf(node)}\n${node.context ?? ''}`;

export const contextPartsOf = (node: SemanticNode): string[] => node.context?.split(', ') ?? [];

/** A text that changes length keeps its top, and its left, right or middle. */
export function inSamePlace(before: Bounds, after: Bounds, [dx, dy]: Point = [0, 0]): boolean {
  const [left, right] = [after[0] - before[0] - dx, after[2] - before[2] - dx];
  return after[1] - before[1] === dy && (left === 0 || right === 0 || Math.abs(left + right) <= 2);
}
