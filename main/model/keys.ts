import type { AsyncEntry } from '@napi-rs/keyring';
import { TapscopeError } from '../../shared/errors';
import { type KeyUse, keyVariablesFor } from '../../shared/model/key-variables';
import type { KeySource } from '../../shared/settings';

/** The store of API keys. They are filed by their server's origin, so that a changed URL is never sent an old key. */
export class Keys {
  private readonly untilExit = new Map<string, string>();

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  async find(url: string, use: KeyUse = 'model'): Promise<{ key?: string; source: KeySource }> {
    const { origin } = new URL(url);
    const typed = this.untilExit.get(origin);
    if (typed) return { key: typed, source: { kind: 'memory' } };
    const stored = await this.inKeychain(origin, (entry) => entry.getPassword());
    if (stored) return { key: stored, source: { kind: 'keychain' } };
    const variable = keyVariablesFor(url, use).find((name) => this.env[name]?.trim());
    if (!variable) return { source: { kind: 'none' } };
    return { key: checkedKey(this.env[variable] ?? ''), source: { kind: 'environment', variable } };
  }

  async set(url: string, typed: string): Promise<void> {
    const { origin } = new URL(url);
    const key = checkedKey(typed);
    this.untilExit.delete(origin);
    const isStored = await this.inKeychain(origin, async (entry) => {
      await (key ? entry.setPassword(key) : entry.deleteCredential());
      return true;
    });
    if (key && !isStored) this.untilExit.set(origin, key);
  }

  /** Undefined where there is no keychain, or it is locked. */
  private async inKeychain<Result>(
    origin: string,
    use: (entry: AsyncEntry) => Promise<Result>,
  ): Promise<Result | undefined> {
    const service = this.env.TAPSCOPE_HOME ? `Tapscope (${this.env.TAPSCOPE_HOME})` : 'Tapscope';
    try {
      const { AsyncEntry } = await import('@napi-rs/keyring');
      // Linux's other store, the kernel's, forgets at logout while seeming to remember.
      return await use(new AsyncEntry(service, origin, { linux: { store: 'secret-service' } }));
    } catch {
      return undefined;
    }
  }
}

/** Refuses a malformed key, which an HTTP library would quote in its error. */
export function checkedKey(key: string): string {
  if (/^[\x21-\x7e]*$/.test(key.trim())) return key.trim();
  throw new TapscopeError('bad-key', 'The API key holds a space or a character that no key has. Copy it again.');
}
