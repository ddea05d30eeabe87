import { TapscopeError } from '../../../shared/errors';

/** Quotes a command for the phone's `sh`, so that each word arrives as one argument. */
export function commandLine(words: readonly (string | number)[]): string {
  return words.map((word) => quote(String(word))).join(' ');
}

function quote(word: string): string {
  // adbd would end the command there, in the middle of a quotation.
  if (word.includes('\0'))
    throw new TapscopeError('bad-input', 'A NUL character cannot be sent to a phone. Remove it.');
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
