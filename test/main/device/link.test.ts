import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDemoPhone, WIRELESS } from '../../../main/demo-phone';
import { behindRealAdb, hasAdb } from '../../support/adb';
import { closedPort, eventually, listen, temporaryFolder } from './helpers';
import { becomes, failure, hubOn, launch, nodeCalled, rig, screenOf, serverAt, startDemo, tapOn, watch } from './rig';
import { switchboard } from './switchboard';

test('a phone is the same object before and after it is unplugged', async () => {
  const { demo, hub, phone } = await rig();
  const told: string[] = [];
  hub.onChange(({ phones }) => told.push(phones.map(({ state }) => state).join()));
  demo.unplug();
  await becomes(phone, 'disconnected');
  await expect(phone.capture({})).rejects.toMatchObject(failure('disconnected', /Plug it in/));
  expect(() => hub.choose()).toThrow(expect.objectContaining(failure('no-phone', /USB debugging/)));
  demo.plug();
  await becomes(phone, 'ready');
  expect(hub.phone(phone.id)).toBe(phone);
  expect((await phone.capture({})).nodes.length).toBeGreaterThan(5);
  expect([told[0], told.at(-1)]).toEqual(['disconnected', 'ready']);
});

test.each([
  ['unauthorized', /accept its "Allow USB debugging\?" prompt/],
  ['offline', /Plug it in again/],
] as const)('an %s phone says what to do, and keeps its id once it is ready', async (state, advice) => {
  const { demo } = await startDemo({ faults: [state] });
  const { hub } = await hubOn(demo.port);
  expect(hub.list().phones).toMatchObject([{ state, advice: expect.stringMatching(advice) }]);
  expect(() => hub.choose()).toThrow(expect.objectContaining(failure(state, advice)));
  const phone = hub.phone(hub.list().phones[0]!.id);
  await expect(phone.perform({ type: 'key', key: 'home' })).rejects.toMatchObject(failure(state, advice));
  demo.setFault(state, false);
  await becomes(phone, 'ready');
  expect(hub.list().phones).toHaveLength(1);
});

test('a killed adb server is reported, and followed again when it is back', async () => {
  const { demo, hub, phone } = await rig();
  await demo.dropServer();
  await eventually(() => expect(hub.list().servers[0]?.advice).toMatch(/No adb server answers at 127/));
  expect(phone.info().state).toBe('disconnected');
  expect(() => hub.choose()).toThrow(expect.objectContaining({ code: 'no-adb' }));
  await demo.restartServer();
  await becomes(phone, 'ready');
  expect(hub.list().servers).toMatchObject([{ state: 'up' }]);
});

test.skipIf(process.platform === 'win32')(
  'adb is run only when no server answers, and its failure is told',
  async () => {
    const adb = join(temporaryFolder(), 'adb');
    writeFileSync(adb, '#!/bin/sh\necho "error: cannot bind ($*)" >&2\nexit 1\n', { mode: 0o755 });
    const setting = { path: `${adb}-missing` };
    const port = await closedPort();
    const { hub } = await hubOn(port, { server: { start: true, adbPath: () => setting.path } });
    expect(() => hub.choose()).toThrow(expect.objectContaining(failure('no-adb', /no adb program at .*Settings/)));
    setting.path = adb;
    await eventually(() => expect(hub.list().servers[0]?.advice).toContain(`cannot bind (-P ${port} start-server)`));
    const demo = await startDemoPhone({ port });
    await eventually(() => expect(hub.choose().info().state).toBe('ready')).finally(() => demo.close());
  },
);

test.skipIf(process.platform === 'win32')('the port of a tunnel that has dropped is left free for it', async () => {
  const adb = join(temporaryFolder(), 'adb');
  writeFileSync(adb, '#!/bin/sh\ntouch "$0-ran"\nexit 1\n', { mode: 0o755 });
  const { demo, hub, phone } = await rig({ server: { start: true, adbPath: () => adb } });
  await demo.close();
  await eventually(() => expect(hub.list().servers[0]?.advice).toMatch(/No adb server answers|could not start/));
  expect(existsSync(`${adb}-ran`)).toBe(false);
  await startDemo({ port: demo.port });
  await becomes(phone, 'ready');
});

test('a fallback server’s phone is chosen only by its serial, or when no other is there', async () => {
  const [spare, own] = [await startDemo(), await startDemo()];
  const { hub } = await hubOn(spare.demo.port, { server: { name: 'spare', isFallback: true } });
  await hub.follow(serverAt((await switchboard({ OWN: own.demo })).port, { name: 'own' }));
  expect(hub.choose().info().server).toBe('own');
  expect(hub.choose(spare.demo.serial).info().server).toBe('spare');
});

test('a phone that is not ready is not passed over for a fallback', async () => {
  const { demo, hub, phone } = await rig();
  await hub.follow(serverAt((await startDemo()).demo.port, { name: 'spare', isFallback: true }));
  demo.unplug();
  await becomes(phone, 'disconnected');
  expect(hub.choose().info().server).toBe('spare');
  demo.plug('unauthorized');
  await becomes(phone, 'unauthorized');
  expect(() => hub.choose()).toThrow(/Allow USB debugging/);
});

test('something else on adb’s port is named as that', async () => {
  const port = await listen(
    createServer((socket) =>
      socket
        .on('error', () => {})
        .resume()
        .write('HTTP/1.1 400 Bad\r\n'),
    ),
  );
  const { hub } = await hubOn(port);
  expect(hub.list().servers[0]?.advice).toMatch(/does not answer as an adb server/);
});

test('a phone listed twice shows once, answers to both serials, and goes on over Wi-Fi', async () => {
  const { demo, hub, phone } = await rig({ faults: ['listed-twice'] });
  expect(hub.list().phones).toMatchObject([{ serial: demo.serial }]);
  demo.unplug();
  await eventually(() =>
    expect(phone.info()).toMatchObject({ state: 'ready', serial: expect.stringContaining(' (2)') }),
  );
  expect(hub.choose(phone.info().serial)).toBe(hub.choose(demo.serial));
  await launch(phone, 'com.android.settings');
  expect(demo.state.foregroundPackage).toBe('com.android.settings');
});

test('several phones on one server are told apart, whatever their serials hold', async () => {
  const [one, two] = await Promise.all([startDemo({ serial: 'ONE' }), startDemo({ serial: 'TWO' })]);
  const { port } = await switchboard({ ' lead and space': one.demo, TWO: two.demo });
  const { hub } = await hubOn(port);
  expect(() => hub.choose()).toThrow(expect.objectContaining(failure('several-phones', /" lead and space".*--serial/)));
  expect(() => hub.choose('THREE')).toThrow(expect.objectContaining(failure('no-phone', /"THREE"/)));
  expect(() => hub.phone('test/THREE')).toThrow(expect.objectContaining({ code: 'unknown-phone' }));
  await hub.choose(' lead and space').perform({ type: 'key', key: 'volume_up' });
  expect([one.inputs, two.inputs]).toEqual([[{ input: 'key', code: 24 }], []]);
});

test('each server’s phones get that server’s scrcpy file', async () => {
  const { hub, phone, demo } = await rig();
  const other = await startDemo();
  await hub.follow(
    serverAt(other.demo.port, { name: 'other', scrcpyServer: () => Promise.reject(new Error('None.')) }),
  );
  await watch(phone).shows('scrcpy', demo.state.size);
  await watch(hub.phone(hub.list().phones[1]!.id)).shows('screenrecord', demo.state.size);
  expect(other.runs('app_process')).toBe(0);
});

test('pairing and connecting over Wi-Fi, with each way of getting it wrong', async () => {
  const { demo, hub, phone } = await rig();
  const { pairAddress, connectAddress, code } = WIRELESS;
  await expect(hub.pair('test', '192.0.2.10', code)).rejects.toMatchObject(failure('bad-input', /address and port/));
  await expect(hub.pair('test', pairAddress, '12:34')).rejects.toMatchObject(failure('bad-input', /six digits/));
  await expect(hub.pair('test', pairAddress, '000000')).rejects.toMatchObject(failure('pair-failed', /Wrong password/));
  await expect(hub.connect('nowhere', connectAddress)).rejects.toMatchObject({ code: 'unknown-server' });
  await expect(hub.connect('test', connectAddress)).rejects.toMatchObject({ code: 'unauthorized' });
  await hub.pair('test', pairAddress, code);
  await expect(hub.connect('test', pairAddress)).rejects.toMatchObject(
    failure('connect-failed', /not the pairing port/),
  );
  await hub.connect('test', connectAddress);
  demo.unplug();
  await eventually(() =>
    expect(hub.list().phones).toMatchObject([{ id: phone.id, serial: connectAddress, state: 'ready' }]),
  );
});

test('an action whose link drops has an unknown outcome, and is not sent again', async () => {
  const { phone, inputs } = await rig({ faults: ['link-drop'] });
  await expect(phone.perform({ type: 'tap', point: [5, 300] })).rejects.toMatchObject(
    failure('fate-unknown', /may or may not have happened/),
  );
  await eventually(() => phone.capture({}));
  expect(inputs).toEqual([{ input: 'tap', x: 5, y: 300 }]);
});

test('a call that hangs can be cancelled, times out, and leaves no socket', async () => {
  const { demo } = await startDemo();
  const hung: string[] = [];
  const board = await switchboard({ A: demo }, (service) =>
    /^exec:(input|uiautomator)/.test(service) && hung.push(service) ? 'hang' : undefined,
  );
  const { hub } = await hubOn(board.port, { limits: { readMs: 200 } });
  const phone = hub.choose();
  const stop = new AbortController();
  const pressing = phone.perform({ type: 'key', key: 'back' }, stop.signal);
  await eventually(() => expect(hung).toHaveLength(1));
  stop.abort(new Error('Stopped'));
  await expect(pressing).rejects.toBe(stop.signal.reason);
  await expect(phone.capture({})).rejects.toMatchObject(failure('timeout', /"uiautomator" command took more than/));
  await eventually(() => expect(board.openSockets()).toBe(1));
});

test(
  '50 cycles of unplugging and rotating leave a working mirror, a true capture, and nothing running',
  { tags: 'slow' },
  async () => {
    const { demo, hub, phone, inputs } = await rig();
    const subscriber = watch(phone);
    const running = () => ({ sockets: demo.openSockets().length, processes: demo.processes().length });
    await launch(phone, 'com.android.settings');
    await subscriber.shows('scrcpy', demo.state.size);
    // The list of phones, and scrcpy's shell, video and control.
    await eventually(() => expect(running().sockets).toBe(4));
    const atFirst = running();
    for (let cycle = 1; cycle <= 50; cycle++) {
      // Some cycles pull the cable in the middle of a read, and some before the mirror is back.
      const reading = phone.capture({}).catch(() => undefined);
      if (cycle % 2) await reading;
      demo.unplug();
      await becomes(phone, 'disconnected');
      demo.rotate((cycle % 4) as 0 | 1 | 2 | 3);
      demo.plug();
      await becomes(phone, 'ready');
      if (cycle % 3) await subscriber.shows('scrcpy', demo.state.size);
    }
    demo.rotate(1);
    await subscriber.shows('scrcpy', { width: 780, height: 360 });
    expect(await phone.capture({ settle: true })).toMatchObject({ rotation: 1, size: subscriber.seen.display });
    await subscriber.tap(...(await nodeCalled(phone, 'Network & internet')).tap);
    await eventually(() => nodeCalled(phone, 'Airplane mode'));
    expect(inputs.filter(({ input }) => input !== 'key')).toHaveLength(1);
    await eventually(() => expect(running()).toEqual(atFirst));

    await hub.close();
    await eventually(() => expect([demo.openSockets(), demo.processes()]).toEqual([[], []]));
  },
);

test.skipIf(!hasAdb)('through a real adb server: capture, tap and mirror', async ({ onTestFinished }) => {
  const { demo } = await startDemo();
  const real = await behindRealAdb(demo);
  onTestFinished(() => real.stop());
  const { hub } = await hubOn(real.port);
  const phone = hub.choose(real.serial);
  expect(await phone.capture({ screenshot: true })).toMatchObject({ screenshot: expect.any(Uint8Array) });
  await tapOn(phone, 'Settings');
  const subscriber = watch(phone);
  await subscriber.shows('scrcpy', demo.state.size);
  await subscriber.tap(...(await nodeCalled(phone, 'Network & internet')).tap);
  await eventually(async () => expect((await screenOf(phone)).text).toContain('Airplane mode'));
  await phone.fastReader.enable();
  expect(await phone.capture({})).toMatchObject({ reader: 'fast' });
  await hub.close();
  await eventually(() => expect(demo.processes()).toEqual([]));
});
