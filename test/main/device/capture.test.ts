import { expect, test } from 'vitest';
import { pngSize } from '../../../main/device/facts/screenshot';
import type { PhoneCapture } from '../../../shared/device/phones';
import { semanticOf } from '../../../shared/semantic/semantic';
import { eventually } from './helpers';
import { failure, hubOn, launch, rig, startDemo } from './rig';
import { switchboard } from './switchboard';

const isDump = (service: string) => service.startsWith('exec:uiautomator');
const treeOf = (...nodes: string[]) =>
  `<?xml version='1.0' ?><hierarchy rotation="0"><node class="android.widget.FrameLayout" package="a.b" bounds="[0,0][360,780]">${nodes.join('')}</node></hierarchy>UI hierchary dumped to: /dev/tty\n`;
const textNode = (text: string) => `<node class="android.widget.TextView" text="${text}" bounds="[0,100][360,140]"/>`;

/** A phone whose dumps are these, in turn. */
async function phoneDumping(dump: (count: number) => string, limits = {}) {
  let count = 0;
  const { demo } = await startDemo();
  const { port } = await switchboard({ A: demo }, (service) =>
    isDump(service) ? { output: dump(++count) } : undefined,
  );
  return { phone: (await hubOn(port, { limits })).hub.choose(), dumps: () => count };
}

test.each([
  [[]],
  [['miui-trace']],
  [['null-root-sometimes']],
  [['focus-null-first']],
  [['screencap-warning']],
  [['size-override']],
  [['no-shell-v2']],
] as const)('a capture has its tree, facts and picture, with the faults %j', async (faults) => {
  const { demo, phone } = await rig({ faults: [...faults] });
  await launch(phone, 'com.android.settings');
  demo.rotate(3);
  const capture = await phone.capture({ settle: true, screenshot: true });
  expect(capture).toMatchObject({
    reader: 'dump',
    settled: true,
    rotation: 3,
    size: { width: 780, height: 360 },
    facts: {
      packageName: 'com.android.settings',
      activity: demo.state.foregroundActivity,
      keyboardShown: false,
      densityDpi: 160,
    },
  });
  expect(semanticOf(capture).text).toContain('Network & internet');
  expect(pngSize(capture.screenshot!)).toEqual(capture.size);
});

test.each([
  ['idle-timeout', /never stopped changing.*fast reader/],
  ['null-root', /no window was active/],
  ['reader-held', /^Maestro is reading this phone/],
] as const)('%s is an error that names its cause, never the tree before', async (fault, cause) => {
  const { demo, phone } = await rig();
  await phone.capture({});
  demo.setFault(fault, true);
  await expect(phone.capture({ screenshot: true })).rejects.toMatchObject(failure(fault, cause));
  expect(pngSize(await phone.screenshot())).toEqual(demo.state.size);
  demo.setFault(fault, false);
  expect((await phone.capture({})).nodes).not.toEqual([]);
});

test('with no picture to be had, a capture still has its tree', async () => {
  const { phone } = await rig({ faults: ['secure-screen-empty'] });
  await launch(phone, 'com.android.settings');
  const capture = await phone.capture({ settle: true, screenshot: true });
  expect([capture.screenshot, capture.facts.packageName]).toEqual([undefined, 'com.android.settings']);
  expect(capture.facts).toMatchObject({ isSecure: true, locale: 'en-US' });
  await expect(phone.screenshot()).rejects.toMatchObject(failure('secure-screen', /FLAG_SECURE/));
});

test('with real latencies, callers share a dump, and one who comes during it gets the next', async () => {
  const { phone, runs } = await rig({ faults: ['real-latency'] });
  const told: PhoneCapture[] = [];
  phone.onCapture((capture) => told.push(capture));
  const stop = new AbortController();
  const [cancelled, early, settling] = [
    phone.capture({}, stop.signal),
    phone.capture({}),
    phone.capture({ settle: true }),
  ];
  await eventually(() => expect(runs('uiautomator')).toBe(1));
  const late = phone.capture({});
  stop.abort(new Error('Stopped'));
  await expect(cancelled).rejects.toBe(stop.signal.reason);
  expect([await early, await late]).toEqual(told);
  expect(await settling).toMatchObject({ id: told[0]?.id, settled: true });
  expect(runs('uiautomator')).toBe(2);
});

test('a read from before an input does not count towards settling, and one from after it does', async () => {
  const { phone, runs } = await rig({ limits: { settleGapMs: 0 } });
  await phone.capture({});
  await phone.capture({ settle: true });
  expect(runs('uiautomator')).toBe(2);
  await phone.perform({ type: 'key', key: 'left' });
  await phone.capture({ settle: true });
  expect(runs('uiautomator')).toBe(4);
});

test('a dump that was still waiting for calm when an input came counts towards settling', async () => {
  const { phone, runs } = await rig({ faults: ['real-latency'] });
  const beforeInput = phone.capture({ quick: true });
  await eventually(() => expect(runs('uiautomator')).toBe(1));
  await phone.perform({ type: 'key', key: 'left' });
  const [sentAtMs, settled] = [Date.now(), await phone.capture({ settle: true, reuse: true })];
  // On a very busy machine the input may come too late for that dump, and then it must not count.
  const first = await beforeInput;
  expect(settled.readAtMs).toBeGreaterThanOrEqual(sentAtMs);
  expect([settled.settled, runs('uiautomator')]).toEqual([true, first.settled && first.readAtMs > sentAtMs ? 1 : 2]);
});

test('reads that agree but lie close together are not yet settled', async () => {
  const { phone } = await rig({ limits: { settleGapMs: 600_000 } });
  await phone.capture({});
  expect((await phone.capture({})).settled).toBe(false);
});

test('a clock does not keep a screen from settling, and a screen that never rests says so', async () => {
  const ticking = await phoneDumping((count) => treeOf(textNode(`9:${10 + count}`)));
  expect((await ticking.phone.capture({ settle: true })).settled).toBe(true);
  const restless = await phoneDumping((count) => treeOf(textNode(`Item ${'x'.repeat(count)}`)), { settleMs: 0 });
  expect(await restless.phone.capture({ settle: true, screenshot: true })).toMatchObject({
    settled: false,
    screenshot: expect.any(Uint8Array),
  });
  expect(restless.dumps()).toBe(3);
});

test('a web view that stays empty is waited for once, not at every capture', async () => {
  const { phone, dumps } = await phoneDumping(
    () => treeOf('<node class="android.webkit.WebView" bounds="[0,0][360,780]"/>'),
    { webContentMs: 100 },
  );
  expect(semanticOf(await phone.capture({})).webContentMissing).toBe(true);
  const waited = dumps();
  await phone.capture({});
  expect([waited > 1, dumps() - waited]).toEqual([true, 1]);
});

test('a web tree that arrives late is read again', async () => {
  const { phone } = await rig({ faults: ['late-web-tree'], limits: { webContentMs: 30_000 } });
  await launch(phone, 'Browser');
  const screen = semanticOf(await phone.capture({}));
  expect(screen.webContentMissing).toBe(false);
  expect(screen.nodes.length).toBeGreaterThan(6);
});

test('a dump that is cut short fails without quoting the screen', async () => {
  const { phone } = await phoneDumping(() => treeOf(textNode('Error: my secret')).slice(0, -60));
  await expect(phone.capture({})).rejects.toMatchObject(
    failure('read-failed', /^uiautomator gave no tree: its tree was incomplete\./),
  );
});

test.each(['uiautomator', 'screencap'])(
  'a rotation just before %s runs means that the capture is taken again',
  async (command) => {
    const { demo } = await startDemo();
    const { port } = await switchboard({ A: demo }, (service) => {
      if (service.startsWith(`exec:${command}`)) demo.rotate(1);
      return undefined;
    });
    const capture = await (await hubOn(port)).hub.choose().capture({ screenshot: true });
    expect(capture).toMatchObject({ rotation: 1, size: { width: 780, height: 360 } });
    expect(pngSize(capture.screenshot!)).toEqual(capture.size);
  },
);

test('on a phone whose display dump tells nothing, the older commands give the same facts', async () => {
  const { demo } = await startDemo({ faults: ['size-override'] });
  const olderForms: Record<string, string> = {
    'window displays': 'Display: mDisplayId=0\n',
    'window windows': 'mCurrentFocus=Window{5e9b13b u0 com.example/com.example.MainActivity}\n',
    'window InputMethod': 'mGivenContentInsets=[0,476][0,0]\nmFrame=[0,24][360,780]\n',
    input_method: 'mShowRequested=true mInputShown=true\n',
  };
  const { port } = await switchboard({ A: demo }, (service) => {
    const output = olderForms[/^exec:dumpsys (.*); echo/.exec(service)?.[1] ?? ''];
    return output === undefined ? undefined : { output };
  });
  expect(await (await hubOn(port)).hub.choose().capture({})).toMatchObject({
    size: { width: 360, height: 780 },
    facts: { packageName: 'com.example', keyboardShown: true, keyboardBounds: [0, 500, 360, 780], densityDpi: 160 },
  });
});

test('a black picture of a secure window is marked as that', async () => {
  const { demo, phone } = await rig();
  await launch(phone, 'com.android.settings');
  expect((await phone.capture({ screenshot: true })).facts.isSecure).toBeUndefined();
  demo.setFault('secure-screen', true);
  expect((await phone.capture({ screenshot: true })).facts.isSecure).toBe(true);
});

test('a fast read that holds only the system bars is no screen, and a late root is waited for', async () => {
  const { demo, phone } = await rig({ limits: { pollMs: 30 } });
  await phone.fastReader.enable();
  demo.setFault('null-root', true);
  await expect(phone.capture({ settle: true })).rejects.toMatchObject(failure('null-root', /only its system bars/));
  setTimeout(() => demo.setFault('null-root', false), 100);
  expect(semanticOf(await phone.capture({ settle: true })).text).toContain('Settings');
});

test('a dump of another display is refused, and not shown over the main one', async () => {
  const { demo } = await startDemo({ faults: ['second-display'] });
  const { port } = await switchboard({ A: demo }, (service) =>
    isDump(service) ? { output: treeOf(textNode('Alarm')) } : undefined,
  );
  await expect((await hubOn(port)).hub.choose().capture({})).rejects.toMatchObject(
    failure('read-failed', /^Another display has the focus/),
  );
});
