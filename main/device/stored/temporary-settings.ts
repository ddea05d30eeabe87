import { z } from 'zod';
import { TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import type { Link } from '../adb/link';
import type { Attachment } from '../attachment';
import type { Unlock } from './file-lock';

/** A change of a phone's settings that is to be undone. */
export interface SettingsChange {
  /** Names its record and its claims in the phone's store. */
  subject: string;
  settings: { table: 'system' | 'global'; name: string; value: string }[];
  /** What to say when the phone lets adb change none of them. */
  whenDenied: string;
  /** Commands to run once the settings are changed, and before they are put back. */
  afterChange?: string[][];
  beforeRestore?: string[][];
}

/** Each setting as it was. An unset one reads as `null`. */
const Saved = z.object({ before: z.record(z.string(), z.string().regex(/^(-?\d+|null)$/)) });

/**
 * Keeps some of a phone's settings changed while any Tapscope process asks for that. The settings outlive the link and a reboot, so their old
 * values are stored before they change, and whichever process next finds them unclaimed puts them back.
 */
export class TemporarySettings {
  private readonly claims = new Set<Unlock>();

  constructor(
    private readonly attached: () => Attachment,
    private readonly change: SettingsChange,
  ) {}

  get isAcquired(): boolean {
    return this.claims.size > 0;
  }

  async acquire(signal?: AbortSignal): Promise<() => Promise<void>> {
    const attachment = this.attached();
    const releaseClaim = await attachment.store.claim(this.change.subject);
    this.claims.add(releaseClaim);
    const release = async (): Promise<void> => {
      if (!this.claims.delete(releaseClaim)) return;
      releaseClaim();
      await this.reconcile();
    };
    try {
      await this.withLock(attachment, signal, (scope) => apply(this.change, attachment, scope));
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
      if (!(await attachment.store.read(this.change.subject, Saved)) && !this.isAcquired) return;
      await this.withLock(attachment, undefined, async (scope) => {
        if (this.isAcquired) await apply(this.change, attachment, scope);
        else if (!(await attachment.store.isClaimed(this.change.subject)))
          await restore(this.change, attachment, scope);
      });
    } catch {
      // It is tried again when the phone is next ready.
    }
  }

  async close(): Promise<void> {
    const claims = [...this.claims];
    this.claims.clear();
    for (const releaseClaim of claims) releaseClaim();
    await this.reconcile();
  }

  private withLock(
    { link, store }: Attachment,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    return link.within("Changing the phone's settings", { signal }, (scope) =>
      store.withLock(this.change.subject, scope, () => work(scope)),
    );
  }
}

async function current(change: SettingsChange, link: Link, signal: AbortSignal): Promise<Record<string, string>> {
  const read = change.settings.map(async ({ table, name }) => {
    const value = (await link.text(['settings', 'get', table, name], { signal })).trim();
    return /^(-?\d+|null)$/.test(value) ? [[name, value] as const] : [];
  });
  return Object.fromEntries((await Promise.all(read)).flat());
}

async function apply(change: SettingsChange, { link, store }: Attachment, signal: AbortSignal): Promise<void> {
  const before = (await store.read(change.subject, Saved))?.before ?? (await current(change, link, signal));
  await store.write(change.subject, { before });
  for (const { table, name, value } of change.settings) {
    if (name in before) await link.run(['settings', 'put', table, name, value], { signal });
  }
  const now = await current(change, link, signal);
  if (!change.settings.some(({ name, value }) => now[name] === value))
    throw new TapscopeError('settings-denied', change.whenDenied);
  for (const command of change.afterChange ?? []) await link.run(command, { signal });
}

async function restore(change: SettingsChange, { link, store }: Attachment, signal: AbortSignal): Promise<void> {
  const before = (await store.read(change.subject, Saved))?.before ?? {};
  const now = await current(change, link, signal);
  let done = true;
  for (const command of change.beforeRestore ?? []) await link.run(command, { signal });
  for (const { table, name, value } of change.settings) {
    const old = before[name];
    if (old === undefined) continue;
    // A phone that is still starting up cannot tell its settings yet.
    if (now[name] === undefined) done = false;
    // Any other value is one that the user has chosen since.
    if (now[name] !== value) continue;
    const undo = old === 'null' ? ['delete', table, name] : ['put', table, name, old];
    if ((await link.run(['settings', ...undo], { signal })).status !== 0) done = false;
  }
  if (done) await store.delete(change.subject).catch(ignore);
}
