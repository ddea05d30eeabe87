import type { Phrase } from '../phrases';
import type { NodeState, Role, SemanticId } from '../screen';
import type { Aim } from '../stacking/aim';
import type { Reason, View } from '../view';

/** A semantic node while it is being built, as part of the outline that the text prints. */
export interface Entry {
  view: View;
  reason: Reason;
  role: Role;
  phrases: Phrase[];
  /** Its phrases as one string, set once they are all gathered. */
  label: string;
  state: NodeState;
  aim: Aim;
  merged: { view: View; reason: Reason }[];
  children: Entry[];
  /** Entries that share one are printed together, under one dash. */
  item?: object;
  /** Plain texts that share one are printed on one line. */
  line?: object;
  context?: string;
  surroundings?: string[];
  id: SemanticId;
}

export function isPlain(entry: Entry): boolean {
  return entry.view.role === undefined;
}

export function isText(entry: Entry | undefined): entry is Entry & { view: { role: undefined } } {
  return !!entry && isPlain(entry) && entry.phrases.length > 0;
}

/** A control with no words in it, which a text nearby may name. */
export function isNameless(entry: Entry): boolean {
  return !isPlain(entry) && entry.phrases.length === 0 && entry.children.length === 0;
}

/** Moves an entry's raw nodes into another. The caller decides about its words, and removes it from the outline. */
export function absorb(into: Entry, entry: Entry, reason: Reason): void {
  into.merged.push({ view: entry.view, reason });
  for (const part of entry.merged) into.merged.push(part);
}

/** The entries of an outline in reading order, or the first few. */
export function flatten(entries: Entry[], limit = Infinity, found: Entry[] = []): Entry[] {
  for (const entry of entries) {
    if (found.length >= limit) break;
    found.push(entry);
    flatten(entry.children, limit, found);
  }
  return found;
}
