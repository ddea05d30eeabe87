import { isNode, LineCounter, parseDocument, type YAMLError } from 'yaml';
import type { z } from 'zod';
import { withPlainLineEnds } from '../capture/decode';
import { TapscopeError } from '../errors';

const MAX_FAULTS = 5;

/**
 * Reads a file that a person wrote. Every scalar is text, so that `007`, `1.10` and `no` stay as they were typed.
 * Errors name the file and the line.
 */
export function parseYamlFile<Parsed>(name: string, written: string, schema: z.ZodType<Parsed>): Parsed {
  const text = withPlainLineEnds(written);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', merge: true, lineCounter, prettyErrors: false });
  const at = (offset = 0): string => `${name}, line ${lineCounter.linePos(offset).line}`;
  const refuse = (faults: string[]): TapscopeError =>
    new TapscopeError('bad-input', faults.slice(0, MAX_FAULTS).join('\n'));

  const [error] = document.errors;
  if (error) {
    const line = text.split('\n')[lineCounter.linePos(error.pos[0]).line - 1] ?? '';
    throw refuse([`${at(error.pos[0])}: ${syntaxFault(error, line)}`]);
  }
  let content: unknown;
  try {
    content = document.toJS();
  } catch (cause) {
    throw refuse([`${name}: ${(cause as Error).message}. Put quotes around text that begins with *.`]);
  }
  const parsed = schema.safeParse(content, {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => {
    const around = path.map((_, index) => document.getIn(path.slice(0, index + 1), true)).findLast(isNode);
    const key = path.findLast((part) => typeof part === 'string');
    return `${at(around?.range?.[0])}: ${key ? `${key}: ` : ''}${message}`;
  });
  throw refuse(faults);
}

function syntaxFault({ code, message }: YAMLError, line: string): string {
  if (code === 'MULTIPLE_DOCS') return 'A second document begins. Keep one to a file.';
  if (line.startsWith('```')) return 'This is a Markdown code fence. Remove it.';
  if (line.includes('\u00a0')) return 'It holds a no-break space, as text from a web page may. Type a plain one.';
  const next = 'Indent with spaces, and put quotes around text that holds ": " or begins with a symbol.';
  return `This is not valid YAML (${message}). ${next}`;
}
