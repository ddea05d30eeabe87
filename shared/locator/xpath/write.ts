import type { Capture } from '../../capture/capture';
import { valuesOf } from '../routes/capture-index';
import type { Route, Step, Trait } from '../routes/route';
import { LONG_VALUE } from '../routes/traits';

/** A step that may also ask for descendants, one with each trait in `containing`. Only XPath can say that. */
export type XPathStep = Step & { containing?: Trait[] };

const BREAK = /[\n\r\t]/;
const SHORTEST_PREFIX = 32;

/** XPath 1.0 has no escapes, so a string with both kinds of quote is put together from pieces. */
export function xpathString(text: string): string {
  if (!text.includes('"')) return `"${text}"`;
  if (!text.includes("'")) return `'${text}'`;
  const pieces = text.split(/("+)/).filter((piece) => piece !== '');
  return `concat(${pieces.map(xpathString).join(', ')})`;
}

function normalizeSpace(text: string): string {
  return text.replace(/[ \n\r\t]+/g, ' ').replace(/^ | $/g, '');
}

/** The shortest run of whole words that begins `value` and none of the others. */
function prefixOf(value: string, others: string[]): string | undefined {
  const rivals = others.filter((other) => other.startsWith(value.slice(0, SHORTEST_PREFIX)));
  for (let end = value.indexOf(' ', SHORTEST_PREFIX); end > 0; end = value.indexOf(' ', end + 1)) {
    const prefix = value.slice(0, end);
    if (!rivals.some((rival) => rival.startsWith(prefix))) return prefix;
  }
  return undefined;
}

/**
 * A long value is cut to its start, and one with line breaks is put on one line, but only where that selects the same
 * nodes as the whole value. One line also suits a file whose breaks are not escaped, which XML parsers read as spaces.
 */
function testOf(capture: Capture, { attribute, value }: Trait): string {
  const exact = `@${attribute}=${xpathString(value)}`;
  const hasBreak = BREAK.test(value);
  if (!hasBreak && value.length <= LONG_VALUE) return exact;
  const read = hasBreak ? normalizeSpace : (text: string) => text;
  const subject = hasBreak ? `normalize-space(@${attribute})` : `@${attribute}`;
  const others = valuesOf(capture, attribute).filter((other) => other !== value);
  const [line, otherLines] = [read(value), others.map(read)];
  const prefix = line.length > LONG_VALUE ? prefixOf(line, otherLines) : undefined;
  if (prefix) return `starts-with(${subject}, ${xpathString(prefix)})`;
  return otherLines.includes(line) ? exact : `${subject}=${xpathString(line)}`;
}

function stepOf(capture: Capture, { axis, traits, containing = [] }: XPathStep): string {
  const own = traits.length > 0 ? `[${traits.map((trait) => testOf(capture, trait)).join(' and ')}]` : '';
  const tests = own + containing.map((trait) => `[.//*[${testOf(capture, trait)}]]`).join('');
  switch (axis) {
    case 'descendant':
      return `//*${tests}`;
    case 'child':
      return `/*${tests}`;
    case 'parent':
      return tests ? `/parent::*${tests}` : '/..';
    case 'ancestor':
      return `/ancestor::*${tests}`;
    case 'next':
      return `/following-sibling::*[1]${tests}`;
  }
}

/** XPath 1.0 that names no tags, so that it fits a dump and Appium's page source alike. */
export function writeXPath(capture: Capture, { steps, nth }: Route<XPathStep>): string {
  const path = steps.map((step) => stepOf(capture, step)).join('');
  // Bounds are what sets a node apart from the elements around the nodes.
  const nodes = path === '//*' ? '//*[@bounds]' : path;
  return nth === undefined ? nodes : `(${nodes})[${nth + 1}]`;
}
