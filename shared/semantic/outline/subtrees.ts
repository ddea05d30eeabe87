import { encloses, type View } from '../view';
import type { Entry } from './entry';

/** An index that finds the entries inside a view by binary search, since a subtree is a range of raw indexes. */
export class Subtrees {
  private readonly entries: Entry[];
  private readonly indexes: number[];

  constructor(entries: Entry[]) {
    this.entries = entries.toSorted((a, b) => a.view.raw.index - b.view.raw.index);
    this.indexes = this.entries.map((entry) => entry.view.raw.index);
  }

  count({ raw }: View): number {
    return this.firstFrom(raw.last + 1) - this.firstFrom(raw.index);
  }

  within(view: View, limit: number): Entry[] {
    const start = this.firstFrom(view.raw.index);
    return this.entries.slice(start, start + Math.min(limit, this.count(view)));
  }

  /** The entries on one side of another within a view, in document order, up to the first that `stops`. */
  beside(from: Entry, view: View, step: 1 | -1, stops: (entry: Entry) => boolean, limit: number): Beside {
    const run: Entry[] = [];
    let at = step > 0 ? this.firstFrom(from.view.raw.last + 1) : this.firstFrom(from.view.raw.index) - 1;
    let stop: Entry | undefined;
    for (; run.length < limit && !stop; at += step) {
      const entry = this.entries[at];
      if (!entry || !encloses(view, entry.view)) break;
      if (stops(entry)) stop = entry;
      else run.push(entry);
    }
    return { run: step > 0 ? run : run.reverse(), stop };
  }

  private firstFrom(index: number): number {
    let low = 0;
    let high = this.indexes.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.indexes[middle] ?? index) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

interface Beside {
  run: Entry[];
  stop: Entry | undefined;
}
