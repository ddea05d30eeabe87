import type { Capture, RawNode } from '../capture/capture';
import { withoutPackage } from '../capture/short-names';
import { publicNodesOf } from '../redaction/without-passwords';
import { searchable } from '../semantic/find-text';
import { excerpt } from '../semantic/words';

export interface NearMiss {
  raw: number;
  /** The attribute as the capture has it, such as `text="Add to cart"`, and its class if the locator names another. */
  has: string;
}

const ATTRIBUTES: [name: string, of: (node: RawNode) => string][] = [
  ['text', (node) => node.text],
  ['content-desc', (node) => node.description],
  ['resource-id', (node) => node.resourceId],
  ['hint', (node) => node.hint],
];

/** Of a resource id, the name alone, since its package is often what is wrong. */
function valuesIn(locator: string): string[] {
  const quoted = [...locator.matchAll(/"([^"]+)"|'([^']+)'/g)].map(([, double, single]) => double ?? single ?? '');
  return (quoted.length > 0 ? quoted : [locator.replace(/^(~|[\w -]+=)/, '')])
    .filter((value) => !/^(true|false|\d+|android\.[\w.]+)$/.test(value))
    .map((value) => searchable(withoutPackage(value)))
    .filter((value) => value.length > 1);
}

const CLASS_NAME = /\b(?:[a-z]\w*\.){2,}[A-Z]\w*/g;

const withoutNumbers = (text: string): string => text.replace(/\d(?:[\d.,]*\d)?/g, '0');

function nearest(capture: Capture, locator: string, blur: (text: string) => string): NearMiss | undefined {
  const values = valuesIn(locator)
    .map(blur)
    .filter((value) => value !== '0');
  const misses = publicNodesOf(capture).flatMap((node) =>
    ATTRIBUTES.flatMap(([name, of]) => {
      const held = blur(searchable(withoutPackage(of(node))));
      const value = values.find((wanted) => held.includes(wanted));
      // What the locator has exactly right is not why it misses, and comes last.
      const excess = held.length - (value?.length ?? 0) + (locator.includes(of(node)) ? 0.5 : 0);
      return value ? [{ node, has: `${name}=${excerpt(of(node), 80)}`, excess }] : [];
    }),
  );
  const [miss] = misses.sort((a, b) => a.excess - b.excess);
  if (!miss) return undefined;
  const { index, className } = miss.node;
  const classes: string[] = locator.match(CLASS_NAME) ?? [];
  const isOtherClass = classes.length > 0 && !classes.includes(className);
  return { raw: index, has: isOtherClass ? `${miss.has} class=${excerpt(className, 80)}` : miss.has };
}

/**
 * For a locator that matches nothing: the node that has one of its values, but for case, spacing or the attribute, or
 * else but for a number.
 */
export function nearMissOf(capture: Capture, locator: string): NearMiss | undefined {
  return nearest(capture, locator, (text) => text) ?? nearest(capture, locator, withoutNumbers);
}
