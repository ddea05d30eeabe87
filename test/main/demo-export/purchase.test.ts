import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storeVoice, writeEdits } from '../../../main/recording/edits-file';
import { openRecording } from '../../../main/recording/open';
import { NO_EDITS } from '../../../shared/demo/edits';
import { readStory } from '../../../shared/demo/story';
import { timelineOf } from '../../../shared/demo/timeline';
import { adbEnv, cleanEnv, runCli } from '../../support/cli';
import { startHand } from '../../support/hand';
import { probe } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';

test('a purchase with two mistakes and a typed name becomes each format, and is shot again', async () => {
  const hand = await startHand();
  await hand.tap(/Notes/);
  await hand.press('back');
  for (const control of [
    /Shop/,
    /Add \| Amul Milk, 500/,
    /Add \| Oat Milk/,
    /Remove one \| Oat/,
    /View cart/,
    /^input/,
  ])
    await hand.tap(control);
  await hand.type('Asha Raman');
  await hand.tap(/Pay/);
  const { dir, source } = await hand.stop();
  const captions = ['Open Shop', 'Add Amul Milk to the cart', 'View the cart', 'Enter “Asha Raman”', 'Tap Pay'];
  const timeline = timelineOf(await readStory(source), NO_EDITS);
  expect(timeline.cues.map(({ caption }) => caption)).toEqual(captions);
  expect(timeline.durationMs).toBeLessThan(30_000);

  const out = scratchDir();
  const withNoProgram = (format: string, name: string) =>
    runCli(['export', dir, '--format', format, '--out', join(out, name)], cleanEnv({ PATH: '' }));
  const [, , video] = await Promise.all([
    withNoProgram('gif', 'a.gif'),
    withNoProgram('guide', 'a.md'),
    withNoProgram('demo', 'a.mp4'),
  ]);
  expect([video.status, video.stderr]).toEqual([1, expect.stringContaining('there is no ffmpeg on the PATH')]);
  expect(statSync(join(out, 'a.gif')).size).toBeLessThan(3e6);
  expect(Number(probe(join(out, 'a.gif'))[0].duration)).toBeCloseTo(timeline.durationMs / 1000, -1);
  const guide = readFileSync(join(out, 'a.md'), 'utf8');
  expect(guide.match(/(?<=^#+ ).*/gm)).toEqual([
    'Shop › Amul Milk › Order placed',
    ...captions.map((caption, at) => `${at + 1}. ${caption}`),
    'Order placed',
  ]);
  expect(guide.match(/a-\w+\.png/g)).toEqual(readdirSync(out).filter((name) => name.endsWith('.png')));

  const [, add, cart] = timeline.cues.map(({ step }) => step.number);
  const tone = execFileSync('ffmpeg', '-v error -f lavfi -i sine=d=0.5 -c:a libopus -f webm -'.split(' '));
  const voice = [{ file: storeVoice(dir, tone), offsetMs: 0, durationMs: 500 }];
  const steps = { [add]: { caption: 'Pick your milk', voice }, [cart]: { isDropped: true } };
  writeEdits(dir, { ...NO_EDITS, title: 'Milk in a minute', speed: 4, steps, hidden: [{ text: 'Asha Raman' }] });
  // The phone is as the recording left it, on the last page.
  const phone = hand.demo;
  const env = adbEnv(phone.port, { SCRCPY_SERVER_PATH: join(out, 'a.md') });
  const reshoot = (file: string) => runCli(['reshoot', dir, '--approve', 'never', '--json', '--out', file], env);
  const refused = await reshoot(join(out, 'b.avi'));
  expect([refused.status, phone.state.apps.shop.orders.length]).toEqual([2, 1]);
  const shot = await reshoot(join(out, 'b.mp4'));
  expect(shot.status, shot.stderr).toBe(0);
  expect(phone.state.apps.shop.orders[1]).toMatchObject({ total: 29, recipient: 'Asha Raman' });
  expect(openRecording(shot.json().recording).recording.edits).toMatchObject({ title: 'Milk in a minute', speed: 4 });
  expect(probe(join(out, 'b.mp4'))).toMatchObject([{ codec_name: 'h264', pix_fmt: 'yuv420p' }, { codec_name: 'aac' }]);
  expect(readFileSync(join(out, 'b.vtt'), 'utf8').match(/^\d\. .*/gm)).toEqual([
    '1. Open Shop',
    '2. Pick your milk',
    expect.not.stringContaining('Asha'),
    '4. Tap Pay',
  ]);
  expect(existsSync(join(out, 'a.mp4'))).toBe(false);
});
