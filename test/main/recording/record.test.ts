import { existsSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportFile } from '../../../main/recording/export-file';
import { htmlExporter } from '../../../main/recording/export-html';
import { importArchive } from '../../../main/recording/import-archive';
import { openRecording } from '../../../main/recording/open';
import { exportArchive } from '../../../shared/recording/export/archive';
import { exportMp4 } from '../../../shared/recording/export/mp4';
import { prepareExport } from '../../../shared/recording/export/prepare';
import { readFrames } from '../../../shared/recording/media';
import { readExchange, readStep } from '../../../shared/recording/source';
import { runCli, startCli } from '../../support/cli';
import { done, launch, type, tap } from '../../support/model-server';
import { BUY_MILK, everyByteOf, hasProbe, probe, recordRun, runArguments } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

const SMALL = { size: { width: 360, height: 800 }, densityDpi: 140 };

test('a step keeps its screens, prompt, reply and verdict, and no key or password is anywhere', async () => {
  const [key, password] = ['sk-test-0123456789abcdef', 'Tr0ub"4dor'];
  const { phone, env } = await phoneAndEnv(SMALL);
  const script = [
    { step: { type: 'open_link', url: 'https://university.example/sign-in' } },
    type('student', 1),
    type(password, 2),
    { step: { type: 'key', key: 'enter' }, expect: [{ appears: 'Signed in' }] },
    done({ appears: 'Signed in' }),
  ];
  const { dir, model, run } = await recordRun(
    { ...env, TAPSCOPE_API_KEY: key },
    `Sign in with ${password}, not ${key}`,
    script,
  );
  expect(run.json()).toMatchObject({ outcome: 'completed', recording: dir });
  expect(phone.state.apps.browser.signedIn?.password).toBe(password);

  const source = openRecording(dir);
  const { manifest, steps, video } = source.recording;
  const { turn, before, after } = await readStep(source, steps[1]!);
  expect(turn).toMatchObject({ verdict: { kind: 'verified' }, usage: { inputTokens: 100, outputTokens: 10 } });
  expect([before, after].map((capture) => capture?.nodes.some(({ text }) => text === 'student'))).toEqual([
    false,
    true,
  ]);
  expect(steps[1]).toMatchObject({ by: { kind: 'model', name: 'test-model' }, after: { picture: expect.any(String) } });
  expect(await readExchange(source, steps[1]!)).toMatchObject({
    prompt: {
      system: model.shown[1]!.system,
      text: model.shown[1]!.text.replaceAll(password, '{{secret}}').replaceAll(key, '{{secret}}'),
    },
    reply: expect.stringContaining('"text":"student"'),
  });

  expect(manifest.goal).toBe('Sign in with {{secret}}, not {{secret}}');
  expect(['Tr0ub', key].filter((secret) => everyByteOf(dir).includes(secret))).toEqual([]);
  expect([steps[2]!.after?.picture, steps[3]!.after?.picture]).toEqual([undefined, expect.any(String)]);
  const times = (await Promise.all(video.map((piece) => readFrames(source, piece)))).flat().map(({ atMs }) => atMs);
  expect(times.some((atMs) => atMs < steps[2]!.sentMs!)).toBe(true);
  expect(times.filter((atMs) => atMs > steps[2]!.sentMs! && atMs < steps[3]!.sentMs!)).toEqual([]);

  const replayed = await runCli(
    ['replay', dir, '--approve', 'never', '--json', '--no-video'],
    (await phoneAndEnv(SMALL)).env,
  );
  expect(replayed.json()).toMatchObject({
    outcome: 'needs_user',
    reason: expect.stringContaining('does not keep secrets. Which one goes into the field (Password)?'),
  });
});

test('a password of one digit is masked where it is told, and costs no screen, target or other step', async () => {
  const { env } = await phoneAndEnv(SMALL);
  const script = [
    { step: { type: 'open_link', url: 'https://university.example/sign-in' } },
    type('room 7', 1),
    type('7', 2),
    { step: { type: 'blocked', reason: 'The PIN 7 is in' } },
  ];
  const { dir } = await recordRun(env, 'Sign in with PIN 7', script, '--no-video');
  const source = openRecording(dir);
  const { manifest, steps } = source.recording;
  const [user, pin] = [await readStep(source, steps[1]!), await readStep(source, steps[2]!)];
  expect([user.turn.step, pin.turn.step]).toMatchObject([{ text: 'room 7' }, { text: '{{secret}}' }]);
  expect(user.after?.nodes.map(({ text }) => text)).toContain('room 7');
  expect(steps[1]!.after?.picture).toBeDefined();
  expect(manifest.goal).toBe('Sign in with PIN {{secret}}');
  expect((await readExchange(source, steps[3]!))?.prompt.text).toMatch(/Type "\{\{secret\}\}"[^]*<screen>[^]*room 7/);
  expect(everyByteOf(dir).toString('latin1')).not.toMatch(/PIN 7|(Type |text\\?":)\\?"7\\?"/);
});

const KILLS = Number(process.env.TAPSCOPE_TEST_KILLS ?? 3);

test.for(fc.sample(fc.noBias(fc.nat(3000)), { seed: 3, numRuns: KILLS }))(
  'a run that is killed %i ms in opens and exports, with each finished step',
  async (afterMs) => {
    const { env } = await phoneAndEnv(SMALL);
    const { dir, args } = await runArguments('Buy milk', [...BUY_MILK.slice(0, 2), tap('Add one more')]);
    const run = startCli(args, env);
    await expect.poll(() => existsSync(join(dir, 'recording.json')), { interval: 5 }).toBe(true);
    await sleep(afterMs);
    run.child.kill('SIGKILL');
    await run.closed;

    const source = openRecording(dir);
    const { steps, video, damage, result } = source.recording;
    expect([damage, result]).toEqual([undefined, undefined]);
    expect(steps.length).toBeGreaterThanOrEqual(run.stderr.match(/^\d+\. /gm)?.length ?? 0);
    for (const step of steps) {
      const { turn, after } = await readStep(source, step);
      expect(turn.isInDoubt ? step === steps.at(-1) : after!.nodes.length > 0).toBe(true);
    }
    const out = (name: string) => join(dir, '..', name);
    await exportFile(source, htmlExporter, out('run.html'));
    await exportFile(source, exportArchive, out('run.zip'));
    await importArchive(out('run.zip'), out('again'));
    expect(openRecording(out('again')).recording.steps).toEqual(steps);
    if (video.length === 0) return;
    await exportFile(source, exportMp4, out('run.mp4'));
    if (hasProbe()) expect(probe(out('run.mp4'))).toMatchObject([{ codec_name: 'h264' }]);
  },
);

test('a run that is killed as its tap reaches the phone keeps that step, with an unknown outcome', async () => {
  const onInput = ({ input }) => input === 'tap' && run.child.kill('SIGKILL');
  const { env } = await phoneAndEnv({ ...SMALL, onInput });
  const { dir, args } = await runArguments('Buy milk', BUY_MILK);
  const run = startCli([...args, '--no-video'], env);
  await run.closed;
  const source = openRecording(dir);
  expect(source.recording.steps).toMatchObject([
    { state: 'verified' },
    { state: 'uncertain', description: expect.stringMatching(/^Tap "Add".* \(sent, outcome unknown\)$/) },
  ]);
  expect((await readStep(source, source.recording.steps[1]!)).before?.nodes.length).toBeGreaterThan(0);
  expect((await prepareExport(source, 'flow')).notes).toEqual([
    expect.stringContaining('has no end'),
    'The export has step 2, whose outcome is unknown.',
  ]);
});

test.skipIf(process.platform !== 'linux')('on a full disk the run goes on, and its first steps are kept', async () => {
  const { env } = await phoneAndEnv(SMALL);
  const log = () => join(dir, 'events.jsonl');
  const fillDisk = () => {
    renameSync(log(), `${log()}.kept`);
    symlinkSync('/dev/full', log());
    return done({ appears: 'Amul Milk' });
  };
  const { dir, args } = await runArguments('Open Shop', [launch('Shop'), fillDisk]);
  const { status, stderr } = await runCli([...args, '--no-video'], env);
  expect([status, stderr]).toEqual([0, expect.stringContaining('Recording stopped after step 1 (ENOSPC')]);
  renameSync(`${log()}.kept`, log());
  expect(openRecording(dir).recording.steps).toMatchObject([{ description: 'Launch "Shop"' }]);
});

test('a folder that holds anything is refused before the phone is touched', async () => {
  const { env, inputs } = await phoneAndEnv(SMALL);
  const dir = scratchDir();
  writeFileSync(join(dir, 'notes.txt'), 'mine');
  const { run } = await recordRun(env, 'Buy milk', BUY_MILK, '--record', dir);
  expect([run.status, run.stderr, inputs]).toEqual([1, expect.stringContaining('it is not empty'), []]);
});
