import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { startByHand } from '../../support/by-hand';
import { canSignal, startCli } from '../../support/cli';
import { done, hang, launch } from '../../support/model-server';
import { runArguments } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';
import { failure, hubOn, rig } from '../device/rig';

const SMALL = { size: { width: 360, height: 800 }, densityDpi: 140 };
const HOUR_MS = 3_600_000;

function moveDate(byMs: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + byMs, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

test("a jump of the date leaves a recording's times in order", async () => {
  const { api, phone, tap } = await startByHand();
  await api.call('record.start', { phone });
  await tap(/Shop/);
  moveDate(-HOUR_MS);
  await tap(/Add/);
  moveDate(8 * 24 * HOUR_MS);
  await tap(/Cart/);
  const { steps, damage, durationMs } = openRecording((await api.call('record.stop', { phone })).recording!).recording;
  const times = [0, ...steps.map(({ sentMs }) => sentMs!), durationMs, HOUR_MS / 2];
  expect([damage, steps.length]).toEqual([undefined, 3]);
  expect(times.filter((time, at) => time <= times[at - 1])).toEqual([]);
});

test('one process drives a phone at a time, after a jump of the date and with no data folder to write to', async () => {
  const unwritable = join(scratchDir(), 'a file');
  writeFileSync(unwritable, '');
  const { demo, phone } = await rig({ dataDir: unwritable });
  const other = (await hubOn(demo.port, { dataDir: unwritable })).hub.choose();
  const giveUp = await phone.claim();
  moveDate(24 * HOUR_MS);
  await expect(other.claim()).rejects.toMatchObject(failure('busy', /Another Tapscope/));
  giveUp();
  (await other.claim())();
});

test('a run whose output is closed goes on to its end, and lets the phone sleep again', async () => {
  const { env, phone } = await phoneAndEnv(SMALL);
  const before = phone.state.settings.system.screen_off_timeout;
  const { args, dir } = await runArguments('Open Shop', [launch('Shop'), done({ appears: 'Amul Milk' })]);
  const run = startCli([...args, '--no-video'], env);
  run.child.stderr.destroy();
  run.child.stdout.destroy();
  await run.closed;
  expect(openRecording(dir).recording.result?.outcome).toBe('completed');
  expect(phone.state.settings.system.screen_off_timeout).toBe(before);
});

test.runIf(canSignal)('a command ends when the app that it works through is suspended', async () => {
  const { env } = await phoneAndEnv(SMALL);
  const app = startCli(['serve'], env);
  await app.firstLine();
  const { args, model } = await runArguments('Wait', [hang]);
  const run = startCli([...args, '--no-video'], env);
  await expect.poll(() => model.requests.length).toBe(1);
  app.child.kill('SIGSTOP');
  run.child.kill('SIGINT');
  const status = await run.closed.finally(() => app.child.kill('SIGCONT'));
  expect([run.child.signalCode, status === 0]).toEqual([null, false]);
});
