import type { Capture, RawNode } from '../capture/capture';
import { nodeAt } from '../capture/tree';
import { isQualifiedId } from './attributes';
import { perCapture } from '../capture/per-capture';
import { nodesWith } from './routes/capture-index';
import { Neighbourhood, ownRoute, withCaution, type Found } from './routes/find-routes';
import { follow } from './routes/follow';
import { isPositional, routeBy, type Route, type TraitAttribute } from './routes/route';
import { LONG_VALUE, marksOf, namesOf } from './routes/traits';
import { isShown } from './ui-selector/select';
import { fitsUiSelector, writeUiSelector } from './ui-selector/write';
import { writeXPath } from './xpath/write';

export type Strategy = 'id' | 'accessibility id' | 'text' | 'uiselector' | 'xpath';

export interface Locator {
  strategy: Strategy;
  value: string;
  /** How many nodes of this capture it selects. The node that it was made for is always among them. */
  matches: number;
  /** It needs an index among equals, or the order of siblings. */
  positional: boolean;
  /** What it rests on and what would break it, in words for the user. */
  why: string;
  /** The same in no tool's syntax, from which the snippets are written. */
  route: Route;
}

interface Candidate extends Found {
  strategy: Strategy;
  value: string;
}

const BY_NAME: Partial<Record<TraitAttribute, { strategy: Strategy; why: string }>> = {
  'resource-id': { strategy: 'id', why: 'Its resource id, which stays the same in every language.' },
  'content-desc': { strategy: 'accessibility id', why: 'Its description, which changes with the language.' },
  text: { strategy: 'text', why: 'Its text, which changes with the language.' },
};

/** Up to this risk a node's own attributes are good enough, and no neighbour is looked for. */
const SAFE_RISK = 4;

function named(capture: Capture, node: RawNode): Candidate[] {
  return namesOf(capture, node).flatMap((mark) => {
    const [trait] = mark.traits;
    const form = trait && BY_NAME[trait.attribute];
    if (!trait || !form || (form.strategy === 'id' && !isQualifiedId(trait.value))) return [];
    const found = { route: routeBy(mark.traits), risk: mark.risk, why: withCaution(form.why, mark) };
    return [{ ...found, strategy: form.strategy, value: trait.value }];
  });
}

function uiSelector(capture: Capture, node: RawNode): Candidate[] {
  const traits = marksOf(capture, node).find((mark) => fitsUiSelector(mark.traits))?.traits;
  if (!traits || !isShown(capture, node)) return [];
  const numbered = (): Found | undefined => {
    const equals = nodesWith(capture, traits);
    // UI Automator counts only visible nodes, and only those of the active window, which a file does not name.
    if (equals.some((other) => other.window !== node.window || !other.visible)) return undefined;
    if (hidesNodes(capture) && !equals.every((other) => isShown(capture, other))) return undefined;
    const nth = equals.indexOf(node);
    const why = `Number ${nth + 1} of ${equals.length} alike on the screen. It breaks when their order changes.`;
    return { route: { ...routeBy(traits), nth }, risk: Number.MAX_SAFE_INTEGER, why };
  };
  const found = ownRoute(capture, node, (mark) => fitsUiSelector(mark.traits)) ?? numbered();
  return found ? [{ ...found, strategy: 'uiselector', value: writeUiSelector(found.route) }] : [];
}

const hidesNodes = perCapture((capture) => capture.nodes.some((node) => !node.visible));

function xpaths(capture: Capture, node: RawNode): Candidate[] {
  const own = ownRoute(capture, node, () => true);
  const routes = [own];
  if (!own || own.risk > SAFE_RISK) {
    const neighbourhood = new Neighbourhood(capture, node);
    const anchored = neighbourhood.anchored();
    routes.push(anchored ?? (own ? undefined : neighbourhood.positional()));
  }
  return routes.flatMap((found) =>
    found ? [{ ...found, strategy: 'xpath', value: writeXPath(capture, found.route) }] : [],
  );
}

/** An XPath cuts a long value short, and the other strategies must spell it out. */
function riskOf({ strategy, route, risk }: Candidate): number {
  const isLong = route.steps[0]?.traits.some(
    ({ attribute, value }) => attribute !== 'resource-id' && value.length > LONG_VALUE,
  );
  return strategy !== 'xpath' && isLong ? risk + 0.5 : risk;
}

function rank(capture: Capture, node: RawNode): Locator[] {
  const locators = [...named(capture, node), ...uiSelector(capture, node), ...xpaths(capture, node)]
    .sort((a, b) => riskOf(a) - riskOf(b))
    .map(({ strategy, value, route, why }): Locator => {
      const matches = follow(capture, route).length;
      const shared = matches === 2 ? 'Another node has the same.' : `${matches - 1} other nodes have the same.`;
      return { strategy, value, matches, positional: isPositional(route), why: matches > 1 ? shared : why, route };
    });
  return [...locators.filter(({ matches }) => matches === 1), ...locators.filter(({ matches }) => matches > 1)];
}

const ranked = perCapture(() => new Map<number, Locator[]>());

/** Best first. The first one, and every XPath, selects this node alone. Those that select several come last. */
export function locatorsFor(capture: Capture, rawIndex: number): Locator[] {
  const locators = ranked(capture).get(rawIndex) ?? rank(capture, nodeAt(capture, rawIndex));
  ranked(capture).set(rawIndex, locators);
  return locators;
}

/** What to put in the search box to try a locator: `evaluateQuery` reads it. */
export function queryOf({ strategy, value }: Pick<Locator, 'strategy' | 'value'>): string {
  const prefixes = { id: 'id=', 'accessibility id': '~', text: 'text=', uiselector: '', xpath: '' };
  return prefixes[strategy] + value;
}
