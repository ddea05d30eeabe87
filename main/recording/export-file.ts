import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { appendFile, lstat, mkdir, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Shared } from '../../shared/demo/pictures';
import { messageOf, TapscopeError } from '../../shared/errors';
import type { FullJob, Job } from '../../shared/recording/export/job';

export type FileExporter = (source: Shared, job: FullJob) => Promise<void>;

/** A file that is written under another name, and takes its place only once it is whole. */
interface Staged {
  partial: string;
  commit(): Promise<void>;
}

/** A link is followed, and a pipe or a device is written to: neither is replaced. */
async function stage(path: string): Promise<Staged> {
  const stats = await stat(path).catch(() => undefined);
  if (stats && !stats.isFile() && !stats.isDirectory()) {
    const partial = join(tmpdir(), `tapscope-${randomUUID()}.partial`);
    return { partial, commit: () => pipeline(createReadStream(partial), createWriteStream(path)) };
  }
  // Appending nothing makes the file that a dangling link names.
  if (!stats && (await lstat(path).catch(() => undefined))) await appendFile(path, '');
  const target = await realpath(path).catch(() => path);
  const partial = `${target}.${process.pid}.partial`;
  return { partial, commit: () => rename(partial, target) };
}

/**
 * Runs an export into a file, and gives its notes for the user. One that fails or is cancelled leaves nothing of its
 * own, and any earlier file of the same name as it was.
 */
export async function exportFile(
  source: Shared,
  exporter: FileExporter,
  path: string,
  follow: Omit<Job, 'write'> = {},
): Promise<string[]> {
  const [staged, notes] = [new Map<string, Staged>(), [] as string[]];
  const partialOf = async (whole: string): Promise<string> => staged.set(whole, await stage(whole)).get(whole)!.partial;
  const writeBeside: FullJob['writeBeside'] = async (suffix, bytes) => {
    const name = parse(path).name + suffix;
    const beside = join(dirname(path), name);
    if (name === parse(path).base)
      throw new TapscopeError('usage', `${name} is the name of a file that goes beside the export. Choose another.`);
    await writeFile(await partialOf(beside), bytes);
    return name;
  };
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(await partialOf(path), 'w');
    let end = 0;
    const write: Job['write'] = async (bytes, at = end) => {
      end = Math.max(end, at + bytes.length);
      for (let done = 0; done < bytes.length;)
        done += (await file.write(bytes, done, bytes.length - done, at + done)).bytesWritten;
    };
    const note = (text: string): void => void notes.push(text);
    await exporter(source, { ...follow, write, writeBeside, note }).finally(() => file.close());
    follow.signal?.throwIfAborted();
    for (const file of staged.values()) await file.commit();
    return notes;
  } catch (error) {
    // Ctrl+C reaches an encoder too, whose failure is then no news.
    follow.signal?.throwIfAborted();
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new TapscopeError('storage', `Could not write ${path} (${messageOf(error)}). Check the path and the disk.`);
  } finally {
    for (const { partial } of staged.values()) await rm(partial, { force: true }).catch(() => undefined);
  }
}
