import delay from 'delay';
import type { Capture } from '../../../shared/capture/capture';
import { hasOnlySystemBars } from '../../../shared/capture/windows';
import type { ReaderKind } from '../../../shared/device/phones';
import { hasCode, TapscopeError } from '../../../shared/errors';
import { areaOf, sameSize } from '../../../shared/geometry';
import { scoped } from '../../waiting';
import type { Link } from '../adb/link';
import { readWindowState, type WindowState } from '../facts/display';

export interface Tree {
  capture: Capture;
  reader: ReaderKind;
}

export interface Read extends Tree {
  state: WindowState;
}

const TRIES = 4;
const OTHER_DISPLAY =
  'Another display has the focus, so the dump read that one. Press a key or launch an app, or use the fast reader.';
const ONLY_BARS =
  'The phone gave only its system bars, since no window was active. If an app is starting, wait and try again.';

export function sameWindowState(a: WindowState, b: WindowState): boolean {
  return (
    a.focus.windowId === b.focus.windowId &&
    a.focus.activity === b.focus.activity &&
    a.keyboard.shown === b.keyboard.shown &&
    a.rotation === b.rotation &&
    sameSize(a.size, b.size)
  );
}

/** A dump takes its tree last, after a second of calm, so what changed as it began need not cost another 2 s. */
function belongsTo({ capture, reader }: Tree, before: WindowState, after: WindowState): boolean {
  if (sameWindowState(before, after)) return true;
  const sameDisplay = sameSize(before.size, after.size) && before.rotation === after.rotation;
  return reader === 'dump' && sameDisplay && capture.nodes[0]?.packageName === after.focus.packageName;
}

/** A dump reads the active window, on whichever display has the focus. The main display then has no focused window. */
function isOfOtherDisplay({ capture, reader }: Tree, { focus }: WindowState): boolean {
  const isFocusElsewhere = focus.packageName !== undefined && focus.windowId === undefined;
  return reader === 'dump' && isFocusElsewhere && capture.nodes[0]?.packageName !== focus.packageName;
}

function withFacts(capture: Capture, { size, densityDpi, focus, keyboard, rightToLeft, locale }: WindowState): Capture {
  const keyboardBounds = keyboard.bounds && areaOf(keyboard.bounds) > 0 ? keyboard.bounds : undefined;
  const { packageName, activity } = focus;
  return {
    ...capture,
    size,
    facts: {
      packageName,
      activity,
      keyboardShown: keyboard.shown,
      keyboardBounds,
      densityDpi,
      ...(locale && { locale }),
      ...(rightToLeft && { rightToLeft }),
    },
  };
}

/**
 * Reads a tree with the window state of the same moment, by asking for that state before and after. The second request
 * nearly doubles a fast read, so a quick read that found the expected app skips it.
 */
export async function readConsistently(
  link: Link,
  readTree: (signal: AbortSignal) => Promise<Tree>,
  isQuick: () => boolean,
): Promise<Read> {
  const { pollMs, settleMs, readMs } = link.limits;
  const began = performance.now();
  for (let tried = 1; ; tried++) {
    const tryBegan = performance.now();
    try {
      const [tree, before] = await scoped([link.signal], (signal) =>
        Promise.all([readTree(signal), readWindowState(link, signal)]),
      );
      // The fast reader leaves out a window that has no root yet, and says nothing.
      if (hasOnlySystemBars(tree.capture)) throw new TapscopeError('null-root', ONLY_BARS);
      const isExpected =
        tree.reader === 'fast' &&
        tree.capture.nodes.some(({ packageName }) => packageName === before.focus.packageName);
      const state = isExpected && isQuick() ? before : await readWindowState(link);
      if (isOfOtherDisplay(tree, state)) throw new TapscopeError('read-failed', OTHER_DISPLAY);
      if (belongsTo(tree, before, state)) return { ...tree, capture: withFacts(tree.capture, state), state };
    } catch (error) {
      // There is no root in the middle of an app switch, and another process's dump holds the reader for 2 s.
      const passing = hasCode(error, 'null-root', 'reader-held', 'read-failed');
      // A fast read takes a tenth of a dump's time, so an app that is starting gets more of them.
      const mayBeStarting = hasCode(error, 'null-root') && tried < 2 * TRIES && performance.now() - began < settleMs;
      if (!passing || (tried >= TRIES && !mayBeStarting) || performance.now() - tryBegan > settleMs) throw error;
      await delay(tried * 2 * pollMs, { signal: link.signal });
      if (performance.now() - began > readMs) throw error;
      continue;
    }
    if (tried >= TRIES || performance.now() - began > readMs) {
      throw new TapscopeError(
        'read-failed',
        'The phone changed app or rotation during every read. Let it come to rest.',
      );
    }
  }
}
