import type { Contact } from '../../../shared/device/facts';
import { TapscopeError } from '../../../shared/errors';
import { errorLine } from '../adb/failures';
import type { Link } from '../adb/link';
import { normalizeName } from './normalize-name';

/** Values are not escaped, so a name may hold anything: the number is what follows the last `, data1=`. */
export function parseContacts(output: string): Contact[] {
  const unique = new Map<string, Contact>();
  for (const [, name = '', number = ''] of output.matchAll(/^Row: \d+ display_name=(.*), data1=(.*)$/gm)) {
    // A person is listed once for each account that syncs them, with the number spaced in any way.
    const key = `${name}\n${number.replace(/[^\d+*#]/g, '')}`;
    if (!unique.has(key)) unique.set(key, { name, number });
  }
  return [...unique.values()];
}

/** The contacts whose names hold every word of `name`. The provider's own filter is raw SQL, so it is not used. */
export async function findContacts(link: Link, name: string, signal?: AbortSignal): Promise<Contact[]> {
  if (!name.trim()) throw new TapscopeError('bad-input', 'Give a name, or part of one, to look for in the contacts.');
  const output = await link.text(
    ['content', 'query', '--uri', 'content://com.android.contacts/data/phones', '--projection', 'display_name:data1'],
    { signal },
  );
  if (!/^(Row: |No result found)/m.test(output)) {
    throw new TapscopeError(
      'refused',
      `The phone does not let adb read its contacts (${errorLine(output)}). Search in its Contacts app instead.`,
    );
  }
  const words = normalizeName(name).split(' ');
  return parseContacts(output).filter((contact) => words.every((word) => normalizeName(contact.name).includes(word)));
}
