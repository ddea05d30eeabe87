import type { Capture, RawNode } from '../../capture/capture';
import { ancestorsOf, childrenOf, parentOf } from '../../capture/tree';
import type { Link } from './links';

/** Whether UI Automator's walk comes to a node. */
export function isShown(capture: Capture, node: RawNode): boolean {
  return node.visible && ancestorsOf(capture, node).every(({ visible }) => visible);
}

/** What `index()` asks about. droidrun's own `index` numbers the whole screen. */
export function indexOf(capture: Capture, node: RawNode, place: number): number {
  return capture.format === 'droidrun' ? place : Number(node.attributes.index ?? place);
}

/** UI Automator walks the tree depth first, passes over what is not visible, and counts instances as it goes. */
function walk(capture: Capture, links: Link[]): number[] {
  const found: number[] = [];
  const seen = links.map(() => 0);
  const matches = (node: RawNode, place: number, at: number): boolean => {
    const link = links[at];
    if (!link) return false;
    for (const { criterion } of link.criteria.values()) if (!criterion(node, place)) return false;
    seen[at] = (seen[at] ?? 0) + 1;
    return link.instance === undefined || link.instance === (seen[at] ?? 0) - 1;
  };
  const visitAll = (nodes: RawNode[], at: number): void => {
    nodes.forEach((node, place) => {
      if (!node.visible) return;
      const isMatch = matches(node, indexOf(capture, node, place), at);
      const next = isMatch ? links[at + 1] : undefined;
      if (isMatch && !next) found.push(node.index);
      const holder = next?.from === 'fromParent' ? parentOf(capture, node) : node;
      if (holder) visitAll(childrenOf(capture, holder), next ? at + 1 : at);
    });
  };
  visitAll(
    capture.nodes.filter((node) => node.parent < 0),
    0,
  );
  return found;
}

/** The raw nodes that any of the chains finds, in document order. */
export function selectByUiSelector(capture: Capture, chains: Link[][]): number[] {
  const found = chains.flatMap((links) => walk(capture, links));
  return [...new Set(found)].sort((a, b) => a - b);
}
