import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { cpSync, lstatSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportFile } from '../../../main/recording/export-file';
import { importArchive } from '../../../main/recording/import-archive';
import { isPartOfRecording, openRecording } from '../../../main/recording/open';
import { writeText } from '../../../shared/recording/export/job';
import { runCli } from '../../support/cli';
import { CHECKOUT, exported } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';

function copyOfCheckout() {
  const dir = join(scratchDir(), 'copy');
  cpSync(CHECKOUT, dir, { recursive: true });
  return dir;
}

test('an export never writes over its own input', async () => {
  const { out: zip } = await exported(CHECKOUT, 'archive');
  const before = readFileSync(zip);
  const { status, stderr } = await runCli(['export', zip, '--format', 'maestro', '--out', zip]);
  expect([status, readFileSync(zip).equals(before)]).toEqual([2, true]);
  expect(stderr).toContain('would write over the recording itself');

  const dir = copyOfCheckout();
  const stored = join(dir, 'files', readdirSync(join(dir, 'files'))[0]);
  writeFileSync(join(dir, 'test.yaml'), '');
  const outs = [join(dir, 'files/../events.jsonl'), stored, join(dir, 'test.yaml'), join(dir, 'new.yaml')];
  expect(outs.map((out) => isPartOfRecording(out, dir))).toEqual([true, true, false, false]);
});

test.runIf(process.platform !== 'win32')('a link is followed and a pipe is written to', async () => {
  const at = (name) => join(dir, name);
  const dir = scratchDir();
  const write = (name) => exportFile(openRecording(CHECKOUT), (_, job) => writeText(job, 'new'), at(name));
  writeFileSync(at('file'), 'old');
  symlinkSync('file', at('link'));
  symlinkSync('later', at('dangling'));
  execFileSync('mkfifo', [at('pipe')]);
  const [piped] = await Promise.all([readFile(at('pipe'), 'utf8'), write('pipe'), write('link'), write('dangling')]);
  expect([piped, readFileSync(at('file'), 'utf8'), readFileSync(at('later'), 'utf8')]).toEqual(['new', 'new', 'new']);
  expect([lstatSync(at('link')).isSymbolicLink(), lstatSync(at('pipe')).isFIFO()]).toEqual([true, true]);
  expect(readdirSync(dir)).toEqual(['dangling', 'file', 'later', 'link', 'pipe']);
  expect(isPartOfRecording(at('link'), at('file'))).toBe(true);
});

test('a missing step and a truncated tree are warned of, and what is exported can be imported', async () => {
  const dir = copyOfCheckout();
  const log = join(dir, 'events.jsonl');
  truncateSync(join(dir, 'files', openRecording(dir).recording.steps[3].after.tree), 100);
  writeFileSync(log, readFileSync(log, 'utf8').replace(/^\{"type":"step","number":2,.*\n/gm, ''));
  const { out, stderr } = await exported(dir, 'archive');
  expect(stderr).toContain('the export lacks step 2.');
  expect(stderr).toMatch(/lacks a screen or the prompt of steps? 4/);
  await importArchive(out, join(scratchDir(), 'imported'));
});

test('a log that is cut off is warned of, and a whole one is not', async () => {
  const dir = copyOfCheckout();
  expect((await exported(dir, 'flow')).stderr).not.toContain('has no end');
  const log = join(dir, 'events.jsonl');
  truncateSync(log, readFileSync(log).indexOf('{"type":"step","number":3,') + 10);
  expect((await exported(dir, 'flow')).stderr).toContain('The recording has no end');
});

test('an archive whose log is past the limit is refused before it is unpacked', async () => {
  const dir = scratchDir();
  const manifest = readFileSync(join(CHECKOUT, 'recording.json'));
  const zip = zipSync({ 'recording.json': manifest, 'events.jsonl': new Uint8Array(33e6).fill(10) }, { level: 1 });
  writeFileSync(join(dir, 'a.zip'), zip);
  await expect(importArchive(join(dir, 'a.zip'), join(dir, 'new'))).rejects.toThrow('over the limit of 32 MB');
  expect(readdirSync(dir)).toEqual(['a.zip']);
});
