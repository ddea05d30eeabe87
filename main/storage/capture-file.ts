import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { MAX_CAPTURE_BYTES, tooLarge } from '../../shared/capture/limits';
import { messageOf, TapscopeError } from '../../shared/errors';

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file. Check the path.',
  EISDIR: 'This is a folder. Name the capture files in it.',
  EACCES: 'The file may not be read. Check its permissions.',
};

/** Refuses a huge file before reading it. Errors do not repeat the path. */
export async function readCaptureBytes(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
    return await readFile(path);
  } catch (error) {
    if (error instanceof TapscopeError) throw error;
    throw new TapscopeError('unreadable', CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
}

/** The picture of the same name in the same folder. */
export async function readScreenshotBeside(path: string): Promise<Uint8Array | undefined> {
  const names = await readdir(dirname(path)).catch(() => []);
  const name = names.find((other) => /\.(png|jpe?g|webp)$/i.test(other) && parse(other).name === parse(path).name);
  return name === undefined ? undefined : readCaptureBytes(join(dirname(path), name)).catch(() => undefined);
}
