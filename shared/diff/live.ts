import type { RawNode } from '../capture/capture';
import type { WatchedCapture, LiveKind, LiveSpot } from '../capture/live-spot';
import { overlaps } from '../geometry';
import type { SemanticNode } from '../semantic/screen';
import { appOf, semanticOf } from '../semantic/semantic';
import { inSamePlace, kindOf, nameOf } from '../target/identity';
import { matchNodes } from '../target/match-nodes';
import type { Change, ScreenDiff } from './changes';
import { diffScreens } from './diff';
import { kindsChanged } from './figures';
import { frameOf, sameScreen, withoutClocks } from './same-screen';

/** One change may be a new price or a late answer. Two, with no input between them, show that a text keeps changing. */
export const keepsChanging = (spot: LiveSpot): boolean => spot.changes >= 2;

/** Whether a spot's changes say nothing about what a step did. */
export const isLive = (spot: LiveSpot): boolean => keepsChanging(spot) || !spot.mayBeEffect;

export function isWithin({ nodes }: WatchedCapture, raw: number, node: SemanticNode): boolean {
  return raw <= node.raw[0]! && node.raw[0]! <= (nodes[raw]?.last ?? -1);
}

/** The live spots that a node is, or lies in. What a field holds is never live. */
export function spotsOf(capture: WatchedCapture, node: SemanticNode): LiveSpot[] {
  if (node.role === 'input') return [];
  return (capture.live ?? []).filter(({ raw, extent }) =>
    extent === 'text' ? raw === node.raw[0] : isWithin(capture, raw, node),
  );
}

export function liveKindsOf(
  capture: WatchedCapture,
  node: SemanticNode,
  counts: (spot: LiveSpot) => boolean,
): LiveKind[] {
  return spotsOf(capture, node)
    .filter(counts)
    .flatMap(({ kinds }) => kinds);
}

/** Whether two captures show one page: the same app and activity, and half of what lies outside its lists. */
export function isSamePage(a: WatchedCapture, b: WatchedCapture): boolean {
  const [before, after] = [semanticOf(a), semanticOf(b)];
  if (appOf(a) !== appOf(b) || a.facts.activity !== b.facts.activity || before.dialog !== after.dialog) return false;
  const pairs = matchNodes(before, after);
  const fixed = before.nodes.filter((node) => pairs.has(node) || !collectionOf(a, node));
  return pairs.size >= fixed.length / 2;
}

/** The nearest list or pager around a node. A page that merely scrolls is neither. */
export function collectionOf({ nodes }: WatchedCapture, node: SemanticNode): RawNode | undefined {
  for (let raw = nodes[nodes[node.raw[0]!]!.parent]; raw; raw = nodes[raw.parent]) {
    if (/(Recycler|List|Grid)View$|Pager\d?$/.test(raw.className)) return raw;
    if (raw.scrollable && !/(ScrollView|WebView)$/.test(raw.className)) return raw;
  }
  return undefined;
}

/** The node of the same kind that stands where another stood, as the next slide of a carousel does. */
export function inPlaceOf(node: SemanticNode, others: SemanticNode[]): SemanticNode | undefined {
  return others.find((other) => kindOf(other) === kindOf(node) && inSamePlace(node.bounds, other.bounds));
}

/** The spots of one capture, as they lie on another of the same page. Those that are not there are left out. */
export function carrySpots<Spot extends LiveSpot>(spots: Spot[], from: WatchedCapture, to: WatchedCapture): Spot[] {
  if (spots.length === 0 || !isSamePage(from, to)) return [];
  const [before, after] = [semanticOf(from), semanticOf(to)];
  const pairs = matchNodes(before, after);
  const follow = ({ raw, extent, kinds }: LiveSpot): number | undefined => {
    if (extent === 'text') {
      const node = before.nodes.find((other) => other.raw[0] === raw);
      return node && (pairs.get(node) ?? (kinds.includes('words') ? inPlaceOf(node, after.nodes) : undefined))?.raw[0];
    }
    const { className, resourceId, depth, bounds } = from.nodes[raw]!;
    const isLike = (other: RawNode): boolean =>
      other.className === className && other.resourceId === resourceId && other.depth === depth;
    return to.nodes.find((other) => isLike(other) && overlaps(other.bounds, bounds))?.index;
  };
  return spots.flatMap((spot) => {
    const raw = follow(spot);
    return raw === undefined ? [] : [{ ...spot, raw }];
  });
}

/** A capture with the live spots of another in place of its own, so that both are judged on the same knowledge. */
export function withSpotsOf(known: WatchedCapture, capture: WatchedCapture): WatchedCapture {
  return { ...capture, live: carrySpots(known.live ?? [], known, capture) };
}

/** The diff of two captures, without ticks of clocks and without what live text did by itself. */
export function diffWithoutLive(before: WatchedCapture, after: WatchedCapture): ScreenDiff {
  return withoutLive(withoutClocks(diffScreens(semanticOf(before), semanticOf(after))), before, after);
}

/**
 * Leaves out of a diff what live text did by itself. Words count as live only if they were so on `before`, since a
 * step's own effect may come in stages. Figures that kept changing afterwards count too.
 */
export function withoutLive(
  { added, removed, changed }: ScreenDiff,
  before: WatchedCapture,
  after: WatchedCapture,
): ScreenDiff {
  if (!before.live?.length && !after.live?.length) return { added, removed, changed };
  // Carried there and back, so that a spot that left with its page excuses nothing.
  const now = withSpotsOf(before, after);
  const was = withSpotsOf(now, before);
  const hasLiveWords = (capture: WatchedCapture, node: SemanticNode): boolean =>
    liveKindsOf(capture, node, isLive).includes('words');
  const trim = (change: Change): Change => {
    const kinds = [
      ...liveKindsOf(was, change.before, isLive),
      ...liveKindsOf(after, change.after, keepsChanging).filter((kind) => kind !== 'words'),
    ];
    const isOwn =
      kinds.includes('words') ||
      (change.what.includes('label') &&
        kinds.length > 0 &&
        kindsChanged(nameOf(change.before), nameOf(change.after)).every((kind) => kinds.includes(kind)));
    return isOwn ? { ...change, what: change.what.filter((what) => what !== 'label' && what !== 'moved') } : change;
  };
  return {
    added: added.filter((node) => !hasLiveWords(now, node)),
    removed: removed.filter((node) => !hasLiveWords(was, node)),
    changed: changed.map(trim).filter(({ what }) => what.length > 0),
  };
}

/** As `sameScreen`, with live text aside too. `b` is the later one, and what it knows to be live counts for both. */
export function sameButForLive(a: WatchedCapture, b: WatchedCapture): boolean {
  if (sameScreen(a, b)) return true;
  if (!b.live?.some(isLive) || frameOf(a) !== frameOf(b)) return false;
  const { added, removed, changed } = diffWithoutLive(withSpotsOf(b, a), b);
  return added.length + removed.length + changed.length === 0;
}
