import { useMemo } from 'react';
import { create } from 'zustand';
import type { Capture } from '../../shared/capture/capture';
import type { ScreenDiff } from '../../shared/diff/changes';
import { diffScreens } from '../../shared/diff/diff';
import { sameScreen, sameScreenButForTicks } from '../../shared/diff/same-screen';
import { semanticOf } from '../../shared/semantic/semantic';
import { type Pinned, useCapture, useScreen } from '../inspector/screen-store';

export interface Entry extends Pinned {
  number: number;
}

interface HistoryState {
  /** The screens that the phone came to rest on, and the files that were opened. Oldest first. */
  entries: Entry[];
  /** The entry to compare with, where the user chose one. */
  baseline?: number;
}

const KEPT = 30;

export const useHistory = create<HistoryState>(() => ({ entries: [] }));

function remember(pinned: Pinned): void {
  useHistory.setState(({ entries }) => {
    const others = entries.filter(({ capture }) => capture !== pinned.capture);
    return { entries: [...others, { ...pinned, number: (entries.at(-1)?.number ?? 0) + 1 }].slice(-KEPT) };
  });
}

/** Clocks are compared with the last read and not the last entry, or a playing song would fill the history. */
let lastRead: Capture | undefined;

useScreen.subscribe(({ live, freshness, pinned }, before) => {
  if (pinned?.kind === 'file' && pinned !== before.pinned && !('number' in pinned)) remember(pinned);
  if (!live || live === lastRead || freshness === 'stale') return;
  const last = useHistory.getState().entries.findLast(({ kind }) => kind === 'past');
  const isKnown = last && lastRead && sameScreenButForTicks(lastRead, live);
  lastRead = live;
  if (isKnown) return;
  const title = `${new Date(live.readAtMs).toLocaleTimeString()} ${live.facts.activity?.replace(/^.*\./, '') ?? semanticOf(live).app}`;
  remember({ kind: 'past', title, capture: live, display: live.size });
});

export interface Comparison {
  before: Entry;
  diff: ScreenDiff;
}

/** What is on show, against the chosen entry or else the one before it. Nothing is worked out unless it `isWanted`. */
export function useDiff(isWanted = true): Comparison | undefined {
  const capture = useCapture();
  const { entries, baseline } = useHistory();
  return useMemo(() => {
    if (!isWanted || !capture) return undefined;
    const last = entries.findLast(({ kind }) => kind === 'past');
    const after =
      entries.find((entry) => entry.capture === capture) ??
      (last && sameScreen(last.capture, capture) ? last : undefined);
    const before =
      entries.find(({ number }) => number === baseline) ??
      entries.findLast(({ number }) => number < (after?.number ?? Infinity));
    return before && { before, diff: diffScreens(semanticOf(before.capture), semanticOf(capture)) };
  }, [isWanted, capture, entries, baseline]);
}

export function setBaseline(baseline: number | undefined): void {
  useHistory.setState({ baseline });
}
