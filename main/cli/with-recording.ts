import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Source } from '../../shared/recording/source';
import { openRecording, recordingFolderOf } from '../recording/open';

/** Opens a recording's folder, or an archive of one, which is unpacked for as long as the work takes. */
export async function withRecording(given: string, work: (source: Source) => Promise<void>): Promise<void> {
  const path = resolve(recordingFolderOf(given));
  const scratch = statSync(path, { throwIfNoEntry: false })?.isFile() && mkdtempSync(join(tmpdir(), 'tapscope-'));
  try {
    const dir = scratch ? join(scratch, 'recording') : path;
    if (scratch) await (await import('../recording/import-archive')).importArchive(path, dir);
    const source = openRecording(dir);
    if (source.recording.damage) console.error(source.recording.damage);
    await work(source);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
