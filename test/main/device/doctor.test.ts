import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { examineComputer } from '../../../main/device/doctor/computer';
import { formatDoctorReport } from '../../../shared/device/doctor-report';
import { scrcpyServerSource } from '../../../main/device/mirror/server-file';
import type { DoctorCheck } from '../../../shared/device/phones';
import { closedPort, eventually, temporaryFolder } from './helpers';
import { hubOn, rig } from './rig';

const results = (checks: DoctorCheck[]) => Object.fromEntries(checks.map(({ name, result }) => [name, result]));

test('a sound phone passes, is timed, and is left as it was', async () => {
  const { demo, hub, phone, inputs } = await rig();
  const before = { ...demo.state, commands: expect.anything() };
  const checks = [...(await examineComputer(hub.list())), ...(await phone.examine({ input: false }))];
  expect(checks.filter(({ result }) => result !== 'ok').map(({ name }) => name)).toEqual([
    'Tree by fast reader',
    'Input',
  ]);
  expect(checks.find(({ name }) => name === 'Tree by dump')?.durationMs).toBeGreaterThan(0);
  expect(formatDoctorReport(checks)).not.toMatch(new RegExp(`${demo.serial}|${demo.port}\\b|127\\.0`));
  await eventually(() => expect(demo.processes()).toEqual([]));
  expect(demo.state).toMatchObject(before);
  expect(inputs).toEqual([]);
});

test('a sleeping phone is left asleep', async () => {
  const { demo, phone } = await rig();
  demo.sleep();
  expect(results(await phone.examine({ input: false }))).toMatchObject({ 'Mirror by scrcpy': 'skipped' });
  expect(demo.state.screenOn).toBe(false);
});

test('an agreed fast reader, which wakes the screen, is started only on a phone that is awake', async () => {
  const { demo, hub, phone, dataDir } = await rig();
  await phone.fastReader.enable();
  await hub.close();
  const again = (await hubOn(demo.port, { dataDir })).hub.choose();
  await eventually(() => expect(again.info().reader.fast).toBe('starting'));
  demo.sleep();
  expect(results(await again.examine({ input: false }))).toMatchObject({ 'Tree by fast reader': 'skipped' });
  expect(demo.state.screenOn).toBe(false);
  await again.input({ type: 'key', key: 'wake' });
  expect(results(await again.examine({ input: false }))).toMatchObject({ 'Tree by fast reader': 'ok' });
});

test('a phone that is not ready fails the report only when no other is examined', async () => {
  const { hub, phone } = await rig();
  const stale = { ...phone.info(), id: 'stale', state: 'offline' as const };
  const list = { ...hub.list(), phones: [phone.info(), stale] };
  expect(results(await examineComputer(list))).toMatchObject({ 'Phone 2': 'failed' });
  expect(results(await examineComputer(list, phone.id))).toMatchObject({ 'Phone 1': 'ok', 'Phone 2': 'skipped' });
});

test('each failure is named, and the other checks go on', async () => {
  const { phone } = await rig({ faults: ['reader-held', 'no-scrcpy', 'no-screenrecord', 'blocked-input'] });
  const report = formatDoctorReport(await phone.examine({ input: true }));
  expect(report).toMatch(/^FAILED +Tree by dump .*Maestro is reading/m);
  expect(report).toMatch(/^ok +Screenshot .*360x780/m);
  expect(report).toMatch(/^FAILED +Mirror by scrcpy .*stopped on the phone/m);
  expect(report).toMatch(/^FAILED +Mirror by screenrecord .*not found/m);
  expect(report).toMatch(/^FAILED +Input .*Security settings/m);
  expect(report).toMatch(/4 of 8 checks failed\.$/);
});

test('a running fast reader is tried in the dump’s place', async () => {
  const { phone } = await rig();
  await phone.fastReader.enable();
  expect(results(await phone.examine({ input: true }))).toMatchObject({
    'Tree by dump': 'skipped',
    'Tree by fast reader': 'ok',
    Input: 'ok',
  });
});

test('paths and addresses stay out of the report', async () => {
  const path = join(homedir(), 'Jane Doe', 'secret project', 'tool');
  const scrcpyServer = scrcpyServerSource({ cacheDir: temporaryFolder(), configuredPath: () => path, env: {} });
  const { phone } = await rig({ server: { scrcpyServer } });
  const port = await closedPort();
  const noAdb = await hubOn(port, { server: { start: true, adbPath: () => path } });
  const noServer = await hubOn(port);
  const report = formatDoctorReport([
    ...(await examineComputer(noAdb.hub.list())),
    ...(await examineComputer(noServer.hub.list())),
    ...(await phone.examine({ input: false })),
  ]);
  expect(report).toMatch(/no adb program at <path>[^]*No adb server answers at <hidden>[^]*server file cannot be read/);
  expect(report).not.toMatch(/Jane|Doe|secret|127\.0/);
});
