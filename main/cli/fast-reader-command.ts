import { createInterface } from 'node:readline/promises';
import { FAST_READER_WARNING } from '../../shared/device/fast-reader-warning';
import { TapscopeError } from '../../shared/errors';
import { withPhone } from './with-app';

const ACTIONS = {
  on: { action: 'enable', done: 'The fast reader is on, and starts whenever Tapscope reads this phone.' },
  off: { action: 'release', done: 'The fast reader is off, and the phone is read with uiautomator dump.' },
  remove: { action: 'remove', done: 'The fast reader is removed from the phone.' },
} as const;

export type FastReaderChoice = keyof typeof ACTIONS;

/** Prints the warning, and asks `question` unless a flag has answered it. With no terminal to ask in, that is a no. */
export async function agreesToFastReader(question: string, byFlag = false): Promise<boolean> {
  console.error(FAST_READER_WARNING);
  if (byFlag || !process.stdin.isTTY) return byFlag;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y(es)?$/i.test((await terminal.question(`${question} [y/N] `)).trim());
  } finally {
    terminal.close();
  }
}

export function fastReaderCommand(
  choice: FastReaderChoice,
  options: { yes?: boolean; serial?: string },
): Promise<void> {
  return withPhone(options, async (api, phone) => {
    if (choice === 'on' && !(await agreesToFastReader('Install it, and use it from now on?', options.yes))) {
      throw new TapscopeError('not-agreed', 'Nothing was installed. To agree without being asked, add --yes.');
    }
    await api.call('phone.reader', { phone, action: ACTIONS[choice].action });
    console.log(ACTIONS[choice].done);
  });
}
