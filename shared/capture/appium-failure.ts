import { MAX_LINES } from './limits';
import { firstMatches, unescaped } from './log-text';
import { testFailure, type TestFailure } from './reading';

const STRING = String.raw`"((?:[^"\\\n]|\\.){0,5000})"`;
const STRATEGY = String.raw`([\w -]{1,30})`;
/** Part of a line. It stops where another search begins, so that no text is scanned twice. */
const LINE = String.raw`((?:(?!\{(?:[Uu]sing|value)=|element (?:\(|with selector )")[^\n]){1,5000}?)`;
/** What each client and the server write about a search for one element. */
const SEARCHES: { pattern: string; hasFailed: boolean; read(first: string, second: string): Search }[] = [
  {
    // The server and its proxy log each request, and an error follows where it fails.
    pattern: String.raw`\{"(?:using|strategy)": ?${STRING}, ?"(?:value|selector)": ?${STRING}(?![^\n}]{0,100}"multiple": ?true)`,
    hasFailed: false,
    read: (using, value) => ({ using, value: unescaped(value) }),
  },
  // Java's client prints a map, in either order.
  {
    pattern: String.raw`\{[Uu]sing=${STRATEGY}, value=${LINE}\}\]?$`,
    hasFailed: true,
    read: (using, value) => ({ using, value }),
  },
  {
    pattern: String.raw`\{value=${LINE}, using=${STRATEGY}\}\]?$`,
    hasFailed: true,
    read: (value, using) => ({ using, value }),
  },
  // WebdriverIO has the strategy within its selector.
  {
    pattern: String.raw`element \("${LINE}"\) still not \w|on element with selector "${LINE}" because element wasn't found`,
    hasFailed: true,
    read: (waitedFor, actedOn) => ({ value: waitedFor || actedOn }),
  },
];
const NOT_FOUND = 'no such element|NoSuchElement|could not be located';
/** Each search has two groups, so a match's groups tell which one it is. */
const EVENT = new RegExp([...SEARCHES.map(({ pattern }) => pattern), NOT_FOUND].join('|'), 'gm');

interface Search {
  using?: string;
  value: string;
}

/** The last search for an element that failed, and was not tried again with success. */
export function appiumFailureIn(log: string): { at: number; failure: TestFailure } | undefined {
  let asked: Search | undefined;
  let failed: (Search & { at: number }) | undefined;
  for (const match of firstMatches(log, EVENT, MAX_LINES)) {
    const kind = Math.floor(match.slice(1).findIndex((group) => group !== undefined) / 2);
    const search = SEARCHES[kind]?.read(match[2 * kind + 1] ?? '', match[2 * kind + 2] ?? '');
    if (search && !SEARCHES[kind]?.hasFailed) {
      asked = search;
      if (failed?.value === asked.value) failed = undefined;
    } else {
      const sought = search ?? asked;
      if (sought) failed = { at: match.index, ...sought };
    }
  }
  if (!failed) return undefined;
  const { at, using, value } = failed;
  const locator = using ? JSON.stringify({ using, value }) : `$(${JSON.stringify(value)})`;
  return { at, failure: testFailure(`No element was found by ${using ?? 'the selector'}: ${value}`, locator) };
}

/** What to do about a log that has no page source to open. Its failed search can still be tried on another screen. */
export function nextMoveForAppium(log: string): string {
  const failure = appiumFailureIn(log)?.failure;
  const last = failure ? ` Its last failure: ${failure.message}` : '';
  return `Have the test save driver.getPageSource() to a file when it fails.${last}`;
}
