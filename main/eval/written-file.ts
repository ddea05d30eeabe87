import { statSync } from 'node:fs';
import { TapscopeError } from '../../shared/errors';
import { readTextFile } from '../storage/text-file';

export function readWrittenFile(path: string): string {
  const text = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? undefined : readTextFile(path);
  if (text === undefined) throw new TapscopeError('unreadable', `There is no file ${path}. Check the path.`);
  // A goal or a check with a mangled letter would fail every run, and the model would get the blame.
  const mangled = text.split('\n').findIndex((line) => /[\ufffd\0]/.test(line));
  if (mangled < 0) return text;
  throw new TapscopeError('bad-input', `${path}, line ${mangled + 1}: This is not UTF-8. Save the file as UTF-8.`);
}
