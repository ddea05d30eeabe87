import delay from 'delay';
import { createHash } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { z } from 'zod';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import { tryLockFile, type Unlock } from './file-lock';

const FORMAT_VERSION = 1;
const LOCK_RETRY_MS = 50;
/** The last driver may be on its way out. */
const DRIVER_TRIES = 4;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** The records and locks that this computer keeps about one phone, shared by every Tapscope process. */
export class PhoneStore {
  private readonly folder: string;
  /** Two adb servers may each have an `emulator-5554`, so every name in the folder ends with the server's. */
  private readonly server: string;

  constructor(
    dataDir: string,
    private readonly phoneKey: string,
    { host, port }: { host: string; port: number },
  ) {
    this.folder = join(dataDir, 'phones', hashOf(phoneKey));
    this.server = hashOf(`${host}:${port}`);
  }

  /** A damaged record counts as none. One from a later Tapscope is refused, so that it is not written over. */
  async read<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const [own, unscoped] = this.pathsOf(name);
    const record = await readFile(own, 'utf8')
      .catch(() => readFile(unscoped, 'utf8'))
      .then((text): unknown => JSON.parse(text))
      .catch(ignore);
    const version = z.object({ version: z.number() }).safeParse(record).data?.version;
    if (version !== undefined && version > FORMAT_VERSION)
      throw new TapscopeError('newer-format', `A newer Tapscope wrote the files in ${this.folder}. Update this one.`);
    return schema.safeParse(record).data;
  }

  async write(name: string, record: object): Promise<void> {
    const [own, unscoped] = this.pathsOf(name);
    await writeFile(own, JSON.stringify({ version: FORMAT_VERSION, ...record })).catch(cannotStore);
    await rm(unscoped, { force: true }).catch(cannotStore);
  }

  async delete(name: string): Promise<void> {
    for (const path of this.pathsOf(name)) await rm(path, { force: true }).catch(cannotStore);
  }

  /** Says that this process is using `subject`, as others may be too. */
  claim(subject: string): Promise<Unlock> {
    return this.waitForLock(`${subject}-claim`, 'shared');
  }

  /** Whether any process has a claim on `subject`, this one included. Ask it under `withLock`. */
  async isClaimed(subject: string): Promise<boolean> {
    const unlock = await this.tryLock(`${subject}-claim`, 'exclusive');
    unlock?.();
    return !unlock;
  }

  /** Runs `work` under a lock on `subject` that all processes share. */
  async withLock<T>(subject: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const unlock = await this.waitForLock(subject, 'exclusive', signal);
    return work().finally(unlock);
  }

  /**
   * Makes this process the phone's one driver, or throws `busy`. A gate keeps apart only the clients of its own process.
   * The lock is taken in two folders: the data folder may be read-only, and the temporary one differs between programs.
   */
  async lockDriver(): Promise<Unlock> {
    const name = `tapscope-${process.getuid?.() ?? 'user'}-${hashOf(this.phoneKey)}-${this.server}.lock`;
    for (let tries = 1; tries <= DRIVER_TRIES; tries++) {
      const results = await Promise.allSettled([
        this.tryLock('driver', 'exclusive'),
        tryLockFile(join(tmpdir(), name), 'exclusive'),
      ]);
      const unlocks = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
      if (unlocks.length === 0) throw (results[0] as PromiseRejectedResult).reason;
      const unlock = (): void => unlocks.forEach((one) => one?.());
      if (unlocks.every(Boolean)) return unlock;
      unlock();
      await delay(LOCK_RETRY_MS * (0.5 + Math.random()));
    }
    throw new TapscopeError(
      'busy',
      'Another Tapscope process is driving this phone. Wait for it to finish, or end it.',
    );
  }

  private async waitForLock(name: string, kind: 'shared' | 'exclusive', signal?: AbortSignal): Promise<Unlock> {
    for (;;) {
      signal?.throwIfAborted();
      const unlock = await this.tryLock(name, kind);
      if (unlock) return unlock;
      await delay(LOCK_RETRY_MS, { signal });
    }
  }

  private async tryLock(name: string, kind: 'shared' | 'exclusive'): Promise<Unlock | undefined> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 }).catch(cannotStore);
    return tryLockFile(join(this.folder, `${name}.${this.server}.lock`), kind).catch(cannotStore);
  }

  /** A record with no server in its name is from release 0.1, and belongs to whichever server next writes it. */
  private pathsOf(name: string): [own: string, unscoped: string] {
    return [join(this.folder, `${name}.${this.server}.json`), join(this.folder, `${name}.json`)];
  }
}

function cannotStore(cause: unknown): never {
  const message = `Tapscope cannot write to its data folder (${messageOf(cause)}). Make it writable, or set TAPSCOPE_HOME.`;
  throw new TapscopeError('storage', message, { cause });
}
