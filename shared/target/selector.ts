import { z } from 'zod';
import { ROLES, type SemanticNode } from '../semantic/screen';
import { excerpt } from '../semantic/words';
import { contextPartsOf, nameOf } from './identity';

/** Names a control in plain data. A part that is left out fits any control, and an empty one fits those that lack it. */
export const selectorSchema = z
  .strictObject({
    label: z.string(),
    role: z.enum(ROLES),
    /** The resource id, without its package. */
    id: z.string(),
    /** The words of the item that it belongs to, such as a product's name and size. */
    in: z.array(z.string()),
  })
  .partial();

export type Selector = z.infer<typeof selectorSchema>;

export function selectorOf(node: SemanticNode): Selector {
  return { label: nameOf(node), role: node.role, id: node.resourceId ?? '', in: contextPartsOf(node) };
}

/** A selector in a flow. `nth`, from 1, picks among several matches, in the order of the screen. */
export type WrittenSelector = Selector & { nth?: number };

/** Such as `button "Add" in "Oat Milk", "1 l"`. */
export function describeSelector({ label, role, id, in: item, nth }: WrittenSelector): string {
  const parts = [
    role ?? (label ? '' : 'the control'),
    label ? excerpt(label, 80) : '',
    id ? `with the id ${excerpt(id, 80)}` : '',
    item?.length ? `in ${item.map((words) => excerpt(words, 80)).join(', ')}` : '',
    nth ? `(number ${nth})` : '',
  ];
  return parts.filter(Boolean).join(' ');
}
