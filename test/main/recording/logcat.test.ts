import { expect, onTestFinished, test } from 'vitest';
import { App } from '../../../main/app/app';
import { startOwnApp } from '../../../main/app/connection';
import { ClientRun } from '../../../main/mcp/client-run';
import { openRecording } from '../../../main/recording/open';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import { choosePhone } from '../../../shared/device/choose-phone';
import { leaveOut } from '../../../shared/recording/export/leave-out';
import { readTurn, type Source } from '../../../shared/recording/source';
import { semanticOf } from '../../../shared/semantic/semantic';
import { everyByteOf, exported } from '../../support/recordings';
import { phoneAndEnv } from '../../support/window';

const turnsOf = (source: Source) => Promise.all(source.recording.steps.map((step) => readTurn(source, step)));

test('each step keeps its log, and a crash or a hang fails its own step alone', async () => {
  const size = { width: 360, height: 800 };
  const { phone: demo, env } = await phoneAndEnv({ size, densityDpi: 140, shopVersion: 2 });
  const app = new App(env);
  const connection = startOwnApp(app);
  onTestFinished(() => connection.close());
  const phone = await choosePhone(connection.api, undefined);
  await connection.api.call('secrets.hide', { value: 'performClick' });
  const caller = { name: 'a test', signal: new AbortController().signal, tell() {}, review: () => Promise.reject() };
  const run = await ClientRun.begin(connection.api, { phone, approval: 'never' }, caller);
  const take = async (wanted: PhoneStep | string) => {
    const taken = await run.take(caller, async (screen) => {
      const id = semanticOf(screen).nodes.find(({ label }) => label === wanted)?.id ?? '';
      return { step: typeof wanted === 'string' ? { type: 'tap', target: { id } } : wanted, expect: [] };
    });
    return taken.turn.verdict;
  };

  await take({ type: 'launch_app', app: 'com.example.shop' });
  await take('Add');
  await take('Cart');
  const crashed = await take('Remove one');
  expect(crashed).toMatchObject({ kind: 'failed', why: expect.stringContaining('crashed: java.lang.IndexOutOf') });
  expect(crashed?.crash?.trace).toMatch(/CartActivity.kt:88[^]*View\.\{\{secret\}\}/);
  expect(await take({ type: 'launch_app', app: 'com.example.shop' })).toMatchObject({ kind: 'verified' });
  demo.setFault('app-not-responding', true);
  expect((await take({ type: 'key', key: 'enter' }))?.crash?.kind).toBe('not-responding');
  await take({ type: 'stop_app', app: 'com.example.shop' });
  expect(await take({ type: 'launch_app', app: 'com.example.shop' })).toMatchObject({ kind: 'verified' });
  const dir = app.recordingManager.now(phone)!.dir;
  await run.end('Done.');

  const source = openRecording(dir);
  const turns = await turnsOf(source);
  expect(turns[2]!.logcat).toMatch(/^[^\n]*Displayed com.example.shop\/.CartActivity[^\n]*$/);
  expect(turns[3]).toMatchObject({ logcat: expect.stringContaining('FATAL EXCEPTION'), verdict: { crash: {} } });
  expect(everyByteOf(dir).includes('performClick')).toBe(false);
  const logsOf = async (omissions: object) =>
    (await turnsOf(await leaveOut(source, omissions))).map(({ logcat }) => logcat !== undefined);
  expect((await logsOf({ steps: [4] })).slice(0, 5)).toEqual([true, true, true, false, true]);
  expect(await logsOf({ logcat: true })).not.toContain(true);
  const archive = await exported(dir, 'archive', '--without', 'logcat');
  expect(archive.status, archive.stderr).toBe(0);
  await expect.poll(() => demo.processes().filter((name) => name.includes('logcat'))).toEqual([]);
});
