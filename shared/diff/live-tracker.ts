import type { Capture } from '../capture/capture';
import type { LiveKind, LiveSpot } from '../capture/live-spot';
import { layoutOf } from '../semantic/layout';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { nameOf } from '../target/identity';
import { diffScreens } from './diff';
import { kindsChanged } from './figures';
import { carrySpots, collectionOf, inPlaceOf, isSamePage, keepsChanging } from './live';
import { frameOf } from './same-screen';

type Found = Pick<LiveSpot, 'raw' | 'extent' | 'kinds'>;

interface Tracked extends LiveSpot {
  changedAtMs: number;
  /** What differed at that change. */
  lastKinds: LiveKind[];
  /** How long it may stand still before it is forgotten. */
  patienceMs: number;
}

/** What changes this soon after an input is that input's animation. */
const ANIMATION_MS = 1000;
/** A single change this soon after an input may be a server's answer to it. */
const LATE_ANSWER_MS = 10_000;
const PATIENCE_MS = { afterOneChange: 20_000, least: 6000, most: 120_000 };

/** Learns, from the reads of one phone, which text changes by itself: between two reads with no input between them. */
export class LiveTracker {
  private last?: { capture: Capture; atMs: number };
  private spots: Tracked[] = [];
  private inputAtMs = -Infinity;

  noteInput(atMs: number): void {
    this.inputAtMs = atMs;
  }

  /** Takes in the next read, and gives its live spots. */
  see(capture: Capture, atMs: number): LiveSpot[] {
    const { last, inputAtMs } = this;
    this.last = { capture, atMs };
    if (!last) return [];
    const spots = carrySpots(this.spots, last.capture, capture);
    const isUntouched = last.atMs > inputAtMs && atMs - inputAtMs > ANIMATION_MS;
    const changes = isUntouched || spots.length > 0 ? changesBetween(last.capture, capture) : [];
    for (const found of changes) {
      const at = spots.findIndex(({ raw, extent }) => raw === found.raw && extent === found.extent);
      const known = spots[at];
      if (isUntouched) spots[known ? at : spots.length] = this.counted(found, known, atMs);
      else if (known && keepsChanging(known)) known.changedAtMs = atMs;
    }
    this.spots = spots.filter(({ changedAtMs, patienceMs }) => atMs - changedAtMs <= patienceMs);
    return this.spots.map(({ raw, extent, kinds, changes, mayBeEffect }) => ({
      raw,
      extent,
      kinds,
      changes,
      mayBeEffect,
    }));
  }

  /** Whether a text has changed once since that time, so that a little more watching may tell if it is live. */
  hasDoubtSince(sinceMs: number): boolean {
    const isRecent = ({ changedAtMs }: Tracked): boolean => changedAtMs > Math.max(sinceMs, this.inputAtMs);
    return this.spots.some((spot) => spot.extent !== 'list' && !keepsChanging(spot) && isRecent(spot));
  }

  private counted(found: Found, known: Tracked | undefined, atMs: number): Tracked {
    const mayBeEffect = atMs - this.inputAtMs < LATE_ANSWER_MS && known?.mayBeEffect !== false;
    if (!known || (!keepsChanging(known) && known.changedAtMs <= this.inputAtMs))
      return {
        ...found,
        lastKinds: found.kinds,
        changes: 1,
        mayBeEffect,
        changedAtMs: atMs,
        patienceMs: PATIENCE_MS.afterOneChange,
      };
    // Only what changes again is live: one new time beside a live price is not.
    const again = found.kinds.filter((kind) => known.kinds.includes(kind));
    if (again.length === 0 && !keepsChanging(known)) return this.counted(found, undefined, atMs);
    const patienceMs = Math.min(Math.max(3 * (atMs - known.changedAtMs), PATIENCE_MS.least), PATIENCE_MS.most);
    const kinds = keepsChanging(known)
      ? [...new Set([...known.kinds, ...found.kinds.filter((kind) => known.lastKinds.includes(kind))])]
      : again;
    return { ...known, kinds, lastKinds: found.kinds, changes: known.changes + 1, changedAtMs: atMs, patienceMs };
  }
}

/** Where the text of one page differs between two reads, as places on the later one. */
function changesBetween(a: Capture, b: Capture): Found[] {
  const [before, after] = [semanticOf(a), semanticOf(b)];
  if (before.text === after.text || frameOf(a) !== frameOf(b) || !isSamePage(a, b)) return [];
  const { added, changed } = diffScreens(before, after);
  const found = new Map<number, Found>();
  const unplaced: SemanticNode[] = [];
  const noteText = (old: SemanticNode, now: SemanticNode): void => {
    const kinds = kindsChanged(nameOf(old), nameOf(now));
    if (now.role === 'input' || kinds.length === 0) return;
    if (kinds.includes('words') && collectionOf(b, now)) unplaced.push(now);
    else found.set(now.raw[0]!, { raw: now.raw[0]!, extent: 'text', kinds });
  };
  for (const change of changed) noteText(change.before, change.after);
  for (const node of added) {
    const old = inPlaceOf(node, before.nodes);
    if (old) noteText(old, node);
    else unplaced.push(node);
  }
  for (const node of unplaced) {
    const region = regionOf(b, node, added.length > 0 || unplaced.length > 1);
    found.set(region.raw, { ...region, kinds: ['words'] });
  }
  return [...found.values()];
}

/** What new words belong to: a pager, a list whose rows come and go, a box that holds only text, or just their node. */
function regionOf(capture: Capture, node: SemanticNode, haveRowsChanged: boolean): Omit<Found, 'kinds'> {
  const raw = node.raw[0]!;
  const collection = collectionOf(capture, node);
  const isPager = [collection, capture.nodes[collection?.parent ?? -1]].some((one) => one?.className.includes('Pager'));
  if (collection && (isPager || haveRowsChanged)) return { raw: collection.index, extent: isPager ? 'pager' : 'list' };
  const parent = collection ? undefined : layoutOf(capture).all.find((view) => view.raw.index === raw)?.parent;
  return parent?.parent && parent.controls === 0 ? { raw: parent.raw.index, extent: 'list' } : { raw, extent: 'text' };
}
