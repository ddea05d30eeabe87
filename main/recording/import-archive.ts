import { unzipSync } from 'fflate';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { EDITS_FILE } from '../../shared/demo/edits';
import { messageOf, TapscopeError } from '../../shared/errors';
import { MAX_ARCHIVE_BYTES, tooLarge } from '../../shared/recording/export/archive';
import { damaged, FILE_NAME, FILES_DIR, LOG_FILE, MANIFEST_FILE } from '../../shared/recording/format';
import { filesOf } from '../../shared/recording/recording';
import { unpack } from '../../shared/recording/source';
import { checkSize, readRecording } from './open';
import { nameOf } from './writer';

const MAX_ENTRIES = 65_535;

const refusal = (message: string): TapscopeError => new TapscopeError('bad-archive', message);

function unzip(
  archive: Uint8Array,
  filter: NonNullable<Parameters<typeof unzipSync>[1]>['filter'],
): Record<string, Uint8Array> {
  try {
    return unzipSync(archive, { filter });
  } catch (error) {
    if (error instanceof TapscopeError) throw error;
    throw refusal(`It is not a whole zip archive (${messageOf(error)}). Export or download it again.`);
  }
}

/** The names in an archive, once none of them is seen to leave its folder or to make it too large. */
function namesIn(archive: Uint8Array): string[] {
  const names: string[] = [];
  let bytes = 0;
  unzip(archive, ({ name, size, originalSize }) => {
    if (/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(name))
      throw refusal(`Its entry ${JSON.stringify(name)} leads out of the recording's folder, so nothing was imported.`);
    // No entry is unpacked past the size that it states.
    bytes += Math.max(size, originalSize);
    if (bytes > MAX_ARCHIVE_BYTES || names.push(name) > MAX_ENTRIES) throw tooLarge();
    return false;
  });
  return names;
}

/** Where each entry that is part of the recording goes. A zip that a person made has a folder around it, and litter. */
function placesOf(names: string[]): Map<string, string> {
  const slashed = (name: string): string => name.replaceAll('\\', '/');
  const [manifest, another] = names.map(slashed).filter((name) => name.split('/').at(-1) === MANIFEST_FILE);
  if (manifest === undefined) throw refusal(`It holds no ${MANIFEST_FILE}. Export it from Tapscope as an archive.`);
  if (another !== undefined) throw refusal('It holds several recordings. Make one archive of each.');
  const root = manifest.slice(0, -MANIFEST_FILE.length);
  return new Map(
    names.flatMap((name): [string, string][] => {
      const path = slashed(name).startsWith(root) ? slashed(name).slice(root.length) : '';
      const isStored = path.startsWith(`${FILES_DIR}/`) && FILE_NAME.test(path.slice(FILES_DIR.length + 1));
      return isStored || [MANIFEST_FILE, LOG_FILE, EDITS_FILE].includes(path) ? [[name, path]] : [];
    }),
  );
}

/** Unpacks an archive as the new folder `dir`: whole, or not at all. */
export async function importArchive(path: string, dir: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw refusal(`There is no file at ${path}. Name an archive that Tapscope exported.`);
  if (stats.size > MAX_ARCHIVE_BYTES) throw tooLarge();
  const archive = await readFile(path);
  const places = placesOf(namesIn(archive));
  const entries = unzip(archive, ({ name, size, originalSize }) => {
    checkSize(places.get(name) ?? '', Math.max(size, originalSize));
    return places.has(name);
  });

  const partial = join(dirname(dir), `.${basename(dir)}`);
  try {
    await mkdir(join(partial, FILES_DIR), { recursive: true, mode: 0o700 });
    for (const [name, place] of places) await writeFile(join(partial, place), entries[name] ?? '');
    const recording = readRecording(partial);
    const files = new Map([...places].map(([name, place]) => [basename(place), entries[name]]));
    if (recording.damage)
      throw damaged(recording.damage.replace(/, so .*/, '').replace(/^./, (it) => it.toLowerCase()));
    for (const file of filesOf(recording)) {
      const stored = files.get(file);
      if (!stored) throw damaged(`${file} is missing`);
      if (nameOf(unpack(file, stored), file.replace(/^\w+\./, '')) !== file) throw damaged(`${file} has been changed`);
    }
    await rename(partial, dir);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
