import { escapeCharacter } from '../text/json';
import { withPlainLineEnds } from './decode';
import { MAX_LINES, MAX_SCREENS, tooLarge } from './limits';

const MAX_PREFIX_CHARS = 300;
/** How far a line of one message may be from the next, with other messages between them. */
const NEARBY_LINES = 20;
/** Android Studio prints a message's header once, and indents its other lines about this far or more. */
const HEADER_COLUMNS = 40;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** A line copied from a web page may have a no-break space for every space. One among ordinary spaces is screen text. */
function withPlainSpaces(line: string): string {
  return line.indexOf('\u00a0') === line.lastIndexOf('\u00a0') ? line : line.replaceAll('\u00a0', ' ');
}

/** A log without its colours, and with plain spaces and line ends. */
export function plainLog(text: string): string {
  // eslint-disable-next-line no-control-regex -- A colour code begins with the escape character.
  const log = withPlainLineEnds(text).replace(/\x1b\[[\d;-]{0,20}m/g, '');
  return log.includes('\u00a0') ? log.replace(/^[^ \n]+$/gm, withPlainSpaces) : log;
}

/** Takes off one level of backslashes. Unlike JSON.parse it bears a string that a log has cut short or wrapped. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|(["'\\/nrtbf]))/g, (_, code?: string, letter: string = '') =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[letter] ?? letter),
  );
}

/** The first matches of a global pattern. */
export function firstMatches(text: string, pattern: RegExp, limit = MAX_SCREENS): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (const match of text.matchAll(pattern)) if (matches.push(match) >= limit) break;
  return matches;
}

export function lastMatch(text: string, pattern: RegExp): RegExpExecArray | undefined {
  let last;
  for (const match of text.matchAll(pattern)) last = match;
  return last;
}

export function linesOf(text: string): string[] {
  const lines = text.split('\n', MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw tooLarge('lines');
  return lines;
}

/** Matches the same prefix at another time or with another process id. */
function patternLike(prefix: string): RegExp {
  const words = prefix.trimEnd();
  const parts = words
    .split(/( *\d+)/)
    .map((part, at) => (at % 2 ? ' *\\d+' : part.replace(/[^\w ]/g, escapeCharacter)));
  return new RegExp(`^${parts.join('').replaceAll('\\d+ *\\d+', '\\d+ +\\d+')}\\s{0,${prefix.length - words.length}}`);
}

/**
 * The lines of a message that begins at `start` in a log, up to `end`. Whatever stands before it on its first line is
 * taken for the prefix that logcat, Gradle or a CI server puts on each line. Where that prefix recurs, it is taken off,
 * and lines without it are left out, since they are other messages'.
 */
export function messageLines(log: string, start: number, end: number | undefined): string[] {
  const before = log.slice(Math.max(0, start - MAX_PREFIX_CHARS), start);
  const prefix = before.slice(before.lastIndexOf('\n') + 1);
  const [first = '', ...rest] = linesOf(log.slice(start, end));
  const pattern = patternLike(prefix);
  if (prefix.trim() && rest.slice(0, NEARBY_LINES).some((line) => pattern.test(line))) {
    return [first, ...rest.filter((line) => pattern.test(line)).map((line) => line.replace(pattern, ''))];
  }
  const width = prefix.length;
  const isIndented = (line: string): boolean =>
    line.slice(0, width).trim() === '' || (width >= HEADER_COLUMNS && !prefix.trim() && line[width - 1] === ' ');
  return [first, ...rest.map((line) => (isIndented(line) ? line.slice(width) : line))];
}

const FAILED_TEST = /TestRunner[^:\n]{0,20}: failed: ([^\s(]{1,200})| > ([^\n>[]{1,200}?)(?:\[[^\n]{0,200}\])? FAILED/g;

/** The name of the last test that logcat or Gradle calls failed. */
export function failedTestIn(log: string): string | undefined {
  const match = lastMatch(log, FAILED_TEST);
  return match?.[1] ?? match?.[2];
}
