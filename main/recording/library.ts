import { randomBytes } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { messageOf, TapscopeError } from '../../shared/errors';
import { authorsOf, type Listed } from '../../shared/recording/recording';
import { PACKAGE_ROOT } from '../app/paths';
import { readRecording } from './open';
import { writeManifest } from './writer';

export const EXAMPLES_DIR = join(PACKAGE_ROOT, 'resources/examples');

/** The recordings in the home folder, and the examples that come with Tapscope. Each is known by its folder. */
export class Library {
  readonly dir: string;

  constructor(home: string) {
    this.dir = join(home, 'recordings');
  }

  /** Named by its time and never by its goal, which may hold a password. */
  newFolder(): string {
    const time = new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
    return join(this.dir, `${time}-${randomBytes(3).toString('hex')}`);
  }

  /** Newest first, and then the examples. */
  async list(examplesOnly: boolean): Promise<Listed[]> {
    const listed: Listed[] = [];
    for (const dir of examplesOnly ? [] : (await foldersIn(this.dir)).reverse())
      listed.push(await describe(dir, false));
    for (const dir of await foldersIn(EXAMPLES_DIR)) listed.push(await describe(dir, true));
    return listed;
  }

  rename(dir: string, title: string): void {
    writeManifest(this.own(dir), { ...readRecording(dir).manifest, title });
  }

  delete(dir: string): Promise<void> {
    return rm(this.own(dir), { recursive: true, force: true });
  }

  private own(dir: string): string {
    if (dirname(resolve(dir)) === this.dir) return resolve(dir);
    throw new TapscopeError(
      'not-in-library',
      'Only the recordings in your library, listed as Your runs, can be renamed or deleted here.',
    );
  }
}

async function foldersIn(parent: string): Promise<string[]> {
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => []);
  const names = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.')).map(({ name }) => name);
  return names.sort().map((name) => join(parent, name));
}

async function bytesIn(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  const sizes = await Promise.all((await readdir(path).catch(() => [])).map((name) => bytesIn(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, 0);
}

async function describe(dir: string, isExample: boolean): Promise<Listed> {
  const listed = { dir, isExample, bytes: await bytesIn(dir) };
  try {
    const recording = readRecording(dir);
    const { manifest, result, durationMs, steps } = recording;
    const descriptions = steps.map(({ description }) => description);
    const lastAuthor = (recording.steps.at(-1) ?? manifest).by;
    return {
      ...listed,
      summary: { manifest, result, durationMs, descriptions, authors: authorsOf(recording), lastAuthor },
    };
  } catch (error) {
    return { ...listed, failure: messageOf(error) };
  }
}
