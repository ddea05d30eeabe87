import { escapeUTF8 } from 'entities/escape';
import { publicNodesOf } from '../redaction/without-passwords';
import type { Capture } from './capture';

/** XML reads a line end or a tab in an attribute as a space, unless it is written as an entity. */
const escaped = (value: string): string =>
  escapeUTF8(value)
    .replaceAll('&apos;', "'")
    .replace(/[\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The whole tree with every attribute, on one line as `uiautomator dump` writes it: what a model would read without us. */
export function rawXmlOf(capture: Capture): string {
  const nodes = publicNodesOf(capture);
  const parts = [`<hierarchy rotation="${capture.rotation}">`];
  for (const node of nodes) {
    const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
    const closed = Math.max(0, node.depth - (nodes[node.index + 1]?.depth ?? 0));
    parts.push(`<node${attributes.join('')}${node.last > node.index ? '>' : ' />'}${'</node>'.repeat(closed)}`);
  }
  return `${parts.join('')}</hierarchy>`;
}

/** A capture from a phone as an XML file, which opens as the same screen. */
export function xmlFileOf(capture: Capture): string {
  // Some dialects give a node's class by its tag, and hide a second display's nodes by their place.
  const nodes = capture.nodes.map((node) => ({
    ...node,
    attributes: { ...node.attributes, class: node.className, ...(node.visible ? {} : { displayed: 'false' }) },
  }));
  return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>${rawXmlOf({ ...capture, nodes })}\n`;
}
