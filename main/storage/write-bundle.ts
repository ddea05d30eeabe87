import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, TapscopeError } from '../../shared/errors';
import { type Bundle, zipBundle } from '../../shared/report/bundle';

/** Writes a report's files as a zip if `path` ends in `.zip`, and otherwise into that folder. */
export async function writeBundle(path: string, bundle: Bundle): Promise<void> {
  const isZip = /\.zip$/i.test(path);
  try {
    await mkdir(isZip ? dirname(path) : path, { recursive: true });
    if (isZip) await writeFile(path, zipBundle(bundle));
    else await Promise.all(Object.entries(bundle).map(([name, file]) => writeFile(join(path, name), file)));
  } catch (error) {
    throw new TapscopeError('storage', `Could not write ${path} (${messageOf(error)}). Check the path and the disk.`);
  }
}
