import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import type { Shared } from '../../shared/demo/pictures';
import { messageOf, TapscopeError } from '../../shared/errors';
import type { FullJob, Job } from '../../shared/recording/export/job';

export type FileExporter = (source: Shared, job: FullJob) => Promise<void>;

const partialOf = (path: string): string => `${path}.${process.pid}.partial`;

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
  const [paths, notes] = [new Set([path]), [] as string[]];
  const writeBeside: FullJob['writeBeside'] = async (suffix, bytes) => {
    const name = parse(path).name + suffix;
    const beside = join(dirname(path), name);
    if (name === parse(path).base)
      throw new TapscopeError('usage', `${name} is the name of a file that goes beside the export. Choose another.`);
    paths.add(beside);
    await writeFile(partialOf(beside), bytes);
    return name;
  };
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(partialOf(path), 'w');
    let end = 0;
    const write: Job['write'] = async (bytes, at = end) => {
      end = Math.max(end, at + bytes.length);
      for (let done = 0; done < bytes.length;)
        done += (await file.write(bytes, done, bytes.length - done, at + done)).bytesWritten;
    };
    const note = (text: string): void => void notes.push(text);
    await exporter(source, { ...follow, write, writeBeside, note }).finally(() => file.close());
    follow.signal?.throwIfAborted();
    for (const whole of paths) await rename(partialOf(whole), whole);
    return notes;
  } catch (error) {
    for (const whole of paths) await rm(partialOf(whole), { force: true }).catch(() => undefined);
    // Ctrl+C reaches an encoder too, whose failure is then no news.
    follow.signal?.throwIfAborted();
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new TapscopeError('storage', `Could not write ${path} (${messageOf(error)}). Check the path and the disk.`);
  }
}
