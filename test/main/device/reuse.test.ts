import { expect, test } from 'vitest';
import { PictureMotion } from '../../../main/device/mirror/picture-motion';
import { Gate } from '../../../main/gate/gate';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import { semanticOf } from '../../../shared/semantic/semantic';
import { eventually } from './helpers';
import { hubOn, launch, nodeCalled, rig, tapOn, watch } from './rig';

const REUSE = { settle: true, reuse: true };

/** A mirrored phone in Settings, whose dumps take as long as a real one's. */
async function slowPhone(...faults: 'secure-screen'[]) {
  const started = await rig({ faults });
  // A new minute on the status bar moves the picture, so the next one is put a whole minute away.
  started.demo.setClock(new Date('2025-03-14T12:00:00Z'));
  await launch(started.phone, 'com.android.settings');
  const subscriber = watch(started.phone);
  await subscriber.shows('scrcpy', started.demo.state.size);
  started.demo.setFault('real-latency', true);
  return { ...started, subscriber };
}

test('repeats of the last frame are no motion, and a frame after a silence is, however small', () => {
  const motion = new PictureMotion();
  const movedAtAfter = (bytes: number, atMs: number) => (motion.noteFrame(bytes, atMs), motion.movedAtMs);
  expect([movedAtAfter(900, 0), movedAtAfter(11, 100), movedAtAfter(11, 200), movedAtAfter(30, 5000)]).toEqual([
    0, 0, 0, 5000,
  ]);
});

test('a dump serves again until the picture moves, or nobody watches it', async () => {
  const { demo, phone, subscriber } = await slowPhone();
  demo.setFault('real-latency', false);
  await tapOn(phone, 'Network & internet');
  const { tap } = await nodeCalled(phone, 'Airplane mode');
  demo.setFault('real-latency', true);
  const first = await phone.capture(REUSE);
  expect((await phone.capture(REUSE)).id).toBe(first.id);

  // Someone flips a switch on the phone itself, which leaves its window and focus as they were.
  const other = (await hubOn(demo.port)).hub.choose();
  const frames = subscriber.seen.events.length;
  await other.perform({ type: 'tap', point: tap });
  await eventually(() => expect(subscriber.seen.events.length).toBeGreaterThan(frames));
  const second = await phone.capture(REUSE);
  expect(semanticOf(second).text).not.toBe(semanticOf(first).text);

  subscriber.view.close();
  expect((await phone.capture(REUSE)).id).not.toBe(second.id);
});

test('the black picture of a secure window shows nothing about a dump', async () => {
  const { phone } = await slowPhone('secure-screen');
  const first = await phone.capture(REUSE);
  expect((await phone.capture(REUSE)).id).not.toBe(first.id);
});

test.for([
  ['never', 1],
  ['every', 2],
] as const)('under approval "%s", a step is sent after %i reads', async ([approval, reads]) => {
  const { phone, runs } = await slowPhone();
  const { signal } = new AbortController();
  const lease = new Gate(phone).begin({}, { driver: 'a test', goal: '', budgets: DEFAULT_BUDGETS, approval });
  const { id } = await lease.observe({ screenshot: false }, signal);
  const step = { type: 'tap_text', text: 'Network & internet' } as const;
  const { ticket, approvalDue } = await lease.propose({ captureId: id, step });
  if (approvalDue) lease.approve(ticket);
  await lease.recheck(ticket, false, signal);
  await lease.send(ticket, signal);
  expect(runs('uiautomator')).toBe(reads);
  const after = await lease.observe({ screenshot: false }, signal);
  expect([semanticOf(after).text, runs('uiautomator')]).toEqual([expect.stringContaining('Airplane mode'), reads + 1]);
  await lease.end();
});
