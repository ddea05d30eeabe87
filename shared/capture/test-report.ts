import { decodeHTML } from 'entities/decode';
import { hasCode } from '../errors';
import { MAX_SCREENS } from './limits';
import { noteOf, type Reading, testFailure } from './reading';
import { foreign, unreadable } from './refusals';

/** JUnit XML, or the page that Gradle makes of it. */
export const TEST_REPORT = /<test(?:suites?|case)[\s>]|<!DOCTYPE html/i;

/** A CDATA section or a tag. No XML parser is used, since reports are often HTML, or hold a raw log that is not XML. */
const MARKUP =
  /<!\[CDATA\[([^]*?)(?:\]\]>|$)|<(\/?[a-zA-Z][\w:-]{0,40})((?:\s+[\w:-]+=(?:"[^<"]*"|'[^<']*')){0,30})\s*\/?>/g;
const FAILURE_TAGS = ['failure', 'error'];

interface FailedTest {
  name: string;
  message: string;
  /** Its error and its own output. */
  texts: string[];
}

function attributeIn(attributes: string, name: string): string {
  return decodeHTML(new RegExp(`\\s${name}=(?:"([^"]*)|'([^']*))`).exec(attributes)?.slice(1).join('') ?? '');
}

/** The text of each failed test, and the text outside all tests, where Gradle puts a class's output. */
function textsOf(report: string): { failed: FailedTest[]; outside: string[] } {
  const failed: FailedTest[] = [];
  const outside: string[] = [];
  let test: FailedTest | undefined;
  let at = 0;
  for (const { 0: markup, 1: literal = '', 2: tag, 3: attributes = '', index } of report.matchAll(MARKUP)) {
    const text = decodeHTML(report.slice(at, index)) + (tag ? '\n' : literal);
    if (text.trim()) (test?.texts ?? outside).push(text);
    at = index + markup.length;
    if (tag === 'testcase' || tag === '/testcase') {
      const isOpening = tag === 'testcase' && !markup.endsWith('/>');
      test = isOpening ? { name: attributeIn(attributes, 'name'), message: '', texts: [] } : undefined;
    } else if (test && FAILURE_TAGS.includes(tag ?? '') && failed.at(-1) !== test && failed.length < MAX_SCREENS) {
      test.message = attributeIn(attributes, 'message');
      failed.push(test);
    }
  }
  (test?.texts ?? outside).push(decodeHTML(report.slice(at)));
  return { failed, outside };
}

/** Most runners repeat an error's message in its text, and some give the message alone. */
function textOf({ message, texts }: FailedTest): string {
  const text = texts.join('');
  return text.includes(message.split('\n', 1)[0] ?? '') ? text : `${message}\n${text}`;
}

/** Reads the screen of the first failed test that left one. `readText` reads what a test printed. */
export function readTestReport(report: string, readText: (text: string) => Reading): Reading {
  const { failed, outside } = textsOf(report.replace(/^<\?xml[^>]*>/, ''));
  const [first] = failed;
  const shared = {
    name: first?.name ?? '',
    message: first?.message ?? '',
    texts: [...outside, '\n', ...(first?.texts ?? [])],
  };
  // With several failures, nothing says whose the shared output is.
  const candidates = failed.length > 1 ? [...failed, { name: '', message: '', texts: outside }] : [...failed, shared];
  let damage: Error | undefined;
  for (const test of candidates) {
    try {
      const { capture, failure, note } = readText(textOf(test));
      const message = failure?.message ?? (test.message || (test.name && test.texts.join('')));
      return {
        capture,
        failure: message ? testFailure(message, failure?.locator, test.name || failure?.test) : undefined,
        note: noteOf(
          note,
          failed.length > 1 && `${failed.length} tests failed. To see another's screen, paste its text.`,
        ),
      };
    } catch (error) {
      if (!hasCode(error, 'foreign', 'empty')) damage ??= error as Error;
    }
  }
  if (damage) throw damage;
  if (!/<test(suites?|case)[\s>]/.test(report)) throw foreign('its root element is <html>');
  throw unreadable(
    `a JUnit report in which ${first ? 'no failed test printed its screen' : 'no test failed'}`,
    "Have the test save its page source or print its tree when it fails, or open Maestro's debug folder.",
  );
}
