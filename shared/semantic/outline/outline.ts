import type { Layout } from '../layout';
import type { Role } from '../screen';
import { takeCaptions } from './captions';
import { flatten, type Entry } from './entry';
import { gather } from './gather';
import { labelOf } from './names';

/** Moves the top bar to the start. Compose and floating toolbars report it after the page. */
function topBarFirst(outline: Entry[]): Entry[] {
  const first = flatten(outline, 8).find((entry) => entry.children.length === 0 && entry.phrases.length > 0);
  const isAbove = (entry: Entry): boolean => first !== undefined && entry.view.box[3] <= first.view.box[1];
  return [...outline.filter(isAbove), ...outline.filter((entry) => !isAbove(entry))];
}

function nameEntries(outline: Entry[]): void {
  const counts = new Map<Role, number>();
  for (const entry of flatten(outline)) {
    const count = (counts.get(entry.role) ?? 0) + 1;
    counts.set(entry.role, count);
    entry.id = `${entry.role}_${count}`;
    entry.label = labelOf(entry);
  }
}

export function buildOutline(layout: Layout): Entry[] {
  const outline = topBarFirst(takeCaptions(gather(layout)));
  nameEntries(outline);
  return outline;
}
