import memoizeOne from 'memoize-one';
import { useMemo } from 'react';
import type { Capture } from '../../shared/capture/capture';
import type { Pixels } from '../../shared/audit/measure-text';
import type { ScreenDiff } from '../../shared/diff/changes';
import { diffCaptures, diffVersions } from '../../shared/diff/diff-versions';
import { explainAcross, type VersionExplanation } from '../../shared/explain/across-versions';
import { matchVersions, type VersionMatch } from '../../shared/target/versions/match-versions';
import type { Pinned } from '../inspector/screen-store';
import { pixelsOf } from '../inspector/still-picture';
import { useLoaded } from '../ui/use-loaded';
import { type Compared, useCompared } from '../workbench/history-store';

/** Two versions of a screen, with their controls matched. */
export interface Comparison {
  match: VersionMatch;
  diff: ScreenDiff;
  /** Throws for a malformed locator. */
  explain(query: string): VersionExplanation;
}

async function usablePixelsOf({ picture, display, warning }: Pinned): Promise<Pixels | undefined> {
  if (!picture || warning) return undefined;
  const { data, width, height } = await pixelsOf(picture);
  return { data, width, height, display };
}

const pixelsOfBoth = memoizeOne(async (before: Pinned, after: Pinned) => {
  const [was, now] = before.picture && after.picture ? await Promise.all([before, after].map(usablePixelsOf)) : [];
  return { before, after, was, now };
});

const loadPixels = (
  screens: [Pinned, Pinned] | undefined,
): Promise<Awaited<ReturnType<typeof pixelsOfBoth>> | undefined> =>
  screens ? pixelsOfBoth(...screens) : Promise.resolve(undefined);

/** The search box, the list of changes and the mirror all ask about the same two screens. */
const compare = memoizeOne((before: Capture, after: Capture, wasPixels?: Pixels, nowPixels?: Pixels): Comparison => {
  const [was, now] = [
    { capture: before, pixels: wasPixels },
    { capture: after, pixels: nowPixels },
  ];
  const match = matchVersions(was, now);
  return { match, diff: diffVersions(before, after, match), explain: (query) => explainAcross(was, now, query, match) };
});

/** By the trees alone at first, and by looks too once the screenshots are decoded. */
export function useComparison(screens: Pick<Compared, 'before' | 'after'> | undefined): Comparison | undefined {
  const { before, after } = screens ?? {};
  const both = useMemo((): [Pinned, Pinned] | undefined => before && after && [before, after], [before, after]);
  const { value } = useLoaded(both, loadPixels);
  const pixels = value?.before === before && value?.after === after ? value : undefined;
  return useMemo(() => both && compare(both[0].capture, both[1].capture, pixels?.was, pixels?.now), [both, pixels]);
}

/** How what is on show differs from the screen that it is compared with. Nothing is worked out unless it `isWanted`. */
export function useDiff(isWanted = true): ScreenDiff | undefined {
  const compared = useCompared(isWanted);
  const versions = useComparison(compared?.areVersions ? compared : undefined);
  return useMemo(
    () => versions?.diff ?? (compared && diffCaptures(compared.before.capture, compared.after.capture)),
    [versions, compared],
  );
}
