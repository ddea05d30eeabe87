import { escapeAttribute } from 'entities/escape';
import { publicNodesOf } from '../redaction/without-passwords';
import type { Capture } from './capture';

/** The whole tree with every attribute, on one line as `uiautomator dump` writes it: what a model would read without us. */
export function rawXmlOf(capture: Capture): string {
  const nodes = publicNodesOf(capture);
  const parts = [`<hierarchy rotation="${capture.rotation}">`];
  for (const node of nodes) {
    const attributes = Object.entries(node.attributes).map(
      ([name, value]) => ` ${name}="${escapeAttribute(value).replaceAll('<', '&lt;')}"`,
    );
    const closed = Math.max(0, node.depth - (nodes[node.index + 1]?.depth ?? 0));
    parts.push(`<node${attributes.join('')}${node.last > node.index ? '>' : ' />'}${'</node>'.repeat(closed)}`);
  }
  return `${parts.join('')}</hierarchy>`;
}
