import { expect, test } from 'vitest';
import type { DemoPhone } from '../../../main/demo-phone';
import { Link } from '../../../main/device/adb/link';
import { DEFAULT_LIMITS } from '../../../main/device/limits';
import type { Phone } from '../../../main/device/phone';
import { eventually } from './helpers';
import { becomes, failure, hubOn, rig, startDemo } from './rig';
import { switchboard } from './switchboard';

const PACKAGE = 'io.appium.uiautomator2.server';
const installed = (demo: DemoPhone) => demo.state.packages.filter((name) => name.startsWith(PACKAGE));
const readerOf = async (phone: Phone) => (await phone.capture({})).reader;
const byHand = (demo: DemoPhone, ...words: string[]) =>
  new Link({ host: '127.0.0.1', port: demo.port }, demo.serial, DEFAULT_LIMITS).run(words);

test('it is installed only on request, reads what a dump cannot, and can be released and removed', async () => {
  const { demo, phone, runs } = await rig();
  expect([await readerOf(phone), phone.info().reader.fast, installed(demo)]).toEqual(['dump', 'not-installed', []]);

  await phone.fastReader.enable();
  demo.setFault('idle-timeout', true);
  const capture = await phone.capture({ settle: true, screenshot: true });
  expect(capture).toMatchObject({
    reader: 'fast',
    settled: true,
    size: demo.state.size,
    screenshot: expect.any(Uint8Array),
  });
  expect(capture.windows.length).toBeGreaterThan(1);
  expect(capture.nodes.some(({ attributes }) => attributes.actions?.includes('ACTION_CLICK'))).toBe(true);
  expect(phone.info().reader).toEqual({ inUse: 'fast', fast: 'running' });
  expect(demo.state.files.filter((path) => path.endsWith('.apk') && path.includes('tapscope'))).toEqual([]);
  demo.setFault('idle-timeout', false);

  await phone.fastReader.release();
  expect([await readerOf(phone), phone.info().reader.fast]).toEqual(['dump', 'released']);
  await phone.fastReader.enable();
  expect([await readerOf(phone), runs('pm', 'install')]).toEqual(['fast', 2]);

  await phone.fastReader.remove();
  expect([await readerOf(phone), phone.info().reader.fast, installed(demo)]).toEqual(['dump', 'not-installed', []]);
  await eventually(() => expect([demo.processes(), demo.openSockets().length]).toEqual([[], 1]));
});

test('it comes back after unplugging and after being killed, stops on quit, and starts only where agreed', async () => {
  const { demo, hub, phone, dataDir } = await rig();
  await phone.fastReader.enable();
  demo.unplug();
  await becomes(phone, 'disconnected');
  await eventually(() => expect(demo.processes()).toEqual([]));
  demo.plug();
  await eventually(() => expect(phone.info()).toMatchObject({ state: 'ready', reader: { fast: 'running' } }));
  await byHand(demo, 'am', 'force-stop', PACKAGE);
  expect(await readerOf(phone)).toBe('fast');
  await hub.close();
  await eventually(() => expect(demo.processes()).toEqual([]));

  expect(await readerOf((await hubOn(demo.port)).hub.choose())).toBe('dump');
  expect(await readerOf((await hubOn(demo.port, { dataDir })).hub.choose())).toBe('fast');
});

test('removing it on the phone takes the agreement back', async () => {
  const { demo, phone, runs } = await rig();
  await phone.fastReader.enable();
  await byHand(demo, 'pm', 'uninstall', PACKAGE);
  expect([await readerOf(phone), phone.info().reader.fast, runs('pm', 'install')]).toEqual([
    'dump',
    'not-installed',
    2,
  ]);
});

test('a tool that holds the phone is named, and stopped only on request', async () => {
  const { demo, phone } = await rig({ faults: ['reader-held'] });
  await expect(phone.fastReader.enable()).rejects.toMatchObject(failure('reader-held', /^Maestro is reading/));
  expect(phone.info().reader).toEqual({ inUse: 'dump', fast: 'failed', advice: expect.stringContaining('Maestro') });
  expect(demo.processes().join()).toContain('maestro');
  await phone.fastReader.evictOther();
  expect(await readerOf(phone)).toBe('fast');
});

test('a server that is somebody else’s keeps its session', async () => {
  const { demo, phone: theirs, runs } = await rig();
  await theirs.fastReader.enable();
  const { hub } = await hubOn(demo.port);
  await expect(hub.choose().fastReader.enable()).rejects.toMatchObject(failure('reader-held', /^Appium is reading/));
  await expect(hub.choose().fastReader.remove()).rejects.toMatchObject(failure('reader-held', /^Appium is reading/));
  await hub.choose().fastReader.release();
  await hub.close();
  expect([await readerOf(theirs), runs('am', 'instrument')]).toEqual(['fast', 1]);
});

test('a process that was using another’s reader starts its own when that one quits', async () => {
  const { demo, hub, phone, dataDir, runs } = await rig();
  await phone.fastReader.enable();
  const guest = (await hubOn(demo.port, { dataDir })).hub.choose();
  expect([await readerOf(guest), runs('am', 'instrument')]).toEqual(['fast', 1]);
  await hub.close();
  expect([await readerOf(guest), runs('am', 'instrument')]).toEqual(['fast', 2]);
});

test('a phone that refuses the install says which switch to set, and is still read by dumps', async () => {
  const { demo } = await startDemo();
  const { port } = await switchboard({ A: demo }, (service) =>
    service.startsWith('exec:pm install') ? { output: 'Failure [INSTALL_FAILED_USER_RESTRICTED]\n' } : undefined,
  );
  const phone = (await hubOn(port)).hub.choose();
  await expect(phone.fastReader.enable()).rejects.toMatchObject(failure('install-failed', /"Install via USB"/));
  expect([await readerOf(phone), demo.state.files.join()]).toEqual(['dump', expect.not.stringContaining('tapscope')]);
});

test('a server that fails every read makes way for dumps, and says why', async () => {
  const { demo } = await startDemo();
  const body = JSON.stringify({ value: { error: 'unknown error', message: 'java.lang.StackOverflowError' } });
  let broken = false;
  const { port } = await switchboard({ A: demo }, (service) =>
    broken && service === 'tcp:6790'
      ? { output: `HTTP/1.1 500 Error\r\nContent-Length: ${body.length}\r\n\r\n${body}` }
      : undefined,
  );
  const phone = (await hubOn(port, { limits: { retryMs: 60_000 } })).hub.choose();
  await phone.fastReader.enable();
  broken = true;
  expect(await readerOf(phone)).toBe('dump');
  expect(phone.info().reader).toMatchObject({ fast: 'failed', advice: expect.stringContaining('StackOverflowError') });
});

test('a quick read asks the system once, unless it shares its read with a caller who needs more', async () => {
  const { phone, runs } = await rig();
  await phone.fastReader.enable();
  const questionsIn = async (read: () => Promise<unknown>) => {
    const before = runs('dumpsys', 'window', 'displays');
    await read();
    return runs('dumpsys', 'window', 'displays') - before;
  };
  expect(await questionsIn(() => phone.capture({ quick: true }))).toBe(1);
  expect(await questionsIn(() => Promise.all([phone.capture({ quick: true }), phone.capture({})]))).toBe(2);
});
