import { malformed } from '../malformed';
import { criterionOf, needs, wholeNumberOf, type Criterion } from './criteria';
import { parseUiSelector, type Argument, type Call, type Chain } from './parse';

/** One selector of a chain, and how it is reached from the one before. */
export interface Link {
  from: 'childSelector' | 'fromParent';
  /** By method: a second call of a method replaces the first. */
  criteria: Map<string, { call: Call; criterion: Criterion }>;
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
    else if (method !== 'childSelector' && method !== 'fromParent')
      link.criteria.set(method, { call, criterion: criterionOf(call) });
    else if (args.length === 1 && isChain(args[0])) links.push(...linksOf(args[0], method));
    else throw needs(method, 'one new UiSelector()');
  }
  return links;
}

/** The chains of a `-android uiautomator` string. */
export function chainsOf(text: string): Link[][] {
  return parseUiSelector(text).map((chain) => linksOf(chain, 'childSelector'));
}
