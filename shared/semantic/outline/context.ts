import { closest, isControl } from '../view';
import { flatten, isPlain, type Entry } from './entry';
import { isListChild, ItemFinder, type Item } from './items';
import { Subtrees } from './subtrees';

/** From the start of the section, which says what it is about, and as many from just before the control. */
const SURROUNDING_TEXTS = 4;
const MAX_TEXTS_ON_A_LINE = 6;

function surroundingsOf(entry: Entry, texts: Subtrees, dialog: boolean): string[] | undefined {
  if (entry.role !== 'button' && entry.role !== 'link') return undefined;
  for (let view = entry.view.parent; view; view = view.parent) {
    const first = texts.within(view, SURROUNDING_TEXTS);
    // Three controls with no text among them are a bar or a menu, the same whatever the page shows.
    // In a dialog they are the answers to its question.
    if (first.length === 0 && view.controls >= 3 && !dialog) break;
    if (first.length === 0) continue;
    const { run } = texts.beside(entry, view, -1, () => false, SURROUNDING_TEXTS);
    return [...new Set([...first, ...run].map((text) => text.label))];
  }
  return undefined;
}

/** Marks the members of each item. Where items nest, the outer one wins. A member's children are already indented under it. */
function mark(items: Item[]): void {
  for (const item of items.sort((a, b) => a.members.length - b.members.length)) {
    const nested = new Set(item.members.flatMap((member) => member.children));
    for (const member of item.members) member.item = nested.has(member) ? undefined : item;
  }
}

/** A row or column of a list that is only a few texts reads as one line. */
function joinPlainItems(texts: Entry[]): void {
  for (const text of texts) {
    const item = closest(
      text.view,
      (view) => view.controls > 0 || view.textCount > MAX_TEXTS_ON_A_LINE || isListChild(view),
    );
    if (item && item.controls === 0 && item.textCount <= MAX_TEXTS_ON_A_LINE) text.line = item;
  }
}

/** Gives each control its `context` or `surroundings`, and marks the entries that are printed together. */
export function addContext(outline: Entry[], dialog: boolean): void {
  const entries = flatten(outline);
  const plain = entries.filter((entry) => isPlain(entry) && entry.label !== '');
  const finder = new ItemFinder(entries);
  const texts = new Subtrees(plain);
  const marked: Item[] = [];
  for (const entry of entries.filter(({ view, role }) => isControl(view) && role !== 'list')) {
    const item = finder.itemOf(entry);
    if (!item) entry.surroundings = surroundingsOf(entry, texts, dialog);
    const labels = item?.members.map((member) => member.label).filter((label) => label && label !== entry.label);
    if (!item || !labels?.length) continue;
    entry.context = [...new Set(labels)].join(', ');
    if (item.needsMark) marked.push(item);
  }
  mark(marked);
  joinPlainItems(plain);
}
