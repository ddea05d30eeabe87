import { writeFile } from 'atomically';
import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { messageOf, TapscopeError } from '../../shared/errors';
import type { FlowFiles } from '../../shared/flow/plan';
import { MAX_FLOW_BYTES } from '../../shared/flow/read';

/** A file's one name in messages and reports: from the working folder where it lies inside, and with `/`. */
export function shownPath(path: string): string {
  const within = relative('.', path);
  const isOutside = within.split(sep)[0] === '..' || isAbsolute(within);
  return (isOutside ? resolve(path) : within || '.').replaceAll(sep, '/');
}

/** Whole or not at all. It makes the folders on the way. */
export async function writeOutput(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch((error: unknown) => {
    throw new TapscopeError('storage', `Could not write ${path} (${messageOf(error)}). Check the path and the disk.`);
  });
}

export async function readFlowFile(path: string): Promise<Uint8Array | undefined> {
  try {
    if ((await stat(path)).size <= MAX_FLOW_BYTES) return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new TapscopeError('storage', `Could not read ${path} (${messageOf(error)}). Check the path.`);
  }
  throw new TapscopeError('too-large', `${path} has more than 1 MB. Split it.`);
}

/** The disk, for one command. Each file is read once, so a repair is made to the text that was run. */
export class DiskFiles implements FlowFiles {
  readonly contents = new Map<string, Uint8Array | undefined>();

  async read(path: string): Promise<Uint8Array | undefined> {
    if (!this.contents.has(path)) this.contents.set(path, await readFlowFile(path));
    return this.contents.get(path);
  }

  async write(path: string, text: string): Promise<void> {
    await writeOutput(path, text);
    this.contents.delete(path);
  }

  beside(file: string, path: string): string {
    return shownPath(resolve(dirname(file), path));
  }
}
