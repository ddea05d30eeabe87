import delay from 'delay';
import { createHash, randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile as writePlainly } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { z } from 'zod';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';

const FORMAT_VERSION = 1;
const LOCK_RETRY_MS = 50;

export type ReleaseClaim = () => Promise<void>;

/**
 * The files that this computer keeps about one phone, shared by every Tapscope process. They are records and claims. A
 * claim is an empty file named for a process, and counts only while that process runs, so a crash needs no clean-up.
 */
export class PhoneStore {
  private readonly folder: string;

  constructor(dataDir: string, phoneKey: string) {
    this.folder = join(dataDir, 'phones', createHash('sha256').update(phoneKey).digest('hex').slice(0, 16));
  }

  /** A damaged record counts as none. One from a later Tapscope is refused, so that it is not written over. */
  async read<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const record = await readFile(this.pathOf(name), 'utf8')
      .then((text): unknown => JSON.parse(text))
      .catch(ignore);
    const version = z.object({ version: z.number() }).safeParse(record).data?.version;
    if (version !== undefined && version > FORMAT_VERSION) {
      throw new TapscopeError('newer-format', `A newer Tapscope wrote ${this.pathOf(name)}. Update this one.`);
    }
    return schema.safeParse(record).data;
  }

  async write(name: string, record: object): Promise<void> {
    await writeFile(this.pathOf(name), JSON.stringify({ version: FORMAT_VERSION, ...record })).catch(cannotStore);
  }

  async delete(name: string): Promise<void> {
    await rm(this.pathOf(name), { force: true }).catch(cannotStore);
  }

  async claim(subject: string): Promise<ReleaseClaim> {
    const path = join(this.folder, `${subject}.${process.pid}.${randomBytes(4).toString('hex')}.claim`);
    await mkdir(this.folder, { recursive: true, mode: 0o700 }).catch(cannotStore);
    await writePlainly(path, '').catch(cannotStore);
    return () => rm(path, { force: true }).catch(ignore);
  }

  /** How many claims living processes have on `subject`, this process's included. */
  async claims(subject: string): Promise<number> {
    let count = 0;
    for (const name of await readdir(this.folder).catch(() => [])) {
      const [claimed, pid, , ending] = name.split('.');
      if (claimed !== subject || ending !== 'claim') continue;
      const path = join(this.folder, name);
      const madeAtMs = (await stat(path).catch(ignore))?.mtimeMs ?? 0;
      // After a restart of the computer, the same process id is somebody else's.
      if (isRunning(Number(pid)) && madeAtMs > Date.now() - uptime() * 1000) count++;
      else await rm(path, { force: true }).catch(ignore);
    }
    return count;
  }

  /** Runs `work` under a lock on `subject` that all processes share. If two claim it at once, both retry. */
  async withLock<T>(subject: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const lock = `${subject}-lock`;
    for (;;) {
      const releaseClaim = await this.claim(lock);
      try {
        signal.throwIfAborted();
        if ((await this.claims(lock)) <= 1) return await work();
      } finally {
        await releaseClaim();
      }
      await delay(LOCK_RETRY_MS * (0.5 + Math.random()), { signal });
    }
  }

  private pathOf(name: string): string {
    return join(this.folder, `${name}.json`);
  }
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function cannotStore(cause: unknown): never {
  const message = `Tapscope cannot write to its data folder (${messageOf(cause)}). Make it writable, or set TAPSCOPE_HOME.`;
  throw new TapscopeError('storage', message, { cause });
}
