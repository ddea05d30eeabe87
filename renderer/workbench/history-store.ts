import { useMemo } from 'react';
import { create } from 'zustand';
import type { Capture } from '../../shared/capture/capture';
import { sameScreen, sameScreenButForTicks } from '../../shared/diff/same-screen';
import { semanticOf } from '../../shared/semantic/semantic';
import { pin, type Pinned, unpin, useScreen } from '../inspector/screen-store';
import { usePhones } from '../phones/phones-store';

export interface Entry extends Pinned {
  number: number;
  /** The phone that it is of, `file` or `recording`. Unless the user chooses, it is compared within its source. */
  source: string;
  /** The title that it came with. `title` adds to it where another entry has the same. */
  name: string;
}

interface HistoryState {
  /** The screens that a phone came to rest on, and the files that were opened. Oldest first. */
  entries: Entry[];
  /** The entry to compare with, where the user chose one. */
  baseline?: number;
}

const KEPT = 30;

export const useHistory = create<HistoryState>(() => ({ entries: [] }));

/** The source of the live screen. A phone's last read may arrive just after another phone has been chosen. */
let livePhone = '';

function withOwnTitle(entry: Entry, entries: Entry[]): Entry {
  const namesakes = entries.filter(({ name }) => name === entry.name);
  if (namesakes.length === 1) return entry;
  const hasOwnOrigin = namesakes.every((other) => other === entry || other.origin !== entry.origin);
  const title = `${entry.name} (${(hasOwnOrigin && entry.origin) || namesakes.indexOf(entry) + 1})`;
  return title === entry.title ? entry : { ...entry, title };
}

function remember(pinned: Pinned, source: string): void {
  useHistory.setState(({ entries }) => {
    const known = entries.find(({ capture }) => capture === pinned.capture);
    // It may have been given a screenshot.
    if (known) return { entries: entries.map((it) => (it === known ? { ...it, ...pinned, title: it.title } : it)) };
    const entry = { ...pinned, name: pinned.title, source, number: (entries.at(-1)?.number ?? 0) + 1 };
    const kept = [...entries, entry].slice(-KEPT);
    return { entries: kept.map((it) => withOwnTitle(it, kept)) };
  });
}

/** Clocks are compared with the last read and not the last entry, or a playing song would fill the history. */
let lastRead: Capture | undefined;

useScreen.subscribe(({ live, freshness, pinned }, before) => {
  if (pinned?.kind === 'file' && pinned !== before.pinned) remember(pinned, pinned.isRecorded ? 'recording' : 'file');
  // A choice of what to compare with ends when a file is opened or left.
  const isOfFile = pinned?.kind === 'file' || before.pinned?.kind === 'file';
  if (isOfFile && pinned?.capture !== before.pinned?.capture) setBaseline(undefined);
  if (!live) livePhone = `phone ${usePhones.getState().viewed}`;
  if (!live || live === lastRead || freshness === 'stale') return;
  const last = useHistory.getState().entries.findLast(({ kind }) => kind === 'past');
  const isKnown = last?.source === livePhone && lastRead && sameScreenButForTicks(lastRead, live);
  lastRead = live;
  if (isKnown) return;
  const title = `${new Date(live.readAtMs).toLocaleTimeString()} ${live.facts.activity?.replace(/^.*\./, '') ?? semanticOf(live).app}`;
  remember({ kind: 'past', title, capture: live, display: live.size }, livePhone);
});

usePhones.subscribe(({ viewed }, before) => viewed !== before.viewed && setBaseline(undefined));

/** Two screens to compare. */
export interface Compared {
  before: Pinned;
  after: Pinned;
  /** They may be of two versions of an app. Otherwise one followed the other, on a phone or in a recording. */
  areVersions: boolean;
}

type Shown = Pick<ReturnType<typeof useScreen.getState>, 'pinned' | 'live'>;

function entryOnShow({ entries }: HistoryState, capture: Capture, pinned: Pinned | undefined): Entry | undefined {
  const last = pinned?.kind === 'file' ? undefined : entries.findLast(({ source }) => source === livePhone);
  return entries.find((it) => it.capture === capture) ?? (last && sameScreen(last.capture, capture) ? last : undefined);
}

/** What is on show, and the chosen entry, or else the one before it from the same source. */
export function comparedIn(history: HistoryState, { pinned, live }: Shown): Compared | undefined {
  const capture = pinned?.capture ?? live;
  if (!capture) return undefined;
  const { entries, baseline } = history;
  const shown = entryOnShow(history, capture, pinned);
  const source = shown?.source ?? livePhone;
  const before =
    entries.find(({ number }) => number === baseline) ??
    entries.findLast((it) => it.source === source && it.number < (shown?.number ?? Infinity));
  if (!before) return undefined;
  const after: Pinned =
    (pinned?.kind === 'file' ? shown : undefined) ??
    pinned ??
    ({ kind: 'past', title: 'The live phone', capture, display: capture.size } as const);
  return { before, after, areVersions: source === 'file' || before.source !== source };
}

/** Nothing is worked out unless it `isWanted`. */
export function useCompared(isWanted = true): Compared | undefined {
  const history = useHistory();
  const pinned = useScreen((state) => state.pinned);
  const live = useScreen((state) => (state.pinned ? undefined : state.live));
  return useMemo(
    () => (isWanted ? comparedIn(history, { pinned, live }) : undefined),
    [isWanted, history, pinned, live],
  );
}

export function setBaseline(baseline: number | undefined): void {
  useHistory.setState({ baseline });
}

/** Shows an entry, or else the live phone, and goes on comparing with the entry that the user chose. */
export function showAsLater(entry: Entry | undefined): void {
  const { baseline } = useHistory.getState();
  if (entry) pin(entry);
  else unpin();
  setBaseline(baseline === entry?.number ? undefined : baseline);
}

export function swapCompared(): void {
  const screen = useScreen.getState();
  const compared = comparedIn(useHistory.getState(), screen);
  if (!compared) return;
  const laterEntry = (): Entry | undefined => entryOnShow(useHistory.getState(), compared.after.capture, screen.pinned);
  if (!laterEntry()) remember(compared.after, livePhone);
  const later = laterEntry();
  pin(compared.before);
  setBaseline(later?.number);
}
