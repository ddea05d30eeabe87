import type { Bounds, Point } from '../geometry';
import type { Role, SemanticNode } from '../semantic/screen';

/** Groups of roles. One control may be read as a button in one capture and as a link in the next. */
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

export const familyOf = ({ role }: { role: Role }): string => FAMILIES[role];

/** A resource id without its digits, since web pages number their ids anew at each load. */
export const steadyIdOf = ({ resourceId = '' }: { resourceId?: string }): string => resourceId.replace(/\d+/g, '');

/** The label that the screen gives a node. One that we made up may come from its position, so it does not count. */
export const nameOf = (node: SemanticNode): string => (node.unlabeled ? '' : node.label);

/** A row's title, which stays while its summary changes. */
export const titleOf = (node: SemanticNode): string => node.texts?.[0] ?? nameOf(node);

export const kindOf = (node: SemanticNode): string => `${familyOf(node)}\n${node.resourceId ?? ''}`;

export const identityOf = (node: SemanticNode): string => `${familyOf(node)}\n${nameOf(node)}\n${node.context ?? ''}`;

export const contextPartsOf = (node: SemanticNode): string[] => node.context?.split(', ') ?? [];

/** Whether a box has stayed put. A text that changes length keeps its top, and its left, right or middle. */
export function inSamePlace(before: Bounds, after: Bounds, [dx, dy]: Point = [0, 0]): boolean {
  const [left, right] = [after[0] - before[0] - dx, after[2] - before[2] - dx];
  return after[1] - before[1] === dy && (left === 0 || right === 0 || Math.abs(left + right) <= 2);
}
