import { posix } from 'node:path';

const STORAGE = '/storage/emulated/0';
const WRITABLE = [STORAGE, '/data/local/tmp'];
const FOLDERS = [...WRITABLE, `${STORAGE}/Download`, `${STORAGE}/DCIM`, '/system/bin'];

/** A failed file operation. Its message is the C library's text for the error. */
export class FileError extends Error {}

export interface FileEntry {
  /** Absent for a folder. */
  data?: Buffer;
  modifiedMs: number;
}

/** The phone's files, in memory. Nothing here touches the computer's disk. */
export class Files {
  private readonly entries = new Map<string, FileEntry>();

  constructor() {
    for (const folder of FOLDERS) this.addFolders(folder);
  }

  stat(path: string): FileEntry | undefined {
    return this.entries.get(canonical(path));
  }

  read(path: string): Buffer {
    const entry = this.stat(path);
    if (!entry) throw new FileError('No such file or directory');
    if (!entry.data) throw new FileError('Is a directory');
    return entry.data;
  }

  write(path: string, data: Buffer): void {
    const name = writable(path);
    const parent = this.entries.get(posix.dirname(name));
    if (!parent || parent.data) throw new FileError('No such file or directory');
    if (this.entries.has(name) && !this.stat(name)?.data) throw new FileError('Is a directory');
    this.entries.set(name, { data, modifiedMs: Date.now() });
  }

  makeFolder(path: string): void {
    if (!this.stat(path)) this.addFolders(writable(path));
  }

  remove(path: string): void {
    if (!this.stat(path)) throw new FileError('No such file or directory');
    const name = writable(path);
    for (const other of this.entries.keys()) {
      if (other === name || other.startsWith(`${name}/`)) this.entries.delete(other);
    }
  }

  list(folder: string): string[] {
    const name = canonical(folder);
    const inside = [...this.entries.keys()].filter((path) => path !== '/' && posix.dirname(path) === name);
    return inside.map((path) => posix.basename(path)).sort();
  }

  /** Every file, without the folders. */
  paths(): string[] {
    return [...this.entries].filter(([, entry]) => entry.data).map(([path]) => path);
  }

  private addFolders(path: string): void {
    if (this.entries.has(path)) return;
    this.entries.set(path, { modifiedMs: Date.now() });
    this.addFolders(posix.dirname(path));
  }
}

function canonical(path: string): string {
  return posix.resolve('/', path).replace(/^\/sdcard(?=\/|$)/, STORAGE);
}

function writable(path: string): string {
  const name = canonical(path);
  if (WRITABLE.some((folder) => name.startsWith(`${folder}/`))) return name;
  throw new FileError(/^\/(data|storage)(\/|$)/.test(name) ? 'Permission denied' : 'Read-only file system');
}
