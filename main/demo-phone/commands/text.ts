import { hasFlag, operandsOf, optionOf, readLine, type Command } from '../sh/command';

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' };

function unescaped(text: string): string {
  return text.replace(/\\([abfnrtv\\])/g, (_, letter: string) => ESCAPES[letter]!);
}

export const TEXT_COMMANDS: Record<string, Command> = {
  /** Android's `echo` reads backslash escapes. */
  echo: ({ args, print }) => print(unescaped(args.join(' '))),
  printf({ args: [format = '', ...values], stdout }) {
    do stdout.write(unescaped(format).replaceAll('%s', () => values.shift() ?? ''));
    while (values.length > 0 && format.includes('%s'));
  },
  async grep({ args, stdin, print, fail }) {
    const [source, path] = operandsOf(args);
    if (source === undefined || path !== undefined || args.some((arg) => /^-.*[^Eiv]/.test(arg)))
      return fail('grep: the demo phone runs only COMMAND | grep [-Eiv] PATTERN', 2);
    // In a basic expression these characters are special only after a backslash.
    const basic = source.replace(/\\?[+?(){}|]/g, (found) => found[1] ?? `\\${found}`);
    const pattern = new RegExp(hasFlag(args, 'E') ? source : basic, hasFlag(args, 'i') ? 'i' : '');
    let status = 1;
    for (let line; (line = await readLine(stdin)) !== undefined;) {
      if (pattern.test(line) === hasFlag(args, 'v')) continue;
      print(line);
      status = 0;
    }
    return status;
  },
  async head({ args, stdin, print, fail }) {
    if (args.length > 0 && (args[0] !== '-n' || args.length !== 2))
      return fail('head: the demo phone runs only COMMAND | head [-n COUNT]');
    let left = Number(optionOf(args, '-n') ?? 10);
    for (let line; left-- > 0 && (line = await readLine(stdin)) !== undefined;) print(line);
  },
};
