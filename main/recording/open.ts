import { existsSync, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { EDITS_FILE } from '../../shared/demo/edits';
import { TapscopeError } from '../../shared/errors';
import { damaged, FILES_DIR, LOG_FILE, MANIFEST_FILE, MOMENTS, parseManifest } from '../../shared/recording/format';
import { filesOfStep, foldLog, parseLog, type Recording } from '../../shared/recording/recording';
import type { Source } from '../../shared/recording/source';
import { readTextFile } from '../storage/text-file';
import { readEdits } from './edits-file';

/** About as many as can be written before a system flushes its cache. */
const LAST_STEPS = 10;

/** These are read whole. A day of video makes a log of 10 MB. */
const MAX_TEXT_BYTES: Record<string, number> = { [LOG_FILE]: 32e6, [MANIFEST_FILE]: 1e6, [EDITS_FILE]: 4e6 };

/** Refuses one of a recording's files, named as in its folder, if it is past its limit. */
export function checkSize(name: string, bytes: number): void {
  const limit = MAX_TEXT_BYTES[name] ?? Infinity;
  if (bytes <= limit) return;
  throw new TapscopeError(
    'too-large',
    `The recording's ${name} is over the limit of ${limit / 1e6} MB, so Tapscope did not write it. Copy or export it again.`,
  );
}

export function isRecording(dir: string): boolean {
  return existsSync(join(dir, MANIFEST_FILE));
}

/** A recording may be named by its manifest or its log. Any other path comes back as it is. */
export function recordingFolderOf(path: string): string {
  return [MANIFEST_FILE, LOG_FILE].includes(basename(path)) && isRecording(dirname(path)) ? dirname(path) : path;
}

/** Whether writing to `path` would change the recording or archive at `given`, under whatever name or link. */
export function isPartOfRecording(path: string, given: string): boolean {
  const idOf = (file: string): string | undefined => {
    const stats = existsSync(file) ? statSync(file, { bigint: true }) : undefined;
    return stats && `${stats.dev} ${stats.ino}`;
  };
  const dir = recordingFolderOf(given);
  const own = [dir, ...[MANIFEST_FILE, LOG_FILE, EDITS_FILE].map((name) => join(dir, name))];
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  return own.map(idOf).includes(idOf(path)) || idOf(dirname(realpathSync(path))) === idOf(join(dir, FILES_DIR));
}

export function readRecording(dir: string): Recording {
  for (const name of Object.keys(MAX_TEXT_BYTES))
    if (existsSync(join(dir, name))) checkSize(name, statSync(join(dir, name)).size);
  const manifest = isRecording(dir) ? readTextFile(join(dir, MANIFEST_FILE)) : undefined;
  if (manifest === undefined) {
    const next = `Name the folder that holds ${MANIFEST_FILE}, or an exported archive.`;
    throw new TapscopeError('no-recording', `There is no recording at ${dir}. ${next}`);
  }
  const { events, damage } = parseLog(readTextFile(join(dir, LOG_FILE)) ?? '');
  const recording = { ...foldLog(parseManifest(manifest), events), damage };

  // When the power goes, the log may have reached the disk ahead of the last files that it names.
  const isThere = (file: string): boolean =>
    Boolean(statSync(join(dir, FILES_DIR, file), { throwIfNoEntry: false })?.size);
  const steps = wholeOf(recording.steps, (step) =>
    filesOfStep(step).every((file) => file.endsWith('.png') || isThere(file)),
  );
  for (const screen of steps.slice(-LAST_STEPS).flatMap((step) => MOMENTS.map((moment) => step[moment])))
    if (screen?.picture && !isThere(screen.picture)) screen.picture = undefined;
  if (steps.length < recording.steps.length)
    recording.damage ??= `The files of the steps after step ${steps.length} are missing, so those are not here.`;
  const [video, voice] = [
    wholeOf(recording.video, ({ file }) => isThere(file)),
    wholeOf(recording.voice, ({ file }) => isThere(file)),
  ];
  return { ...recording, steps, video, voice, ...readEdits(dir) };
}

function wholeOf<Entry>(entries: Entry[], isWhole: (entry: Entry) => boolean): Entry[] {
  return entries.slice(0, entries.findLastIndex(isWhole) + 1);
}

export function readStoredFile(dir: string, file: string): Promise<Uint8Array> {
  return readFile(join(dir, FILES_DIR, file)).catch(() => Promise.reject(damaged(`${file} is missing`)));
}

export function openRecording(dir: string): Source {
  return { recording: readRecording(dir), read: (file) => readStoredFile(dir, file) };
}
