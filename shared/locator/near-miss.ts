import type { Capture, RawNode } from '../capture/capture';
import { withoutPackage } from '../capture/short-names';
import { publicNodesOf } from '../saved/without-passwords';
import { searchable } from '../semantic/find-text';
import { excerpt } from '../semantic/words';

export interface NearMiss {
  raw: number;
  /** The attribute as the capture has it, such as `text="Add to cart"`. */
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

/** For a locator that matches nothing: the node that has one of its values, but for case, spacing or the attribute. */
export function nearMissOf(capture: Capture, locator: string): NearMiss | undefined {
  const values = valuesIn(locator);
  const misses = publicNodesOf(capture).flatMap((node) =>
    ATTRIBUTES.flatMap(([name, of]) => {
      const held = searchable(withoutPackage(of(node)));
      const value = values.find((wanted) => held.includes(wanted));
      // What the locator has exactly right is not why it misses, and comes last.
      const excess = held.length - (value?.length ?? 0) + (locator.includes(of(node)) ? 0.5 : 0);
      return value ? [{ raw: node.index, has: `${name}=${excerpt(of(node), 80)}`, excess }] : [];
    }),
  );
  const [nearest] = misses.sort((a, b) => a.excess - b.excess);
  return nearest && { raw: nearest.raw, has: nearest.has };
}
