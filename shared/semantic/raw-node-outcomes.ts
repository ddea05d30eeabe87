import type { Layout } from './layout';
import type { Entry } from './outline/entry';
import type { RawNodeOutcome } from './screen';
import type { View } from './view';
import { cleanText } from './words';

const dropped = (rule: string, why: string): RawNodeOutcome => ({ kind: 'dropped', rule, why });

const WRAPPER = dropped('wrapper', 'It only holds other nodes: it has no words, takes no taps and does not scroll.');
const DECORATION = dropped(
  'decoration',
  'It has no text or description and takes no taps. If it means something, give it a content description.',
);
const GLYPH = dropped('glyph', 'Its text is only an icon-font glyph or blank space, which says nothing to a reader.');
const SECRET = dropped('password', 'Its text is a password, or repeats one.');

function leftoverOutcome({ raw, cover, children }: View): RawNodeOutcome {
  if (cover) return { kind: 'dropped', ...cover };
  const text = raw.text + raw.description;
  if (text !== '') return cleanText(text) === '' ? GLYPH : SECRET;
  return children.length > 0 ? WRAPPER : DECORATION;
}

/** One outcome for each raw node, by its index. */
export function outcomesOf({ unseen, all }: Layout, entries: Entry[]): RawNodeOutcome[] {
  const outcomes = [...unseen];
  for (const { id, view, reason, merged } of entries) {
    outcomes[view.raw.index] = { kind: 'kept', id, rule: reason.rule, why: reason.why };
    for (const part of merged) {
      outcomes[part.view.raw.index] = { kind: 'merged', id, rule: part.reason.rule, why: part.reason.why };
    }
  }
  for (const view of all) outcomes[view.raw.index] ??= leftoverOutcome(view);
  return outcomes as RawNodeOutcome[];
}
