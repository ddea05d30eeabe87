import { expect, onTestFinished, test, vi } from 'vitest';
import { TreeFollower } from '../../../main/app/tree-follower';
import type { TreeEvent } from '../../../shared/api';
import { parseCapture } from '../../../shared/capture/parse';
import type { PhoneCapture } from '../../../shared/device/phones';
import { box, dumpOfWindows, product } from '../../shared/capture/build';

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

/** A follower that has come to rest on a phone. A dump sees past its first second. */
async function setUp(reader: 'fast' | 'dump' = 'fast') {
  vi.useFakeTimers();
  const screen = { label: 'Milk', isBroken: false, readsAtMs: [] as number[] };
  const events: TreeEvent[] = [];
  let listener: (capture: PhoneCapture) => void;
  const capture = async () => {
    screen.readsAtMs.push(Date.now());
    const monotonicMs = performance.now() + (reader === 'dump' ? 1000 : 0);
    await new Promise((resolve) => setTimeout(resolve, reader === 'dump' ? 2000 : 100));
    if (screen.isBroken) throw new Error('No tree.');
    const tree = parseCapture(dumpOfWindows(box([0, 0, 1080, 2400], product(0, screen.label, '1.99'))));
    const taken = { ...tree, id: 'id', reader, settled: false, monotonicMs };
    listener(taken);
    return taken;
  };
  const follower = new TreeFollower({ capture, onCapture: (told) => ((listener = told), () => {}) }, (event) =>
    events.push(event),
  );
  onTestFinished(() => {
    follower.close();
    vi.useRealTimers();
  });
  await pass(10_000);
  screen.readsAtMs = [];

  /** Ends at the moment of the last frame. */
  async function move(frames: number, gapMs: number, bytes = 5000) {
    for (let at = 0; at < frames; at++) {
      await pass(gapMs);
      follower.hint({ type: 'frame', key: false, ptsUs: Date.now() * 1000, data: new Uint8Array(bytes) });
    }
  }
  const state = () => {
    const last = events.at(-1)!;
    return last.type === 'failed' ? 'failed' : last.freshness;
  };
  return { screen, events, move, state };
}

test('a still screen is not read, even while its last frame is repeated', async () => {
  const { screen, move, state } = await setUp();
  await move(10, 100, 11);
  await pass(60_000);
  expect([screen.readsAtMs, state()]).toEqual([[], 'fresh']);
});

test.for([
  [8, 20],
  [16, 24],
  [34, 51],
  [55, 80],
] as const)(
  'with frames %i ms apart, a transition is read %i ms after its end, and not before',
  async ([gapMs, quietMs]) => {
    const { screen, move, state } = await setUp();
    screen.label = 'Tea';
    await move(15, gapMs);
    const endMs = Date.now();
    expect(state()).toBe('stale');
    await pass(quietMs + 100);
    expect([screen.readsAtMs[0]! - endMs, state()]).toEqual([quietMs, 'fresh']);
    await pass(60_000);
    expect(screen.readsAtMs).toHaveLength(2);
  },
);

test('a pause between two motions does not lengthen the wait after the second', async () => {
  const { screen, move } = await setUp();
  await move(15, 16);
  await move(1, 5000);
  const endMs = Date.now();
  await pass(50);
  expect(screen.readsAtMs.at(-1)! - endMs).toBe(24);
});

test('a dump, which waits for calm by itself, begins with the transition', async () => {
  const { screen, move, state } = await setUp('dump');
  screen.label = 'Tea';
  await move(15, 20);
  await pass(1750);
  expect(state()).toBe('fresh');
});

test('a picture that moves while its tree stands is read seldom, until it moves more', async () => {
  const { screen, move, state } = await setUp();
  await move(120, 500, 200);
  expect(state()).toBe('moving');
  expect(screen.readsAtMs.length).toBeLessThan(16);
  screen.label = 'Tea';
  await move(10, 16);
  await pass(400);
  expect(state()).toBe('fresh');
});

test('a tree is not sent twice, unless a failure has cleared it from the window', async () => {
  const { screen, events, move } = await setUp();
  const treesSent = async (change: Partial<typeof screen>) => {
    Object.assign(screen, change);
    events.length = 0;
    await move(1, 0);
    await pass(10_000);
    return events.filter(({ type }) => type === 'capture').length;
  };
  expect(await treesSent({ label: 'Tea' })).toBe(1);
  expect(await treesSent({})).toBe(0);
  expect(await treesSent({ isBroken: true })).toBe(0);
  expect(await treesSent({ isBroken: false })).toBe(1);
});

test('a failed read is told, and tried again ever more slowly until it works', async () => {
  const { screen, move, state } = await setUp();
  screen.isBroken = true;
  await move(1, 0);
  await pass(30_000);
  expect(state()).toBe('failed');
  expect(screen.readsAtMs.length).toBeLessThan(10);
  screen.isBroken = false;
  await pass(7000);
  expect(state()).toBe('fresh');
});
