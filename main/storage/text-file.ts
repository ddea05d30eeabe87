import { writeFileSync } from 'atomically';
import { readFileSync } from 'node:fs';
import { decodeText } from '../../shared/capture/decode';
import { messageOf, TapscopeError } from '../../shared/errors';

/** Undefined when there is no such file. */
export function readTextFile(path: string): string | undefined {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new TapscopeError('storage', `Could not read ${path} (${messageOf(error)}). Check its permissions.`);
  }
}

/** Whole or not at all, and for the owner alone. */
export function writeTextFile(path: string, text: string): void {
  try {
    writeFileSync(path, text, { mode: 0o600 });
  } catch (error) {
    const next = 'Check the disk and the permissions, or set TAPSCOPE_HOME to another folder.';
    throw new TapscopeError('storage', `Could not write ${path} (${messageOf(error)}). ${next}`);
  }
}
