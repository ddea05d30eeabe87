import { TapscopeError } from '../errors';
import { MAX_LINES } from './limits';
import { firstMatches, plainLog, unescaped } from './log-text';
import { noteOf, type Reading, testFailure, type TestFailure } from './reading';
import { parseXml } from './xml';

/** A page source inside a JSON string, which the backslash before its first quote gives away. */
export const ESCAPED_SOURCE = /(?:<|\\{1,2}u003[cC])hierarchy [\w-]{1,20}(?:=|\\{1,2}u003[dD])\\/;
const SOURCE_END = /(?:<|u003[cC])\\{0,3}\/hierarchy(?:>|\\{1,2}u003[eE])/;

const STRING = String.raw`"((?:[^"\\\n]|\\.){0,5000})"`;
/** A request for one element, as the server and its proxy log it, and as Selenium's Java client puts it in an error. */
const EVENT = new RegExp(
  [
    String.raw`\{"(?:using|strategy)": ?${STRING}, ?"(?:value|selector)": ?${STRING}(?![^\n}]{0,100}"multiple": ?true)`,
    String.raw`\{[Uu]sing=([\w -]{1,30}), value=([^\n]{1,5000}?)\}\]?(?=\n|$)`,
    'no such element|NoSuchElement|could not be located',
  ].join('|'),
  'g',
);

/** The last search for an element that failed, and was not tried again with success. */
export function appiumFailureIn(log: string): { at: number; failure: TestFailure } | undefined {
  let asked: { using: string; value: string } | undefined;
  let failed: { at: number; using: string; value: string } | undefined;
  for (const { 1: using, 2: value, 3: usingInError, 4: valueInError = '', index: at } of firstMatches(
    log,
    EVENT,
    MAX_LINES,
  )) {
    if (usingInError) failed = { at, using: usingInError, value: valueInError };
    else if (using !== undefined) {
      asked = { using, value: unescaped(value ?? '') };
      if (failed?.value === asked.value) failed = undefined;
    } else if (asked) failed = { at, ...asked };
  }
  if (!failed) return undefined;
  const { at, using, value } = failed;
  return { at, failure: testFailure(`No element was found by ${using}: ${value}`, JSON.stringify({ using, value })) };
}

/** Reads the first whole page source after the failure in a log, or else its last. */
export function readAppiumLog(text: string): Reading {
  const log = plainLog(text);
  const starts = firstMatches(log, new RegExp(ESCAPED_SOURCE, 'g'), MAX_LINES).map(({ index }) => index);
  const sources = starts.flatMap((start, at) => {
    const end = SOURCE_END.exec(log.slice(start, starts[at + 1]));
    return end ? [{ start, end: start + end.index + end[0].length }] : [];
  });
  const { at = Infinity, failure } = appiumFailureIn(log) ?? {};
  const chosen = sources.find(({ start }) => start > at) ?? sources.at(-1);
  if (!chosen) {
    throw new TapscopeError(
      'cut-off',
      'The page source in this Appium log is cut short, as the server does with long replies. Save driver.getPageSource() to a file.',
    );
  }
  const once = unescaped(log.slice(chosen.start, chosen.end));
  // Older servers log the reply as a string within a string.
  const xml = once.search(ESCAPED_SOURCE) === 0 ? unescaped(once) : once;
  const note = noteOf(
    starts.length > 1 &&
      `The log holds ${starts.length} page sources, and this is number ${starts.indexOf(chosen.start) + 1}.`,
    failure && chosen.start < at && 'It was read before the search failed, so the screen may have changed since.',
  );
  return { capture: parseXml(xml), failure, note };
}
