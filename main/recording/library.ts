import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { EDITS_FILE } from '../../shared/demo/edits';
import { messageOf, TapscopeError } from '../../shared/errors';
import { authorsOf, eventsOf, isNamed, type Listed, type Recording } from '../../shared/recording/recording';
import { PACKAGE_ROOT } from '../app/paths';
import { readRecording } from './open';
import { writeManifest } from './writer';

export const EXAMPLES_DIR = join(PACKAGE_ROOT, 'resources/examples');

/** A recording with no end that was begun this recently may be another process's, and still going. */
const MAY_BE_GOING_MS = 86_400_000;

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
    writeManifest(this.own(dir), { ...readRecording(dir).manifest, title, isNamed: true });
  }

  /** Adds an archive, unless the library has that very recording already. */
  async import(archive: string): Promise<{ dir: string; wasThere: boolean }> {
    const { importArchive } = await import('./import-archive');
    const [others, dir] = [await this.list(false), this.newFolder()];
    await this.removeCutOffImports();
    await importArchive(archive, dir);
    const added = readRecording(dir);
    const twin = others.find(
      (other) =>
        !other.isExample &&
        other.summary?.manifest.startedAt === added.manifest.startedAt &&
        isSame(readRecording(other.dir), added),
    );
    if (twin) await this.delete(dir);
    return { dir: twin?.dir ?? dir, wasThere: twin !== undefined };
  }

  /** Deletes the oldest recordings until all fit in `limitBytes`. Those that a person has named or edited are kept. */
  async prune(limitBytes: number, isSpared: (dir: string) => boolean): Promise<void> {
    const own = (await this.list(false)).filter(({ isExample }) => !isExample);
    let total = own.reduce((sum, { bytes }) => sum + bytes, 0);
    for (const { dir, bytes, summary } of own.reverse()) {
      if (total <= limitBytes) return;
      if (!summary || isNamed(summary.manifest) || existsSync(join(dir, EDITS_FILE)) || isSpared(dir)) continue;
      if (!summary.result && Date.now() - Date.parse(summary.manifest.startedAt) < MAY_BE_GOING_MS) continue;
      await this.delete(dir);
      total -= bytes;
    }
  }

  delete(dir: string): Promise<void> {
    return rm(this.own(dir), { recursive: true, force: true });
  }

  /** An import unpacks into a hidden folder, which stays if the process is killed meanwhile. */
  private async removeCutOffImports(): Promise<void> {
    for (const name of (await readdir(this.dir).catch(() => [])).filter((it) =>
      /^\.\d{4}-[\d-]+[\da-f]{6}$/.test(it),
    )) {
      const changedAtMs = (await stat(join(this.dir, name)).catch(() => undefined))?.mtimeMs ?? Infinity;
      if (Date.now() - changedAtMs > MAY_BE_GOING_MS) await this.delete(join(this.dir, name));
    }
  }

  private own(dir: string): string {
    if (dirname(resolve(dir)) === this.dir) return resolve(dir);
    throw new TapscopeError(
      'not-in-library',
      'Only the recordings in your library, listed as Your runs, can be renamed or deleted here.',
    );
  }
}

/** A title does not count, since either copy may have been renamed. Edits do, where the added one brings its own. */
function isSame(one: Recording, added: Recording): boolean {
  return isDeepStrictEqual([eventsOf(one), one.edits], [eventsOf(added), added.edits ?? one.edits]);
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
    const picture = steps.findLast(({ after }) => after?.picture)?.after?.picture;
    return {
      ...listed,
      summary: { manifest, result, durationMs, descriptions, authors: authorsOf(recording), lastAuthor, picture },
    };
  } catch (error) {
    return { ...listed, failure: messageOf(error) };
  }
}
