import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import type { DemoPhone } from '../../main/demo-phone';
import { startHand } from '../support/hand';
import { done, launch } from '../support/model-server';
import { ROOT } from '../support/programs';
import { exported, recordRun } from '../support/recordings';
import { scratchDir } from '../support/scratch';
import { phoneAndEnv } from '../support/window';

const run = promisify(execFile);
const SMALL = { size: { width: 720, height: 1280 }, densityDpi: 320 };
let classPath: string;

beforeAll(async () => {
  const file = join(ROOT, 'node_modules/.cache/maestro-class-path');
  const flags = ['--batch-mode', '--quiet', `-Dmdep.outputFile=${file}`];
  await run('mvn', [...flags, 'dependency:build-classpath'], { cwd: import.meta.dirname });
  classPath = readFileSync(file, 'utf8');
});

/** Exports a recording, and runs that under Maestro. Gives what its driver printed, or rejects with its error. */
async function maestro(phone: DemoPhone, dir: string, { flags = [] as string[], variables = [] as string[] } = {}) {
  const { out, status, stderr } = await exported(dir, 'maestro', ...flags);
  expect(status, stderr).toBe(0);
  const java = ['-XX:TieredStopAtLevel=1', '-cp', classPath, join(import.meta.dirname, 'OverAdb.java')];
  return (await run('java', [...java, `${phone.port}`, out, ...variables], { cwd: scratchDir() })).stdout;
}

const example = (name: string) => join(ROOT, 'resources/examples', name);

test('the checkout buys the milk, is granted no permission, and fails before Pay once the total is wrong', async () => {
  const { phone } = await phoneAndEnv(SMALL);
  expect(await maestro(phone, example('1-checkout'))).toContain('permissions {}');
  expect(phone.state.apps.shop.orders).toEqual([{ items: { 'amul-milk-500-ml': 1 }, total: 29 }]);

  const hand = await startHand();
  await hand.tap(/^button Shop/);
  await hand.tap(/^button Add \| Amul Milk, 1 l/i);
  await expect(maestro(hand.demo, example('1-checkout'))).rejects.toThrow(/₹29/);
  expect(hand.demo.state.apps.shop.orders).toEqual([]);
});

test('the airplane example turns the switch on, and leaves it on the second time', async () => {
  const { phone } = await phoneAndEnv(SMALL);
  for (const time of ['first', 'second']) {
    await maestro(phone, example('2-wrong-turn'));
    expect(phone.state.settings.global.airplane_mode_on, time).toBe('1');
  }
});

test('the sign-in takes its password from a variable', async () => {
  const { phone } = await phoneAndEnv();
  await maestro(phone, example('3-sign-in'), { variables: ['SECRET_1=open sesame'] });
  expect(phone.state.apps.browser.signedIn).toEqual({ user: 'student', password: 'open sesame' });
});

test('a run by hand scrolls to its row, drags a slider and replaces a long text, on another display', async () => {
  const hand = await startHand();
  await hand.tap(/^button Settings/);
  await hand.tap(/^button Date & time/);
  await hand.press('back');
  await hand.tap(/^button Sound/);
  await hand.slide(/^slider/, 0.7);
  await hand.tap(/^button Save/);
  await hand.press('home');
  await hand.tap(/^button Notes/);
  await hand.tap(/^button New note/);
  await hand.type('A title that fills the field');
  await hand.tap(/^button Save/);
  await hand.tap(/^button A title/);
  await hand.tap(/^input/);
  await hand.type('!');
  await hand.tap(/^button Save/);
  const { dir } = await hand.stop();

  const { phone } = await phoneAndEnv(SMALL);
  await maestro(phone, dir);
  const { notes, settings } = phone.state.apps;
  expect(notes.notes).toEqual(hand.demo.state.apps.notes.notes);
  // Maestro's places are whole percents of the slider's box, which is a little longer than its track.
  expect(Math.abs(settings.mediaVolume - 70)).toBeLessThanOrEqual(1);
});

test('hidden text is a variable, where it names a row and where it is typed', async () => {
  const hand = await startHand();
  await hand.tap(/^button Notes/);
  await hand.tap(/^button New note/);
  await hand.type('Lighthouse');
  await hand.tap(/^button Save/);
  await hand.tap(/^button Lighthouse/);
  await hand.tap(/^input Tag/);
  await hand.type('coast');
  await hand.tap(/^button Save/);
  const { dir } = await hand.stop();

  const { phone } = await phoneAndEnv();
  await maestro(phone, dir, { flags: ['--hide', 'Lighthouse'], variables: ['HIDDEN_1=Pier (no. 2)'] });
  expect(phone.state.apps.notes.notes[0]).toEqual({ title: 'Pier (no. 2)', body: '', tag: 'coast' });
});

test('a wait lasts as long as it did', async () => {
  const script = [launch('Notes'), { step: { type: 'wait', seconds: 6 } }, launch('Shop'), done({ app: 'Shop' })];
  const { dir } = await recordRun((await phoneAndEnv()).env, 'Wait', script, '--no-video');
  const times = (await maestro((await phoneAndEnv()).phone, dir)).match(/(?<=launched at )\d+/g)!.map(Number);
  expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(6000);
});
