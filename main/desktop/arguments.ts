import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { Hello } from '../../shared/api';

const SYNTAX = { strict: false, options: { serial: { type: 'string' } } } as const;

/** What a packaged app is asked to open. A file manager gives a path or a file URL, and Chromium adds its switches. */
export function openFromArguments(args: string[]): Hello['open'] {
  const { positionals, values } = parseArgs({ ...SYNTAX, args });
  const [file] = positionals;
  if (file) return { path: file.startsWith('file://') ? fileURLToPath(file) : resolve(file) };
  if (values.demo) return { demo: true };
  return typeof values.serial === 'string' ? { serial: values.serial } : {};
}

/** The arguments for the command line, if they begin with a bare word such as `mcp`, or ask for help or the version. */
export function commandFromArguments(args: string[]): string[] | undefined {
  // An AppImage puts this first where user namespaces are blocked.
  const given = args[0] === '--no-sandbox' ? args.slice(1) : args;
  const [word = ''] = parseArgs({ ...SYNTAX, args: given }).positionals;
  const isCommand = /^[a-z-]+$/.test(word) || given.some((arg) => ['--help', '-h', '--version', '-V'].includes(arg));
  return isCommand ? given : undefined;
}
