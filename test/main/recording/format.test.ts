import { strToU8, unzipSync, zipSync } from 'fflate';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportFile } from '../../../main/recording/export-file';
import { importArchive } from '../../../main/recording/import-archive';
import { Library } from '../../../main/recording/library';
import { openRecording } from '../../../main/recording/open';
import { exportArchive } from '../../../shared/recording/export/archive';
import { leaveOut } from '../../../shared/recording/export/leave-out';
import { exportMp4 } from '../../../shared/recording/export/mp4';
import { readStep, type Source } from '../../../shared/recording/source';
import { ROOT } from '../../support/programs';
import { CHECKOUT, everyByteOf, exported, hasProbe, probe } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';

const FIXTURES = join(ROOT, 'test/fixtures/recordings');
const VERSION_1 = join(FIXTURES, 'version-1');

function copyOf(dir: string) {
  const copy = join(scratchDir(), 'copy');
  cpSync(dir, copy, { recursive: true });
  return copy;
}

async function archiveOf(source: Source) {
  const path = join(scratchDir(), 'run.zip');
  await exportFile(source, exportArchive, path);
  return readFileSync(path);
}

async function imported(archive: Uint8Array, parent = scratchDir()) {
  const path = join(scratchDir(), 'given.zip');
  writeFileSync(path, archive);
  await importArchive(path, join(parent, 'new'));
  return join(parent, 'new');
}

test('version 1 opens, and its video and voice make an MP4', async () => {
  const source = openRecording(VERSION_1);
  const { turn, after } = await readStep(source, source.recording.steps[0]!);
  expect([turn.description, after?.facts.packageName]).toEqual(['Tap "Shop"', 'com.example.shop']);
  const path = join(scratchDir(), 'run.mp4');
  await exportFile(source, exportMp4, path);
  if (hasProbe()) expect(probe(path)).toMatchObject([{ codec_name: 'h264' }, { codec_name: 'opus' }]);
});

test('a newer format is refused, and nothing is written', async () => {
  const { status, stderr, out } = await exported(join(FIXTURES, 'future-version'), 'html');
  expect([status, existsSync(out)]).toEqual([1, false]);
  expect(stderr).toContain('format version 2, and this Tapscope reads up to 1. Update Tapscope');
});

test('a log that is cut off at any byte opens up to its last whole step', () => {
  const dir = copyOf(CHECKOUT);
  const log = readFileSync(join(dir, 'events.jsonl'));
  for (let length = 0; length < log.length; length += 37) {
    const kept = log.subarray(0, length);
    writeFileSync(join(dir, 'events.jsonl'), kept);
    const { steps, damage } = openRecording(dir).recording;
    const whole = kept.toString().match(/^\{"type":"step".*"exchange":"[^"]*"\}$/gm) ?? [];
    expect([steps.length, damage]).toEqual([whole.length, undefined]);
  }
});

test('files that never reached the disk cost the last step its place, or only its picture', () => {
  const dir = copyOf(CHECKOUT);
  const { steps } = openRecording(dir).recording;
  rmSync(join(dir, 'files', steps[4]!.turn));
  writeFileSync(join(dir, 'files', steps[3]!.after!.picture!), '');
  const { recording } = openRecording(dir);
  expect([recording.steps.length, recording.steps[3]!.after!.picture]).toEqual([4, undefined]);
  expect(recording.damage).toContain('after step 4');
});

test('the examples are three, within 3 MB, and claim no model', async () => {
  const examples = await new Library(scratchDir()).list(true);
  expect(examples.map(({ summary }) => summary?.authors)).toEqual(Array(3).fill(['a fixed script (no model)']));
  expect(examples.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(3e6);
  await expect(async () => new Library(scratchDir()).delete(CHECKOUT)).rejects.toThrow(
    'Only the recordings in your library',
  );
});

test('an archive imports again, also after a person has zipped its folder with a Mac or Windows', async () => {
  const source = openRecording(VERSION_1);
  const archive = await archiveOf(source);
  const entries = Object.entries(unzipSync(archive));
  const rezipped = zipSync({
    '__MACOSX/My run/._recording.json': strToU8('junk'),
    ...Object.fromEntries(entries.map(([name, bytes]) => [`My run/${name}`.replaceAll('/', '\\'), bytes])),
  });
  for (const given of [archive, rezipped])
    expect(openRecording(await imported(given)).recording).toEqual(source.recording);
});

test('an archive that escapes, unpacks too far, or is damaged is refused, and leaves nothing', async () => {
  const archive = await archiveOf(openRecording(VERSION_1));
  const entries = unzipSync(archive);
  const picture = Object.keys(entries).find((name) => name.endsWith('.png'))!;
  const huge = Buffer.from(zipSync({ ...entries, big: new Uint8Array(100) }, { level: 0 }));
  huge.writeUInt32LE(2 ** 30, huge.lastIndexOf('PK\x01\x02') + 24);
  const cases: [Uint8Array, string][] = [
    ...['../out.txt', 'files/../../out.txt', '/out.txt', 'C:\\out.txt', '..\\out.txt'].map(
      (name): [Uint8Array, string] => [zipSync({ ...entries, [name]: strToU8('x') }), 'leads out of'],
    ),
    [huge, 'more than 1 GB'],
    [archive.subarray(0, archive.length - 100), 'not a whole zip archive'],
    [zipSync({ ...entries, [picture]: strToU8('other') }), 'has been changed'],
    [zipSync({ 'notes.txt': strToU8('x') }), 'holds no recording.json'],
  ];
  for (const [given, message] of cases) {
    const parent = scratchDir();
    await expect(imported(given, parent)).rejects.toThrow(message);
    expect(readdirSync(parent)).toEqual([]);
  }
});

test('what is left out is nowhere in the archive', async () => {
  const source = openRecording(CHECKOUT);
  expect(everyByteOf(CHECKOUT).includes('Add one more')).toBe(true);
  const dir = await imported(await archiveOf(await leaveOut(source, { steps: [3] })));
  const { steps, manifest } = openRecording(dir).recording;
  expect([steps.map(({ number }) => number), manifest.leftOut]).toEqual([
    [1, 2, 4, 5],
    ['step 3', 'prompts'],
  ]);
  expect(['Add one more', '# Goal'].filter((words) => everyByteOf(dir).includes(words))).toEqual([]);
  expect(existsSync(join(dir, 'files', source.recording.steps[2]!.after!.picture!))).toBe(false);
  await expect(leaveOut(source, { steps: [9] })).rejects.toThrow('no step 9');
});

test('an export that is cancelled leaves the earlier file', async () => {
  const path = join(scratchDir(), 'run.zip');
  writeFileSync(path, 'earlier');
  const stop = new AbortController();
  const follow = { signal: stop.signal, progress: (share: number) => share > 0.5 && stop.abort() };
  await expect(exportFile(openRecording(CHECKOUT), exportArchive, path, follow)).rejects.toThrow('aborted');
  expect([readdirSync(join(path, '..')), readFileSync(path, 'utf8')]).toEqual([['run.zip'], 'earlier']);
});
