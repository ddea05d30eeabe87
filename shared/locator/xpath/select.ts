import fontoxpath from 'fontoxpath';
import type { Capture } from '../../capture/capture';
import { messageOf } from '../../errors';
import { isTame } from '../java-pattern';
import { MAX_VISITS, pastLimit } from '../limits';
import { malformed } from '../malformed';
import { type Dialect, documentOf, facadeThat, type XmlNode } from './document';

const LITERAL = /"[^"]*"|'[^']*'/g;
const NODE_TAG = /(?<![\w.@$-])node(?![\w.-]|\s*\()/;
/** The library is slower for each node than our own walk is. */
const MOST_READS = MAX_VISITS / 2;

function whyMalformed(bare: string, error: unknown): string {
  const count = (character: string): number => bare.split(character).length;
  const message = messageOf(error);
  if (/[“”‘’]/.test(bare)) return 'it has curly quotes. Retype them as straight ones';
  if (/["']/.test(bare)) return 'a quote is not closed. XPath has no backslash escapes, so use the other kind of quote';
  if (count('[') !== count(']')) return 'its [ and ] do not pair up';
  if (count('(') !== count(')')) return 'its ( and ) do not pair up';
  if (message.includes('sequence of Nodes')) return 'it gives a value, not nodes';
  const call = /XPST0017: Function (?:Q\{.*?\})?(\S+) with arity of (\d+)/.exec(message);
  if (call) return `there is no function ${call[1]}() that takes ${call[2]} argument${call[2] === '1' ? '' : 's'}`;
  const column = /at <>:\d+:(\d+)/.exec(message)?.[1];
  if (column) return `it cannot be read from character ${column} on`;
  return (message.split('\n')[0] ?? '').replace(/^[A-Z]{4}\d{4}:? /, '').replace(/\.$/, '');
}

/** Refuses what could run on without looking at nodes, which is all that is counted. */
function checkBounded(xpath: string, bare: string): void {
  if (/[\d\s)]to[\s(]|\$\w/.test(bare.replace(/[\w.]\$/g, '')))
    throw malformed('This XPath has a range or a variable. Put a value in its place.');
  if (/\b(replace|tokenize)\s*\(/.test(bare) && !(xpath.match(LITERAL) ?? []).every(isTame))
    throw malformed('This XPath has a pattern that could take for ever. Give it fewer repeats.');
}

export function dialectOf(xpath: string): Dialect {
  return NODE_TAG.test(xpath.replace(LITERAL, '0')) ? 'dump' : 'appium';
}

/**
 * The raw nodes that an XPath selects, in document order. An attribute stands for its node. Like Appium, this takes the
 * functions of XPath 2 as well, such as `ends-with` and `matches`.
 */
export function selectByXPath(capture: Capture, xpath: string, dialect = dialectOf(xpath)): number[] {
  const bare = xpath.replace(LITERAL, '0');
  checkBounded(xpath, bare);
  const document = documentOf(capture, dialect);
  let visits = 0;
  const facade = facadeThat((work) => {
    visits += work;
    if (visits > MOST_READS) throw pastLimit('visits');
  });
  try {
    // The library's cache never forgets an expression, and the search box makes one at each keystroke.
    const found = fontoxpath.evaluateXPathToNodes<XmlNode>(xpath, document, facade, null, { disableCache: true });
    return [...new Set(found.flatMap((node) => node.raw ?? []))].sort((a, b) => a - b);
  } catch (error) {
    if (visits > MOST_READS) throw pastLimit('visits');
    throw malformed(`This XPath does not work: ${whyMalformed(bare, error)}.`);
  }
}
