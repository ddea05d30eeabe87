import { group } from 'd3-array';
import { centreOf, heightOf, onSameRow, shareOf, widthOf } from '../../geometry';
import { closest, isControl, type View } from '../view';
import { isPlain, type Entry } from './entry';
import { Subtrees } from './subtrees';

const COLLECTION = /(RecyclerView|ListView|GridView)$/;
/** With more lines than this it is a section of the page, and no card. */
const MAX_ITEM_ENTRIES = 40;
const MAX_SIBLINGS_COMPARED = 12;

/** The card or row that a control belongs to. */
export interface Item {
  members: Entry[];
  /** Nothing else in the outline holds it together, and it must be told from others like it. */
  needsMark: boolean;
}

const shapeOf = (view: View): string => view.children.map((child) => child.kind).join();

function peersOf(view: View): View[] {
  const isPeer = (other: View): boolean =>
    other !== view &&
    other.kind === view.kind &&
    other.textCount > 0 &&
    Math.abs(widthOf(other.box) - widthOf(view.box)) <= 0.05 * widthOf(view.box);
  return view.parent?.children.slice(0, MAX_SIBLINGS_COMPARED).filter(isPeer) ?? [];
}

function hasLookalike(view: View): boolean {
  return peersOf(view).some((peer) => peer.raw.resourceId === view.raw.resourceId && shapeOf(peer) === shapeOf(view));
}

export function isListChild({ parent }: View): boolean {
  if (!parent) return false;
  // A ScrollView's only child is the whole page.
  return COLLECTION.test(parent.kind) || (parent.role === 'list' && parent.children.length > 1);
}

function twinsByEntry(entries: Entry[]): Map<Entry, Subtrees> {
  const controls = entries.filter(({ view }) => isControl(view));
  const byName = group(
    controls,
    ({ view, role, label }) =>
      `${role} ${label || view.raw.resourceId || `${view.kind} ${widthOf(view.box)}x${heightOf(view.box)}`}`,
  );
  const twins = new Map<Entry, Subtrees>();
  for (const named of byName.values()) {
    const subtrees = named.length > 1 ? new Subtrees(named) : undefined;
    if (subtrees) for (const entry of named) twins.set(entry, subtrees);
  }
  return twins;
}

/** An index of the card or row of each control, which tells one "Add" from the next. Twins share a name. */
export class ItemFinder {
  private readonly all: Subtrees;
  private readonly twins: Map<Entry, Subtrees>;

  constructor(entries: Entry[]) {
    this.all = new Subtrees(entries.filter((entry) => entry.role !== 'list'));
    this.twins = twinsByEntry(entries);
  }

  /** Climbs to the first ancestor that has other words and is one of several of its kind. */
  itemOf(entry: Entry): Item | undefined {
    const twins = this.twins.get(entry);
    const own = this.all.count(entry.view);
    for (let view = entry.view; view.parent; view = view.parent) {
      const count = this.all.count(view);
      if (count > MAX_ITEM_ENTRIES) return undefined;
      const meetsTwin = twins !== undefined && twins.count(view.parent) > twins.count(view);
      if (count === own || view.textCount === entry.view.textCount) {
        if (meetsTwin) return this.flatItemOf(entry, view.parent, twins);
        if (isListChild(view) && entry.view.textCount > 1) return { members: [entry], needsMark: false };
        continue;
      }
      const isUnit = isControl(view) || isListChild(view) || hasLookalike(view);
      if (meetsTwin || (isUnit && shareOf(view.frame, view.box) <= 0.6)) {
        const members = this.all.within(view, count);
        if (!meetsTwin && members.every(({ label }) => label === '' || label === entry.label)) continue;
        const isUnderOneEntry = members[0]?.children.length && this.all.count(members[0].view) === count;
        const hasPeers = peersOf(view).length > 0;
        const isRepeated = twins
          ? hasPeers || isListChild(view)
          : hasPeers && isListChild(view) && members.some(isPlain);
        return { members, needsMark: isRepeated && !isUnderOneEntry };
      }
    }
    return undefined;
  }

  /** Compose and Flutter often leave out the node for a row, so that its parts are siblings of the next row's. */
  private flatItemOf(entry: Entry, parent: View, twins: Subtrees): Item {
    const isOfTwin = (other: Entry): boolean =>
      twins.count(closest(other.view, (view) => view.parent === parent) ?? parent) > 0;
    const before = this.all.beside(entry, parent, -1, isOfTwin, MAX_ITEM_ENTRIES);
    const after = this.all.beside(entry, parent, 1, isOfTwin, MAX_ITEM_ENTRIES);
    const distancePx = (other: Entry): number => Math.abs(centreOf(other.view.box)[1] - centreOf(entry.view.box)[1]);
    const reachPx = (twin = before.stop ?? after.stop): number => (twin ? distancePx(twin) / 2 : Infinity);
    let members: Entry[];
    if ([...before.run, ...after.run].some((other) => onSameRow(other.view.box, entry.view.box)) && reachPx() > 0) {
      members = [
        ...before.run.filter((other) => distancePx(other) <= reachPx(before.stop)),
        entry,
        ...after.run.filter((other) => distancePx(other) < reachPx(after.stop)),
      ];
    } else {
      // In a column or a grid the control ends its item, unless the very first thing is such a control.
      const [first] = this.all.within(parent, 1);
      members = first && this.twins.get(first) === twins ? [entry, ...after.run] : [...before.run, entry];
      // What stands before a run of twins with nothing between them is their heading.
      if (!before.stop && after.stop && after.run.length === 0) members = [entry];
    }
    return { members, needsMark: members.length > 1 };
  }
}
