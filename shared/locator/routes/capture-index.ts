import type { Capture, RawNode } from '../../capture/capture';
import { attributesOf } from '../attributes';
import { perCapture } from '../../capture/per-capture';
import { TRAIT_ATTRIBUTES, type Trait, type TraitAttribute } from './route';

/** Up to this many nodes are quicker to look through than to remember. */
const FEW = 16;

/** For each attribute and value, the nodes that have it, in document order. */
const indexOf = perCapture((capture) => {
  const index = new Map(TRAIT_ATTRIBUTES.map((attribute) => [attribute, new Map<string, RawNode[]>()]));
  for (const [attribute, byValue] of index) {
    for (const node of capture.nodes) {
      const value = attributesOf(capture, node)[attribute];
      if (value && !byValue.get(value)?.push(node)) byValue.set(value, [node]);
    }
  }
  return index;
});

export function valuesOf(capture: Capture, attribute: TraitAttribute): string[] {
  return [...(indexOf(capture).get(attribute)?.keys() ?? [])];
}

export function hasTraits(capture: Capture, node: RawNode, traits: Trait[]): boolean {
  const attributes = attributesOf(capture, node);
  return traits.every(({ attribute, value }) => attributes[attribute] === value);
}

function firstAfter(nodes: RawNode[], index: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((nodes[middle]?.index ?? 0) > index) high = middle;
    else low = middle + 1;
  }
  return low;
}

const combinationsOf = perCapture(() => new Map<string, RawNode[]>());

function onScreen(capture: Capture, traits: Trait[]): RawNode[] {
  const lists = traits.map(({ attribute, value }) => indexOf(capture).get(attribute)?.get(value) ?? []);
  const rarest = lists.reduce((least, list) => (list.length < least.length ? list : least), capture.nodes);
  if (traits.length <= 1) return rarest;
  const filtered = (): RawNode[] => rarest.filter((node) => hasTraits(capture, node, traits));
  if (rarest.length <= FEW) return filtered();
  const key = JSON.stringify(traits);
  const nodes = combinationsOf(capture).get(key) ?? filtered();
  combinationsOf(capture).set(key, nodes);
  return nodes;
}

/** The nodes that have all the traits, on the whole screen or among the descendants of `scope`. Do not change the list. */
export function nodesWith(capture: Capture, traits: Trait[], scope?: RawNode): RawNode[] {
  const nodes = onScreen(capture, traits);
  return scope ? nodes.slice(firstAfter(nodes, scope.index), firstAfter(nodes, scope.last)) : nodes;
}
