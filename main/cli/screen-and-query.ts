import { existsSync } from 'node:fs';

/** A mistyped file must be reported as missing, and not be looked for as a text on the phone. */
const LIKE_A_FILE = /^[^\n"()[\]]*\.(xml|uix|json|txt|log|csv|html|tapscope)$/i;

/** Sorts out `[FILE] [QUERY]`. A word on its own is the file if there is one of that name, or if it is named like one. */
export function splitScreenAndQuery([first, second]: (string | undefined)[]): { file?: string; query?: string } {
  if (first === undefined || second !== undefined) return { file: first, query: second };
  const isFile = first === '-' || LIKE_A_FILE.test(first) || existsSync(first);
  return isFile ? { file: first } : { query: first };
}

/** A Maestro command begins with a dash, and so would be taken for an option. This moves it behind `--`. */
export function withQueryAsOperand(argv: string[]): string[] {
  const at = argv.findIndex((word) => /^-(\s|android uiautomator)/.test(word));
  return at < 0 || argv.includes('--') ? argv : [...argv.toSpliced(at, 1), '--', argv[at]!];
}
