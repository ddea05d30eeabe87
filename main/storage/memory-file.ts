import { merge } from 'node-diff3';
import { join } from 'node:path';
import { EMPTY_MEMORY, isSent, type MemoryNote, withNote } from '../../shared/agent/prompt/memory';
import type { MemoryText } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';
import { readTextFile, writeTextFile } from './text-file';

/** The user's `memory.md`. It is read anew for every use, because the user may be editing it elsewhere. */
export class MemoryFile {
  private readonly path: string;

  constructor(home: string) {
    this.path = join(home, 'memory.md');
  }

  read(): MemoryText {
    return { path: this.path, text: readTextFile(this.path) ?? EMPTY_MEMORY };
  }

  accept(note: MemoryNote): void {
    const text = withNote(this.read().text, note);
    if (!isSent(text, note)) {
      const next = 'Shorten it in Memory, and try again.';
      throw new TapscopeError('full', `The section "${note.section}" is full, so this would never be sent. ${next}`);
    }
    writeTextFile(this.path, text);
  }

  /** Saves an edit that began from `base`, merged line by line with whatever the file has gained since. */
  write(base: string, edited: string): MemoryText {
    const onDisk = this.read().text;
    const lines = (text: string): string[] => text.split(/\r?\n/);
    const { conflict, result } = merge(lines(edited), lines(base), lines(onDisk));
    if (conflict) {
      const next = 'Nothing was saved. Copy your edit, reload, and make it again.';
      throw new TapscopeError('conflict', `The same lines of ${this.path} were changed outside the window. ${next}`);
    }
    writeTextFile(this.path, result.join(onDisk.includes('\r\n') ? '\r\n' : '\n'));
    return this.read();
  }
}
