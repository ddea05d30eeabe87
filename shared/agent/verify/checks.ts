import { z } from 'zod';
import type { SemanticNode } from '../../semantic/screen';
import { excerpt } from '../../semantic/words';

export const MAX_CHECK_CHARS = 500;
const MAX_VALUE_CHARS = 4000;
const words = z.string().trim().min(1).max(MAX_CHECK_CHARS);

/** What a step should bring about, or what shows that a goal is met. Code evaluates these; see `evaluate.ts`. */
export const checkSchema = z.union([
  z.strictObject({ appears: words }),
  z.strictObject({ gone: words }),
  z.strictObject({ control: words, checked: z.boolean() }),
  z.strictObject({ control: words, selected: z.boolean() }),
  z.strictObject({ control: words, enabled: z.boolean() }),
  z.strictObject({ control: words, value: z.union([z.string().max(MAX_VALUE_CHARS), z.number()]) }),
  z.strictObject({ app: words }),
  z.strictObject({ media: z.enum(['playing', 'paused']) }),
  /** `screen`, or the id or label of the node whose pixels should change. */
  z.strictObject({ pixels: words }),
  /** A yes-or-no question about the picture. */
  z.strictObject({ visual: words }),
]);

export type Check = z.infer<typeof checkSchema>;

/** What a node shows, as a check: its state where it has one, and else its text. None for a node with neither. */
export function checksOf({ id, label, unlabeled, value, state, texts }: SemanticNode): Check[] {
  if (state.checked !== undefined) return [{ control: id, checked: state.checked }];
  if (value !== undefined && value.length <= MAX_VALUE_CHARS) return [{ control: id, value }];
  const text = (value ?? texts?.at(-1) ?? (unlabeled ? '' : label)).trim();
  return text ? [{ appears: text.slice(0, MAX_CHECK_CHARS) }] : [];
}

export function isVisual(check: Check): boolean {
  return 'pixels' in check || 'visual' in check;
}

export function describeCheck(check: Check): string {
  if ('appears' in check) return `${excerpt(check.appears)} shows`;
  if ('gone' in check) return `${excerpt(check.gone)} is gone`;
  if ('app' in check) return `${check.app} is in front`;
  if ('media' in check) return `media is ${check.media}`;
  if ('pixels' in check) return `the picture${check.pixels === 'screen' ? '' : ` of ${excerpt(check.pixels)}`} changes`;
  if ('visual' in check) return `yes to ${excerpt(check.visual)}`;
  const control = excerpt(check.control);
  if ('checked' in check) return `${control} is ${check.checked ? 'on' : 'off'}`;
  if ('selected' in check) return `${control} is ${check.selected ? '' : 'not '}selected`;
  if ('enabled' in check) return `${control} is ${check.enabled ? 'enabled' : 'disabled'}`;
  return `${control} holds ${excerpt(String(check.value))}`;
}

/** A switch often shares its label with a heading or a row, so only nodes that have the state in question count. */
export function appliesTo(check: Check, { role, state }: SemanticNode): boolean {
  if ('checked' in check) return state.checked !== undefined;
  return 'value' in check ? role === 'input' || role === 'slider' : role !== 'text';
}
