import type { Campus } from './apps/browser/campus';
import type { Note } from './apps/notes';
import type { Handset } from './handset';

/** What can be put into the apps of a running phone. */
export interface Contents {
  /** They go above the notes that are there. */
  notes?: Note[];
  /** Each list replaces that of its page. */
  campus?: Partial<Campus>;
}

export function addContents({ apps: { states }, system }: Handset, { notes = [], campus }: Contents): void {
  states.notes.notes.unshift(...structuredClone(notes));
  Object.assign(states.browser.campus, structuredClone(campus));
  system.display.changed.emit();
}
