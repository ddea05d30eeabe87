import { RE2JS } from 're2js';
import { excerpt } from '../semantic/words';
import { escapeRegExp } from './escape';
import { malformed } from './malformed';

const MOST_REPEATS = 3;
const MOST_CHOICES = 8;

/** Whether a pattern is too plain for a backtracking engine to run away with: few repeats, and none inside another. */
export function isTame(pattern: string): boolean {
  const signs = pattern.replace(/\\[^]|\[(?:\\[^]|[^\\\]])*\]|(?<=\()\?|(?<=[*+?}])\?/g, 'x');
  const count = (sign: RegExp): number => signs.match(sign)?.length ?? 0;
  const isNested = /[*+?{|].*\)[*+{]/s.test(signs.replace(/\(x[!=][^()*+?{]*\)/g, 'x'));
  return count(/[*+{]/g) <= MOST_REPEATS && count(/[|?]/g) <= MOST_CHOICES && !isNested;
}

/** For what RE2 lacks, which is chiefly look-ahead. Leading flags and `\Q…\E` have no JavaScript form. */
function backtracking(pattern: string, ignoreCase: boolean): RegExp | undefined {
  const [prefix = '', flags = ''] = /^\(\?([imsu]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(prefix.length).replace(/\\Q([^]*?)(?:\\E|$)/g, (_, text: string) => escapeRegExp(text));
  const caseFlag = ignoreCase || flags.includes('i') ? 'i' : '';
  let compiled: RegExp;
  try {
    compiled = new RegExp(`^(?:${source})$`, `s${caseFlag}${/\\p\{/i.test(source) ? 'u' : ''}`);
  } catch {
    return undefined;
  }
  if (isTame(source)) return compiled;
  throw malformed(`The pattern ${excerpt(pattern)} could take for ever. Give it fewer repeats, or no look-around.`);
}

/**
 * A test of a whole string by a Java pattern, or undefined if it is no pattern. RE2 takes linear time, whatever is
 * pasted.
 */
export function javaPattern(pattern: string, ignoreCase = false): ((value: string) => boolean) | undefined {
  try {
    const linear = RE2JS.compile(pattern, RE2JS.DOTALL | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
    return (value) => linear.matches(value);
  } catch {
    const compiled = backtracking(pattern, ignoreCase);
    return compiled && ((value) => compiled.test(value));
  }
}

export function notAPattern(pattern: string): never {
  throw malformed(`The pattern ${excerpt(pattern)} is not a regular expression that can be read.`);
}

/** The words that a pattern spells out, and whether it leaves room for more. */
export function wordsOfPattern(pattern: string): { wanted: string; isPartial: boolean } {
  const bare = pattern.replace(/^\(\?[imsu]+\)|\\[QE]/g, '').replace(/^\^|(?<!\\)\$$/g, '');
  const closed = bare.replace(/(?<!\\)\.[*+]\??/g, ' ');
  return { wanted: (closed === bare ? bare : closed.trim()).replace(/\\(\W)/g, '$1'), isPartial: closed !== bare };
}
