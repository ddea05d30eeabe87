import { api } from '../platform/connection';

/** What Save is to do with an API key. Until then nothing is stored or forgotten, so Cancel undoes it. */
export interface KeyDraft {
  /** It is stored for the URL that is saved with it. */
  typed: string;
  /** The server whose key is to be forgotten. */
  forgetUrl?: string;
}

export const KEEP_KEY: KeyDraft = { typed: '' };

/** The key to try in place of the stored one, if the draft changes that. */
export function keyToTry({ typed, forgetUrl }: KeyDraft, url: string): string | undefined {
  return typed || (forgetUrl === url ? '' : undefined);
}

export async function saveKey({ typed, forgetUrl }: KeyDraft, url: string): Promise<void> {
  if (typed) await api.call('keys.set', { url, key: typed });
  const isReplaced = typed && forgetUrl && new URL(forgetUrl).origin === new URL(url).origin;
  if (forgetUrl && !isReplaced) await api.call('keys.set', { url: forgetUrl, key: '' });
}
