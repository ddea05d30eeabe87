import type { Capture, RawNode } from '../../capture/capture';
import { shortId } from '../../capture/short-names';
import { ancestorsOf, isWithin, parentOf } from '../../capture/tree';
import { areaOf, boundsOf, intersect } from '../../geometry';
import { escapeRegExp, yamlString } from '../escape';
import { perCapture } from '../../capture/per-capture';

/** The part of Maestro's selector language that is written here. `id` and `text` are literal, not yet patterns. */
export interface MaestroSelector {
  id?: string;
  text?: string;
  containsChild?: MaestroSelector;
  /** Texts that must each be somewhere below it. */
  containsDescendants?: string[];
  childOf?: MaestroSelector;
  index?: number;
  point?: string;
}

const fold = (text: string): string => text.replaceAll('\n', ' ').toLowerCase();

const LEAST_SHARE_SHOWN = 0.1;

/**
 * As Maestro's `filterOutOfBounds`. It divides a node's area on the display by its whole area, so a node with a width
 * but no height, as those of a web page below the fold are, gives 0/0 and stays.
 */
function isInBounds({ bounds }: RawNode, { size }: Capture): boolean {
  const [width, height] = [bounds[2] - bounds[0], bounds[3] - bounds[1]];
  if (width === 0 && height === 0) return false;
  const shown = areaOf(intersect(bounds, boundsOf(size)));
  return shown === areaOf(boundsOf(size)) || !(shown / (width * height) < LEAST_SHARE_SHOWN);
}

/** The nodes that Maestro sees, or that hold one. Within a web view it reads hidden ones too. It ignores case and line breaks. */
const shownOf = perCapture((capture) => {
  const isRead = (node: RawNode): boolean =>
    node.visible || ancestorsOf(capture, node).some(({ className }) => className === 'android.webkit.WebView');
  const isShown = capture.nodes.map((node) => isRead(node) && isInBounds(node, capture));
  for (const node of capture.nodes.toReversed())
    if (isShown[node.index] && node.parent >= 0) isShown[node.parent] = true;
  return capture.nodes
    .filter((node) => isShown[node.index])
    .map((node) => ({
      node,
      ids: [node.resourceId, shortId(node.resourceId)].map(fold),
      texts: [node.text, node.hint, node.description].map(fold),
    }));
});

const seenOf = perCapture((capture) => new Set(shownOf(capture).map(({ node }) => node.index)));

export function isSeenByMaestro(node: RawNode, capture: Capture): boolean {
  return seenOf(capture).has(node.index);
}

/** The nodes that Maestro has to choose from. */
export function selectByMaestro(capture: Capture, selector: MaestroSelector, scope?: RawNode): RawNode[] {
  const { id, text, containsChild, containsDescendants = [], childOf, index } = selector;
  if (childOf) {
    const [parent, other] = selectByMaestro(capture, childOf);
    return parent && !other ? selectByMaestro(capture, { ...selector, childOf: undefined }, parent) : [];
  }
  if (containsChild) {
    return [...new Set(selectByMaestro(capture, containsChild).flatMap((child) => parentOf(capture, child) ?? []))];
  }
  const [wantedId, wantedText] = [id && fold(id), text && fold(text)];
  const matching = shownOf(capture)
    .filter(({ ids, texts }) => (!wantedId || ids.includes(wantedId)) && (!wantedText || texts.includes(wantedText)))
    .map(({ node }) => node)
    .filter((node) => !scope || isWithin(node, scope));
  // Of a node and a descendant that both match, Maestro keeps the descendant.
  const deepest = matching
    .filter((node, at) => (matching[at + 1]?.index ?? Infinity) > node.last)
    .filter((node) => containsDescendants.every((text) => selectByMaestro(capture, { text }, node).length > 0));
  return index === undefined ? deepest : inMaestroOrder(deepest).slice(index, index + 1);
}

/** `index` counts from the top of the screen, and then from its left. */
export function inMaestroOrder(nodes: RawNode[]): RawNode[] {
  return nodes.toSorted((a, b) => a.bounds[1] - b.bounds[1] || a.bounds[0] - b.bounds[0]);
}

/** Maestro's pattern for exactly this text. With its braces escaped, a `${…}` on the screen is not run as a script. */
export function maestroPattern(text: string): string {
  return escapeRegExp(text.replaceAll('\n', ' '));
}

/** The lines of YAML that go under a command, not yet indented. */
export function maestroLines(selector: MaestroSelector): string[] {
  const { id, text, containsChild, containsDescendants = [], childOf, index, point } = selector;
  const nested = (key: string, inner?: MaestroSelector): string[] =>
    inner ? [`${key}:`, ...maestroLines(inner).map((line) => `  ${line}`)] : [];
  return [
    ...(id === undefined ? [] : [`id: ${yamlString(maestroPattern(id))}`]),
    ...(text === undefined ? [] : [`text: ${yamlString(maestroPattern(text))}`]),
    ...nested('containsChild', containsChild),
    ...(containsDescendants.length > 0 ? ['containsDescendants:'] : []),
    ...containsDescendants.map((inner) => `  - text: ${yamlString(maestroPattern(inner))}`),
    ...nested('childOf', childOf),
    ...(index === undefined ? [] : [`index: ${index}`]),
    ...(point === undefined ? [] : [`point: ${yamlString(point)}`]),
  ];
}
