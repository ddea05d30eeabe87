import type { Capture, RawNode } from '../../capture/capture';
import { childrenOf, parentOf } from '../../capture/tree';
import { malformed } from '../malformed';
import { criterionOf, needs, wholeNumberOf, type Criterion } from './criteria';
import { parseUiSelector, type Argument, type Chain } from './parse';

/** One selector of a chain, and how it is reached from the one before. */
interface Link {
  from: 'childSelector' | 'fromParent';
  /** By method: a second call of a method replaces the first. */
  criteria: Map<string, Criterion>;
  instance?: number;
}

const isChain = (argument: Argument | undefined): argument is Chain => typeof argument === 'object';

/** A capture cannot be scrolled, so a UiScrollable comes down to what it scrolls to. */
function soughtBy(scrollable: Chain): Chain {
  const last = scrollable.calls.at(-1);
  const sought = last?.args[0];
  const by = (method: string, value: string): Chain => ({
    type: 'UiSelector',
    args: [],
    calls: [{ method, args: [value] }],
  });
  if (last?.method === 'scrollIntoView' && isChain(sought)) return sought;
  if (last?.method === 'scrollTextIntoView' && typeof sought === 'string') return by('text', sought);
  if (last?.method === 'scrollDescriptionIntoView' && typeof sought === 'string') return by('description', sought);
  throw malformed(
    'A capture cannot be scrolled. End the UiScrollable with scrollIntoView(…), or try its UiSelector alone.',
  );
}

function linksOf(chain: Chain, from: Link['from']): Link[] {
  if (chain.type === 'UiScrollable') return linksOf(soughtBy(chain), from);
  if (chain.args.length > 0) throw malformed('new UiSelector() takes no arguments. Add a method, such as .text("OK").');
  const link: Link = { from, criteria: new Map() };
  const links = [link];
  for (const call of chain.calls) {
    const { method, args } = call;
    if (method === 'instance') link.instance = wholeNumberOf(call);
    else if (method !== 'childSelector' && method !== 'fromParent') link.criteria.set(method, criterionOf(call));
    else if (args.length === 1 && isChain(args[0])) links.push(...linksOf(args[0], method));
    else throw needs(method, 'one new UiSelector()');
  }
  return links;
}

/** UI Automator walks the tree depth first, passes over what is not visible, and counts instances as it goes. */
function walk(capture: Capture, links: Link[]): number[] {
  const found: number[] = [];
  const seen = links.map(() => 0);
  const matches = (node: RawNode, place: number, at: number): boolean => {
    const link = links[at];
    if (!link) return false;
    for (const criterion of link.criteria.values()) if (!criterion(node, place)) return false;
    seen[at] = (seen[at] ?? 0) + 1;
    return link.instance === undefined || link.instance === (seen[at] ?? 0) - 1;
  };
  const visitAll = (nodes: RawNode[], at: number): void => {
    nodes.forEach((node, place) => {
      if (!node.visible) return;
      // droidrun's `index` numbers the whole screen.
      const isMatch = matches(node, capture.format === 'droidrun' ? place : Number(node.attributes.index ?? place), at);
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

/** The raw nodes that a `-android uiautomator` string finds, in document order. */
export function selectByUiSelector(capture: Capture, text: string): number[] {
  const found = parseUiSelector(text).flatMap((chain) => walk(capture, linksOf(chain, 'childSelector')));
  return [...new Set(found)].sort((a, b) => a - b);
}
