import { z } from 'zod';
import { TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import type { Link } from '../adb/link';
import type { Attachment } from '../attachment';
import { wake } from '../input/wake';
import type { ReleaseClaim } from './phone-store';

const SUBJECT = 'awake';

/** The timeout works on battery too. The other holds on a cable, where a vendor caps the timeout. */
const SETTINGS = [
  { table: 'system', name: 'screen_off_timeout', awake: '2147483647' },
  { table: 'global', name: 'stay_on_while_plugged_in', awake: '7' },
] as const;

/** Each setting as it was. An unset one reads as `null`. */
const Saved = z.object({ before: z.record(z.string(), z.string().regex(/^(-?\d+|null)$/)) });

/**
 * Keeps the screen on while any Tapscope process asks for it. The settings outlive the link and a reboot, so their old
 * values are stored before they change, and whichever process next finds them unclaimed puts them back.
 */
export class KeepAwake {
  private readonly claims = new Set<ReleaseClaim>();

  constructor(private readonly attached: () => Attachment) {}

  get isAcquired(): boolean {
    return this.claims.size > 0;
  }

  async acquire(signal?: AbortSignal): Promise<() => Promise<void>> {
    const attachment = this.attached();
    const releaseClaim = await attachment.store.claim(SUBJECT);
    this.claims.add(releaseClaim);
    const release = async (): Promise<void> => {
      if (!this.claims.delete(releaseClaim)) return;
      await releaseClaim();
      await this.reconcile();
    };
    try {
      await wake(attachment.link, signal);
      await this.withLock(attachment, signal, (scope) => apply(attachment, scope));
    } catch (error) {
      await release();
      throw error;
    }
    return release;
  }

  /** Brings the phone in line with the claims on it. What fails stays stored, for the next time that it is ready. */
  async reconcile(): Promise<void> {
    try {
      const attachment = this.attached();
      if (!(await attachment.store.read(SUBJECT, Saved)) && !this.isAcquired) return;
      await this.withLock(attachment, undefined, async (scope) => {
        if (this.isAcquired) await apply(attachment, scope);
        else if ((await attachment.store.claims(SUBJECT)) === 0) await restore(attachment, scope);
      });
    } catch {
      // It is tried again when the phone is next ready.
    }
  }

  async close(): Promise<void> {
    const claims = [...this.claims];
    this.claims.clear();
    await Promise.all(claims.map((releaseClaim) => releaseClaim()));
    await this.reconcile();
  }

  private withLock(
    { link, store }: Attachment,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    return link.within("Changing the phone's settings", { signal }, (scope) =>
      store.withLock(SUBJECT, scope, () => work(scope)),
    );
  }
}

async function current(link: Link, signal: AbortSignal): Promise<Record<string, string>> {
  const read = SETTINGS.map(async ({ table, name }) => {
    const value = (await link.text(['settings', 'get', table, name], { signal })).trim();
    return /^(-?\d+|null)$/.test(value) ? [[name, value] as const] : [];
  });
  return Object.fromEntries((await Promise.all(read)).flat());
}

async function apply({ link, store }: Attachment, signal: AbortSignal): Promise<void> {
  const before = (await store.read(SUBJECT, Saved))?.before ?? (await current(link, signal));
  await store.write(SUBJECT, { before });
  for (const { table, name, awake } of SETTINGS) {
    if (name in before) await link.run(['settings', 'put', table, name, awake], { signal });
  }
  const now = await current(link, signal);
  if (SETTINGS.some(({ name, awake }) => now[name] === awake)) return;
  throw new TapscopeError(
    'settings-denied',
    'The phone does not let adb change its screen timeout, so it may fall asleep. Switch on "Stay awake" in ' +
      'Developer options.',
  );
}

async function restore({ link, store }: Attachment, signal: AbortSignal): Promise<void> {
  const before = (await store.read(SUBJECT, Saved))?.before ?? {};
  const now = await current(link, signal);
  let done = true;
  for (const { table, name, awake } of SETTINGS) {
    const old = before[name];
    if (old === undefined) continue;
    // A phone that is still starting up cannot tell its settings yet.
    if (now[name] === undefined) done = false;
    // Any other value is one that the user has chosen since.
    if (now[name] !== awake) continue;
    const change = old === 'null' ? ['delete', table, name] : ['put', table, name, old];
    if ((await link.run(['settings', ...change], { signal })).status !== 0) done = false;
  }
  if (done) await store.delete(SUBJECT).catch(ignore);
}
