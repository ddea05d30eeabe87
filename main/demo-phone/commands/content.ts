import { PEOPLE, type Person } from '../apps/people';
import { optionOf, type Command } from '../sh/command';

const PHONES = 'content://com.android.contacts/data/phones';
const COLUMNS: Record<string, keyof Person> = { display_name: 'name', data1: 'number' };

/** `content query` of the contacts' phone numbers. Values are not escaped, and errors exit 0. */
export const content: Command = async ({ handset, args, process, print, fail }) => {
  const uri = optionOf(args, '--uri') ?? '';
  if (args[0] !== 'query' || !uri)
    return fail('usage: adb shell content query --uri <URI> [--projection <PROJECTION>]', 0);
  await handset.system.take(process.signal, 900);
  const failure = (exception: string): number =>
    fail(`Error while accessing provider:${uri.split('/')[2]}\n${exception}`, 0);
  if (uri !== PHONES) return failure(`java.lang.IllegalStateException: Could not find provider: ${uri.split('/')[2]}`);
  if (args.includes('--where')) return failure('android.database.sqlite.SQLiteException: the demo phone runs no SQL');
  const names = optionOf(args, '--projection')?.split(':') ?? Object.keys(COLUMNS);
  const unknown = names.find((name) => !Object.hasOwn(COLUMNS, name));
  if (unknown) return failure(`java.lang.IllegalArgumentException: Invalid column ${unknown}`);
  print(
    ...PEOPLE.map((person, at) => `Row: ${at} ${names.map((name) => `${name}=${person[COLUMNS[name]!]}`).join(', ')}`),
  );
};
