import { expect, test, vi } from 'vitest';
import type { DemoPhone } from '../../../main/demo-phone';
import { DEFAULT_LIMITS } from '../../../main/device/limits';
import { compile, flowText } from '../../../shared/flow/compile/compile';
import { startByHand } from '../../support/by-hand';
import { playOn } from '../../support/flows';
import { startHand } from '../../support/hand';
import { wander } from './untidy-hand';

// A flow is made of no video, and encoding that would take half of the time. The demo phone's dump waits for rest itself.
vi.mock('../../../main/recording/video-track', () => ({
  VideoTrack: class {
    pause() {}
    resume() {}
    noteTreeChecked() {}
    close() {}
  },
}));
Object.assign(DEFAULT_LIMITS, { settleGapMs: 0, pollMs: 10 });

const FIRST_SEED = Number(process.env.TAPSCOPE_TEST_SEED ?? 1);
const [AT_ONCE, MOVES] = [10, 6];
const DRAG_ERROR_DP = 2;
const panel = (width: number, height: number, densityDpi: number) => ({ size: { width, height }, densityDpi });
/** In dp: 360 by 800, 320 by 600, and 412 by 916. */
const PANELS = [panel(270, 600, 120), panel(320, 600, 160), panel(309, 687, 120)];

/** Not the clipboard, which is how letters outside ASCII are typed. */
function stateOf({ state }: DemoPhone) {
  const { foregroundActivity, apps, settings } = state;
  return { foregroundActivity, apps, settings };
}

async function recordAndRun(seed: number) {
  const first = Math.floor(seed / 2) % PANELS.length;
  const hand = await startHand(PANELS[first]);
  await wander(hand, seed, MOVES);
  const text = flowText(await compile((await hand.stop()).source));

  const fresh = await startByHand({}, PANELS[(first + 1 + (seed % 2)) % PANELS.length]);
  const { result } = await playOn(fresh.app.hub.phone(fresh.phone), text, { vision: fresh.app.models });
  await fresh.app.close();
  const [wanted, reached] = [stateOf(hand.demo), stateOf(fresh.demo)];
  const about = `Seed ${seed}: ${result.reason}\n${text}`;
  expect.soft(result.outcome, about).toBe('completed');
  // A drag is written in whole dp, and sent in whole pixels.
  const [[x, y], [wantedX, wantedY]] = [reached.apps.map.offset, wanted.apps.map.offset];
  expect
    .soft(Math.hypot(x - wantedX, y - wantedY), about)
    .toBeLessThanOrEqual(DRAG_ERROR_DP * (text.split('swipe_at').length - 1));
  reached.apps.map.offset = wanted.apps.map.offset;
  expect.soft(reached, about).toEqual(wanted);
  return text;
}

async function checkRuns(count: number, untidiness: string[]) {
  const seeds = Array.from({ length: count }, (_, at) => FIRST_SEED + at);
  const flows: string[] = [];
  const work = async () => {
    for (let seed = seeds.shift(); seed !== undefined; seed = seeds.shift()) flows.push(await recordAndRun(seed));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  expect(untidiness.filter((sign) => !flows.some((flow) => flow.includes(sign)))).toEqual([]);
}

const COMMON = ['swipe_at:', 'key: back', 'hide: keyboard', 'type:'];

// The first 12 open every app.
test('the flows of 12 untidy runs by hand each end in the same state on a fresh phone of another size', () =>
  checkRuns(12, COMMON));

test('so do the flows of 50', { tags: 'slow', timeout: 400_000 }, () =>
  checkRuns(50, [...COMMON, 'scrolls to its own target', 'set:', 'tap_at:']),
);
