import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Edits, EDITS_FILE, formatEdits, parseEdits, voiceFilesOf } from '../../shared/demo/edits';
import { messageOf, TapscopeError } from '../../shared/errors';
import { damaged, FILES_DIR } from '../../shared/recording/format';
import type { Recording } from '../../shared/recording/recording';
import { readTextFile, writeTextFile } from '../storage/text-file';
import { nameOf } from './writer';

function parsedEdits(dir: string): Edits | undefined {
  const text = readTextFile(join(dir, EDITS_FILE));
  return text === undefined ? undefined : parseEdits(text);
}

/** Edits that cannot be read do not keep a recording from opening. */
export function readEdits(dir: string): Pick<Recording, 'edits' | 'editsFailure'> {
  try {
    const edits = parsedEdits(dir);
    return edits ? { edits } : {};
  } catch (error) {
    return { editsFailure: messageOf(error) };
  }
}

export function writeEdits(dir: string, edits: Edits): void {
  // A file that cannot be read may hold work, or a newer Tapscope's, and is not written over.
  parsedEdits(dir);
  const missing = voiceFilesOf(edits).find((file) => !existsSync(join(dir, FILES_DIR, file)));
  if (missing) throw damaged(`${missing} is missing`);
  writeTextFile(join(dir, EDITS_FILE), formatEdits(edits));
}

/** Stores a WebM file among a recording's own, for an edit to name. */
export function storeVoice(dir: string, webm: Uint8Array): string {
  const name = nameOf(webm, 'voice');
  try {
    writeFileSync(join(dir, FILES_DIR, name), webm);
  } catch (error) {
    throw new TapscopeError('storage', `Could not store the voice (${messageOf(error)}). Check the disk.`);
  }
  return name;
}
