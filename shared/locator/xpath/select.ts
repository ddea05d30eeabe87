import fontoxpath from 'fontoxpath';
import type { Capture } from '../../capture/capture';
import { messageOf } from '../../errors';
import { malformed } from '../malformed';
import { perCapture } from '../../capture/per-capture';
import { documentOf, FACADE, type XmlNode } from './document';

const DOCUMENTS = {
  dump: perCapture((capture) => documentOf(capture, 'dump')),
  appium: perCapture((capture) => documentOf(capture, 'appium')),
};

const LITERAL = /"[^"]*"|'[^']*'/g;
const NODE_TAG = /(?<![\w.@$-])node(?![\w.-]|\s*\()/;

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

/**
 * The raw nodes that an XPath selects, in document order. An attribute stands for its node. Like Appium, this takes the
 * functions of XPath 2 as well, such as `ends-with` and `matches`.
 */
export function selectByXPath(capture: Capture, xpath: string): number[] {
  const bare = xpath.replace(LITERAL, '0');
  const document = DOCUMENTS[NODE_TAG.test(bare) ? 'dump' : 'appium'](capture);
  try {
    // The library's cache never forgets an expression, and the search box makes one at each keystroke.
    const found = fontoxpath.evaluateXPathToNodes<XmlNode>(xpath, document, FACADE, null, { disableCache: true });
    return [...new Set(found.flatMap((node) => node.raw ?? []))].sort((a, b) => a - b);
  } catch (error) {
    throw malformed(`This XPath does not work: ${whyMalformed(bare, error)}.`);
  }
}
