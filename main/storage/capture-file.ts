import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { MAX_CAPTURE_BYTES, tooLarge } from '../../shared/capture/limits';
import { type Folder, openIfReport, openMaestroFolder, pathsUnder } from '../../shared/capture/maestro-folder';
import type { ScreenFile } from '../../shared/capture/reading';
import { messageOf, TapscopeError } from '../../shared/errors';

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file. Check the path.',
  EACCES: 'The file may not be read. Check its permissions.',
};

/** Refuses a huge file before reading it. Errors do not repeat the path. */
async function readCaptureBytes(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
    return await readFile(path);
  } catch (error) {
    if (error instanceof TapscopeError) throw error;
    throw new TapscopeError('unreadable', CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
}

/** The picture of the same name in the same folder. */
async function readScreenshotBeside(path: string): Promise<Uint8Array | undefined> {
  const names = await readdir(dirname(path)).catch(() => []);
  const name = names.find((other) => /\.(png|jpe?g|webp)$/i.test(other) && parse(other).name === parse(path).name);
  return name === undefined ? undefined : readCaptureBytes(join(dirname(path), name)).catch(() => undefined);
}

/** Links are not followed. */
async function folderAt(root: string): Promise<Folder> {
  const paths = await pathsUnder(async (folder) => {
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, isFile: entry.isFile(), isDirectory: entry.isDirectory() }));
  });
  return { paths, read: (path) => readCaptureBytes(join(root, path)) };
}

/** A capture file with the screenshot beside it; or a Maestro debug folder, or one report in it, at its failed command. */
export async function readScreenFile(path: string): Promise<ScreenFile> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return openMaestroFolder(await folderAt(path));
  const [name, bytes] = [basename(path), await readCaptureBytes(path)];
  const report = await openIfReport(name, () => folderAt(dirname(path)));
  return report ?? { name, bytes, screenshot: await readScreenshotBeside(path) };
}
