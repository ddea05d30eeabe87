import type { Capture } from '../capture/capture';
import { withoutPackage } from '../capture/short-names';
import { nodeAt } from '../capture/tree';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { matchNodes } from '../target/match-nodes';
import type { ControlPair, VersionMatch } from '../target/versions/match-versions';
import type { Aspect, Change, ScreenDiff } from './changes';
import { aspectsChanged } from './diff';

const idsOf = (capture: Capture, raws: number[]): string[] =>
  raws.map((raw) => withoutPackage(nodeAt(capture, raw).resourceId)).filter(Boolean);

const without = (ids: string[], others: string[]): string[] => {
  const known = new Set(others);
  return [...new Set(ids)].filter((id) => !known.has(id));
};

/** The ids that a control has lost and gained. Those of parts that only came or went, such as a badge, do not count. */
function changedIds(before: Capture, after: Capture, { was, now }: ControlPair): Change['ids'] {
  const [old, current] = [idsOf(before, was.raw), idsOf(after, now.raw)];
  const ids = { lost: without(old, current), gained: without(current, old) };
  const isReplaced = ids.lost.length > 0 && ids.gained.length > 0;
  const hasSameParts = was.raw.length === now.raw.length || was.resourceId !== now.resourceId;
  return isReplaced || (hasSameParts && ids.lost.length + ids.gained.length > 0) ? ids : undefined;
}

function diffPairs(
  before: Capture,
  after: Capture,
  pairs: ControlPair[],
  aspectsOf: (pair: ControlPair) => Aspect[],
): ScreenDiff {
  const paired = new Set(pairs.flatMap(({ was, now }) => [was, now]));
  const isAlone = (node: SemanticNode): boolean => !paired.has(node);
  return {
    added: semanticOf(after).nodes.filter(isAlone),
    removed: semanticOf(before).nodes.filter(isAlone),
    changed: pairs.flatMap((pair): Change[] => {
      const ids = changedIds(before, after, pair);
      const what: Aspect[] = [...aspectsOf(pair), ...(ids ? ['id' as const] : [])];
      return what.length > 0 ? [{ before: pair.was, after: pair.now, what, ...(ids && { ids }) }] : [];
    }),
  };
}

/** As `diffScreens`, and with the resource ids that changed, which matter to a test and not to a person or a model. */
export function diffCaptures(before: Capture, after: Capture): ScreenDiff {
  const matched = matchNodes(semanticOf(before), semanticOf(after));
  const pairs = semanticOf(before).nodes.flatMap((was) => (matched.has(was) ? [{ was, now: matched.get(was)! }] : []));
  return diffPairs(before, after, pairs, ({ was, now }) => aspectsChanged(was, now));
}

/**
 * As `diffCaptures`, for two versions of a screen, in which a control may have changed in several ways at once. Slight
 * moves are listed only where nothing else has changed.
 */
export function diffVersions(before: Capture, after: Capture, match: VersionMatch): ScreenDiff {
  const diff = diffPairs(before, after, match.pairs, ({ was, now }) => {
    const found = match.find(was.raw[0]!);
    const kinds = found.kind === 'found' ? found.differences.map(({ kind }) => kind) : [];
    const isOtherClass = nodeAt(before, was.raw[0]!).className !== nodeAt(after, now.raw[0]!).className;
    return [
      ...aspectsChanged(was, now).filter((aspect) => aspect !== 'moved'),
      ...(isOtherClass ? ['class' as const] : []),
      ...kinds.filter((kind) => kind === 'merged' || kind === 'moved'),
    ];
  });
  return diff.added.length + diff.removed.length + diff.changed.length > 0 ? diff : diffCaptures(before, after);
}

/** The ids that only one of two captures has on its layouts and other nodes that are no part of a control. */
export function changedLayoutIds(before: Capture, after: Capture): Change['ids'] {
  const onlyIn = (capture: Capture, other: Capture): string[] => {
    const dropped = semanticOf(capture).fates.flatMap(({ kind }, raw) => (kind === 'dropped' ? [raw] : []));
    return without(idsOf(capture, dropped), idsOf(other, [...other.nodes.keys()]));
  };
  const ids = { lost: onlyIn(before, after), gained: onlyIn(after, before) };
  return ids.lost.length + ids.gained.length > 0 ? ids : undefined;
}
