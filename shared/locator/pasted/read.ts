import type { Query } from '../query/query';
import { readAppium } from './appium';
import { readAdbTap, readBare } from './bare';
import { unescaped } from './calls';
import { readCompose, readComposeMessage } from './compose';
import { readEspresso } from './espresso';
import { readEspressoMessage } from './espresso-message';
import { readArgument, readFragment } from './fragments';
import { readMaestro } from './maestro';
import { readUiAutomator } from './ui-automator';

const LEADING_COMMENTS = /^(?:\s*(?:\/\/|#) [^\n]*\n)+(?=\s*\S)/;
const STRING = /"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'/g;

/** A locator in quotes, as in `String pay = "//*[@text='Pay']";`. */
function readQuoted(text: string): Query | undefined {
  const inside = /^(?:[\w .:]+=\s*)?[fr]?(["'`])([^]+)\1\s*[;,]?\s*$/.exec(text)?.[2];
  return inside === undefined ? undefined : readBare(unescaped(inside));
}

/** The readers of code, each with what gives it away. */
const CODE: [RegExp, (text: string) => Query | undefined][] = [
  [/find_?element|FindBy|\$\(/i, readAppium],
  [/(find|has)Object|By\./, readUiAutomator],
  [/onView|with[A-Z]/, readEspresso],
  [/on(All)?Node|has[A-Z]/, readCompose],
];

const CHECKS = /\.(check|assert(?!Exists)\w+|should\w+)\(|\b(actionOn\w+|scrollTo)(<[\w.]+>)?\([^)]/;
const EXPECTS_NONE = /\b(assert)?DoesNotExist\b|\b(assertN|n)otVisible\b/i;

/** What a line of code does with the node that it finds. */
function purposeOf(code: string): Query['purpose'] {
  if (EXPECTS_NONE.test(code)) return 'expect-none';
  return CHECKS.test(code) ? 'check' : /\bclick\(/i.test(code) ? 'click' : undefined;
}

/** A locator of any tool: bare, in a line of code, or in a failure message. Undefined for plain text. */
export function readPasted(pasted: string): Query | undefined {
  const text = pasted.replace(LEADING_COMMENTS, '').trimStart();
  // A label may look like code, so what is in quotes does not say whose code this is.
  const code = text.replace(STRING, '""');
  const readers = [
    readBare,
    readFragment,
    readAdbTap,
    readMaestro,
    readQuoted,
    ...CODE.filter(([mark]) => mark.test(code)).map(([, read]) => read),
    readEspressoMessage,
    readComposeMessage,
    readAppium,
    readArgument,
  ];
  for (const read of readers) {
    const query = read(text);
    if (query) return { ...query, purpose: purposeOf(code) };
  }
  return undefined;
}
