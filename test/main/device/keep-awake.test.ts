import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { DemoPhone } from '../../../main/demo-phone';
import { Link } from '../../../main/device/adb/link';
import { DEFAULT_LIMITS } from '../../../main/device/limits';
import { eventually, temporaryFolder } from './helpers';
import { becomes, failure, hubOn, rig, startDemo } from './rig';

const AWAKE = ['2147483647', '7'];

function sleepSettings({ state: { settings } }: DemoPhone) {
  return [settings.system.screen_off_timeout, settings.global.stay_on_while_plugged_in];
}

const byHand = (demo: DemoPhone, ...words: string[]) =>
  new Link({ host: '127.0.0.1', port: demo.port }, demo.serial, DEFAULT_LIMITS).run(['settings', ...words]);

const filesIn = (dataDir: string) =>
  readdirSync(dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('the phone is woken and kept awake until the last claim ends, and an unset setting is unset again', async () => {
  const { demo, phone, dataDir } = await rig();
  await byHand(demo, 'delete', 'global', 'stay_on_while_plugged_in');
  const before = sleepSettings(demo);
  demo.sleep();
  const [first, second] = await Promise.all([phone.keepAwake(), phone.keepAwake()]);
  expect(demo.state.screenOn).toBe(true);
  await first();
  await first();
  expect(sleepSettings(demo)).toEqual(AWAKE);
  await second();
  expect(sleepSettings(demo)).toEqual([before[0], undefined]);
  expect(filesIn(dataDir)).toEqual([]);
});

test('two phones of one identity behind different adb servers each get their own timeout back', async () => {
  const one = await rig();
  const other = await rig({ dataDir: one.dataDir });
  await byHand(other.demo, 'put', 'system', 'screen_off_timeout', '15000');
  const before = [one, other].map(({ demo }) => sleepSettings(demo));
  const releases = [await one.phone.keepAwake(), await other.phone.keepAwake()];
  for (const release of releases) await release();
  expect([one, other].map(({ demo }) => sleepSettings(demo))).toEqual(before);
});

test('a timeout that release 0.1 left stored is put back', async () => {
  const [{ demo }, dataDir] = [await startDemo(), temporaryFolder()];
  await byHand(demo, 'put', 'system', 'screen_off_timeout', AWAKE[0]);
  const folder = join(dataDir, 'phones', createHash('sha256').update(demo.serial).digest('hex').slice(0, 16));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'awake.json'), '{"version":1,"before":{"screen_off_timeout":"45000"}}');
  await hubOn(demo.port, { dataDir });
  await eventually(() => expect([sleepSettings(demo)[0], filesIn(dataDir)]).toEqual(['45000', []]));
});

test('a value that the user chose meanwhile is kept', async () => {
  const { demo, phone, hub } = await rig();
  const before = sleepSettings(demo);
  await phone.keepAwake();
  await byHand(demo, 'put', 'system', 'screen_off_timeout', '15000');
  await hub.close();
  expect(sleepSettings(demo)).toEqual(['15000', before[1]]);
});

test('a phone that comes back is woken during a run, and restored after one', async () => {
  const { demo, phone } = await rig();
  const before = sleepSettings(demo);
  const release = await phone.keepAwake();
  demo.unplug();
  await becomes(phone, 'disconnected');
  demo.sleep();
  demo.plug();
  await eventually(() => expect(demo.state.screenOn).toBe(true));
  demo.unplug();
  await becomes(phone, 'disconnected');
  await release();
  expect(sleepSettings(demo)).toEqual(AWAKE);
  demo.plug();
  await eventually(() => expect(sleepSettings(demo)).toEqual(before));
});

test('another process’s claim and reader are left alone while it lives, and put right after it crashes', async () => {
  const { demo } = await startDemo();
  const dataDir = temporaryFolder();
  const before = sleepSettings(demo);
  const script = join(import.meta.dirname, 'crashing-process.ts');
  const other = spawn(process.execPath, ['--import', 'tsx', script, dataDir, String(demo.port), 'reader'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void other.kill('SIGKILL'));
  expect(String(await Promise.race([once(other.stdout, 'data'), once(other, 'exit')]))).toBe('holding\n');
  const readerProcesses = demo.processes();

  const guest = (await hubOn(demo.port, { dataDir })).hub;
  await (
    await guest.choose().keepAwake()
  )();
  expect(await guest.choose().capture({})).toMatchObject({ reader: 'fast' });
  await guest.close();
  expect(sleepSettings(demo)).toEqual(AWAKE);
  await eventually(() => expect(demo.processes()).toEqual(readerProcesses));

  other.kill('SIGKILL');
  await once(other, 'exit');
  const { hub } = await hubOn(demo.port, { dataDir });
  await eventually(() => expect(sleepSettings(demo)).toEqual(before));
  expect(await hub.choose().capture({})).toMatchObject({ reader: 'fast' });
  await hub.close();
  await eventually(() => expect(demo.processes()).toEqual([]));
});

test('a phone that refuses the settings says so, and nothing is left to restore', async () => {
  const { phone, dataDir } = await rig({ faults: ['settings-denied'] });
  await expect(phone.keepAwake()).rejects.toMatchObject(failure('settings-denied', /"Stay awake"/));
  expect(filesIn(dataDir)).toEqual([]);
});

test('a record from a later version is refused, and not written over', async () => {
  const { phone, dataDir } = await rig();
  await phone.keepAwake();
  const record = filesIn(dataDir).find((path) => path.endsWith('.json'))!;
  expect(JSON.parse(readFileSync(record, 'utf8'))).toMatchObject({ version: 1 });
  writeFileSync(record, '{"version":2}');
  await expect(phone.keepAwake()).rejects.toMatchObject(failure('newer-format', /newer Tapscope/));
  expect(readFileSync(record, 'utf8')).toBe('{"version":2}');
});

test('settings are not changed where their old values cannot be stored', async () => {
  const dataDir = join(temporaryFolder(), 'a-file');
  writeFileSync(dataDir, '');
  const { phone, runs } = await rig({ dataDir });
  await expect(phone.keepAwake()).rejects.toMatchObject(failure('storage', /data folder/));
  expect(runs('settings', 'put')).toBe(0);
});
