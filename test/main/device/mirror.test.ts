import { describe, expect, test } from 'vitest';
import type { MirrorEvent } from '../../../shared/device/mirror';
import { eventually } from './helpers';
import { becomes, hubOn, launch, noScrcpyServer, rig, startDemo, watch } from './rig';
import { switchboard } from './switchboard';

const PORTRAIT = { width: 360, height: 780 };
const LANDSCAPE = { width: 780, height: 360 };
const pictureTypes = (events: MirrorEvent[]) => events.map(({ type }) => type).filter((type) => type !== 'status');

describe.each([
  { method: 'scrcpy', faults: [], notice: /^$/ },
  { method: 'screenrecord', faults: ['no-scrcpy'], notice: /scrcpy server stopped on the phone \(.*(error|Exception)/ },
  { method: 'screenshots', faults: ['no-scrcpy', 'no-screenrecord'], notice: /scrcpy.*screenrecord does not work/ },
] as const)('by $method', ({ method, faults, notice }) => {
  const opening = method === 'screenshots' ? ['display', 'still'] : ['display', 'config', 'frame'];

  test('says why no better method is used, follows rotation and folding, and takes input', async () => {
    const { demo, phone, inputs } = await rig({ faults: [...faults] });
    const subscriber = watch(phone);
    await subscriber.shows(method, PORTRAIT);
    expect(subscriber.seen.status?.notice ?? '').toMatch(notice);
    expect(pictureTypes(subscriber.seen.events).slice(0, opening.length)).toEqual(opening);
    demo.rotate(1);
    await subscriber.shows(method, LANDSCAPE);
    demo.fold({ width: 600, height: 704 });
    await subscriber.shows(method, { width: 704, height: 600 });

    inputs.length = 0;
    const display = subscriber.seen.display!;
    await Promise.all([
      phone.input({ type: 'touch', phase: 'down', point: [1, 1], display: PORTRAIT }),
      phone.input({ type: 'touch', phase: 'up', point: [1, 1], display: PORTRAIT }),
      phone.input({ type: 'touch', phase: 'down', point: [300, 400], display }),
      phone.input({ type: 'touch', phase: 'move', point: [300, 300], display }),
      phone.input({ type: 'touch', phase: 'up', point: [300, 200], display }),
      phone.input({ type: 'key', key: 'back' }),
      phone.input({ type: 'text', text: "it's" }),
      phone.input({ type: 'wheel', point: [300, 300], display, notchesX: 0, notchesY: 1 }),
    ]);
    await eventually(() =>
      expect(inputs).toMatchObject([
        { input: 'swipe', x: 300, y: 400, toX: 300, toY: 200 },
        { input: 'key', code: 4 },
        { input: 'text', text: "it's" },
        method === 'scrcpy' ? { input: 'scroll', vertical: expect.closeTo(-1) } : { input: 'swipe', y: 300, toY: 236 },
      ]),
    );
  });

  test('a second subscriber of a still screen gets a picture, and the last to leave ends the stream', async () => {
    const { demo, phone } = await rig({ faults: [...faults] });
    const first = watch(phone);
    await first.shows(method, PORTRAIT);
    const second = watch(phone);
    await second.shows(method, PORTRAIT);
    expect(pictureTypes(second.seen.events).slice(0, opening.length)).toEqual(opening);
    expect(demo.processes().length).toBeLessThanOrEqual(2);

    first.view.close();
    const eventsAtLeaving = first.seen.events.length;
    demo.rotate(1);
    await second.shows(method, LANDSCAPE);
    second.view.close();
    await eventually(() => expect([demo.openSockets().length, demo.processes()]).toEqual([1, []]));
    expect(first.seen.events).toHaveLength(eventsAtLeaving);
  });
});

test('a reset decoder gets a config and a key frame, and a burst of requests restarts the encoder once', async () => {
  const { phone } = await rig();
  const { seen, view, shows } = watch(phone);
  await shows('scrcpy', PORTRAIT);
  seen.events.length = 0;
  for (let asked = 0; asked < 10; asked++) view.requestKeyFrame();
  await eventually(() => expect(seen.events.slice(0, 2)).toMatchObject([{ type: 'config' }, { key: true }]));
  await phone.capture({ settle: true });
  expect(seen.events.filter(({ type }) => type === 'config')).toHaveLength(1);
});

test('a mirror that is closed as it starts leaves nothing on the phone', async () => {
  const { demo } = await startDemo();
  let starting = false;
  const { port } = await switchboard({ A: demo }, (service) => {
    starting ||= service.includes('app_process');
    return service.includes('app_process') ? 'hang' : undefined;
  });
  const { view } = watch((await hubOn(port)).hub.choose());
  await eventually(() => expect(starting).toBe(true));
  expect(demo.state.files.join()).toContain('scrcpy');
  view.close();
  await eventually(() => expect(demo.state.files.join()).not.toContain('scrcpy'));
});

test('a dead scrcpy server is started again', async () => {
  const { demo, phone, runs } = await rig();
  const subscriber = watch(phone);
  await subscriber.shows('scrcpy', PORTRAIT);
  demo.killScrcpy();
  await eventually(() => expect(runs('app_process')).toBe(2));
  await subscriber.shows('scrcpy', PORTRAIT);
});

test('a mirror waits for a phone that is away, then wakes it', async () => {
  const { demo, phone } = await rig();
  demo.unplug();
  await becomes(phone, 'disconnected');
  const subscriber = watch(phone);
  await eventually(() => expect(subscriber.seen.status).toEqual({ state: 'waiting', notice: phone.info().advice }));
  demo.sleep();
  demo.plug();
  await subscriber.shows('scrcpy', PORTRAIT);
  await eventually(() => expect(demo.state.screenOn).toBe(true));
});

test('with no server file it says why, and moves to scrcpy once there is one', async () => {
  let source = noScrcpyServer;
  const { phone } = await rig({ server: { scrcpyServer: (signal) => source(signal) } });
  const subscriber = watch(phone);
  await subscriber.shows('screenrecord', PORTRAIT);
  expect(subscriber.seen.status?.notice).toContain('could not be downloaded (offline)');
  source = () => Promise.resolve({ bytes: Buffer.from('stand-in'), version: '3.3.4' });
  await subscriber.shows('scrcpy', PORTRAIT);
  expect(subscriber.seen.status?.notice).toBeUndefined();
});

test('a server file that failed on the phone is not tried again, but another is', async () => {
  let file = { bytes: Buffer.from('old'), version: '2.4' };
  let asked = 0;
  const { phone, runs } = await rig({ server: { scrcpyServer: () => (asked++, Promise.resolve(file)) } });
  const subscriber = watch(phone);
  await subscriber.shows('screenrecord', PORTRAIT);
  await eventually(() => expect(asked).toBeGreaterThan(2));
  expect(runs('app_process')).toBe(1);
  file = { bytes: Buffer.from('new'), version: '3.3.4' };
  await subscriber.shows('scrcpy', PORTRAIT);
});

test('a screen that is off is explained until it is woken', async () => {
  const { demo, phone } = await rig();
  const subscriber = watch(phone);
  await subscriber.shows('scrcpy', PORTRAIT);
  demo.sleep();
  await phone.capture({});
  await eventually(() => expect(subscriber.seen.status?.notice).toMatch(/screen is off/));
  await phone.input({ type: 'key', key: 'wake' });
  await eventually(() => expect(subscriber.seen.status?.notice).toBeUndefined());
});

test.each([[[]], [['wrong-video-size']], [['size-override']]] as const)(
  'a touch lands on a display whose video is scaled and rounded, with the faults %j',
  async (faults) => {
    const size = { width: 1080, height: 2340 };
    const { phone, inputs } = await rig({ size, densityDpi: 420, faults: [...faults] });
    const subscriber = watch(phone);
    await subscriber.shows('scrcpy', size);
    await subscriber.tap(1070, 1201);
    const near = (value: number) => expect.toSatisfy((seen: number) => Math.abs(seen - value) <= 2);
    await eventually(() => expect(inputs).toMatchObject([{ x: near(1070), y: near(1201) }]));
  },
);

test('a finger left down by a closing subscriber is lifted, and clicks nothing', async () => {
  const { phone, inputs } = await rig();
  const [leaving, staying] = [watch(phone), watch(phone)];
  await staying.shows('scrcpy', PORTRAIT);
  await phone.input({ type: 'touch', phase: 'down', point: [20, 300], display: PORTRAIT });
  leaving.view.close();
  await phone.input({ type: 'touch', phase: 'up', point: [20, 300], display: PORTRAIT });
  await phone.input({ type: 'key', key: 'volume_up' });
  await eventually(() => expect(inputs).toEqual([{ input: 'key', code: 24 }]));
});

test('the last subscriber’s finger is cancelled and lifted before the server is ended', async () => {
  const { demo } = await startDemo();
  const { port, sentToScrcpy } = await switchboard({ A: demo });
  const phone = (await hubOn(port)).hub.choose();
  const { view, shows } = watch(phone);
  await shows('scrcpy', PORTRAIT);
  await phone.input({ type: 'touch', phase: 'down', point: [16, 32], display: PORTRAIT });
  view.close();
  await eventually(() => expect(demo.processes()).toEqual([]));
  // A finger at (16, 32) of a 360 x 776 video.
  const touch = (action: string, pressure: string) =>
    `02 ${action} fffffffffffffffe 00000010 00000020 0168 0308 ${pressure} 00000000 00000000`.replaceAll(' ', '');
  expect(sentToScrcpy()).toBe(touch('00', 'ffff') + touch('03', '0000') + touch('01', '0000'));
});

test('text that has no keys is pasted', async () => {
  const { phone, inputs, runs } = await rig();
  await watch(phone).shows('scrcpy', PORTRAIT);
  await phone.input({ type: 'text', text: 'नमस्ते' });
  expect(inputs).toContainEqual({ input: 'paste', text: 'नमस्ते' });
  expect(runs('app_process')).toBe(1);
});

test('blocked input is explained', async () => {
  const { phone } = await rig({ faults: ['blocked-input'] });
  const subscriber = watch(phone);
  await subscriber.shows('scrcpy', PORTRAIT);
  await subscriber.tap(20, 300);
  await eventually(() => expect(subscriber.seen.status?.notice).toMatch(/USB debugging \(Security settings\)/));
});

test.each([[['secure-screen']], [['secure-screen-empty', 'no-scrcpy', 'no-screenrecord']]] as const)(
  'a secure screen is explained for as long as it shows, with the faults %j',
  async (faults) => {
    const { demo, phone } = await rig({ faults: [...faults] });
    const { seen } = watch(phone);
    await launch(phone, 'com.android.settings');
    await eventually(() =>
      expect(seen.status).toMatchObject({ state: 'live', notice: expect.stringMatching(/FLAG_SECURE/) }),
    );
    demo.setFault(faults[0], false);
    await eventually(async () => {
      await phone.capture({});
      expect(seen.status?.notice ?? '').not.toMatch(/FLAG_SECURE/);
    });
  },
);

test('screenshots of a still screen are sent once', async () => {
  const { phone, runs } = await rig({ faults: ['no-scrcpy', 'no-screenrecord'] });
  await launch(phone, 'com.android.settings');
  await phone.capture({ settle: true });
  const { seen } = watch(phone);
  await eventually(() => expect(runs('screencap')).toBeGreaterThanOrEqual(5));
  // The status bar's clock may tick once meanwhile.
  expect(seen.pictures).toBeOneOf([1, 2]);
});

test('a phone that hangs is not called live, until it answers again', async () => {
  const { demo } = await startDemo();
  let isHung = false;
  const { port } = await switchboard({ one: demo }, () => (isHung ? 'hang' : undefined));
  const { hub } = await hubOn(port, { limits: { pingMs: 30, answerMs: 400 } });
  const { seen } = watch(hub.choose());
  await eventually(() => expect(seen.status).toEqual({ state: 'live', method: 'scrcpy' }));
  isHung = true;
  await eventually(() =>
    expect(seen.status).toMatchObject({ state: 'unresponsive', notice: expect.stringMatching(/does not answer/) }),
  );
  isHung = false;
  await eventually(() => expect(seen.status).toEqual({ state: 'live', method: 'scrcpy' }));
});
