import type { Capture } from '../capture/capture';
import { nodeAt } from '../capture/tree';
import { evaluateQuery } from '../locator/evaluate';
import { type Locator, locatorsFor } from '../locator/locators';
import type { Query } from '../locator/query/query';
import { routeBy } from '../locator/routes/route';
import { isNamed, marksOf } from '../locator/routes/traits';
import { fitsUiSelector, writeUiSelector } from '../locator/ui-selector/write';
import { writeXPath } from '../locator/xpath/write';
import { semanticNodeOf } from '../semantic/semantic';
import { takesTouches } from '../semantic/view';
import type { Explanation } from './explanation';
import { codeFor, fixFor } from './fix';

/** A raw node, with the capture that it is of. */
export interface NodeIn {
  capture: Capture;
  raw: number;
}

/** Whether two raw nodes are one, or parts of one control, so that a tap on either does the same. */
export function isSameControl({ capture, raw }: NodeIn, other: number): boolean {
  return raw === other || (semanticNodeOf(capture, raw)?.raw.includes(other) ?? false);
}

function selectsAlone(query: string, node: NodeIn): boolean {
  const [first, second] = evaluateQuery(node.capture, query) ?? [];
  return first !== undefined && second === undefined && isSameControl(node, first);
}

/** How many of a control's parts are tried, beside the node itself. */
const PARTS_TRIED = 4;

/** The node, and the parts of its control that a test could mean as well. An icon or a subtitle is none. */
function partsOf({ capture, raw }: NodeIn): number[] {
  const isActive = (part: number): boolean => takesTouches(nodeAt(capture, part)) || nodeAt(capture, part).checkable;
  return [...new Set([raw, ...(semanticNodeOf(capture, raw)?.raw.filter(isActive).slice(0, PARTS_TRIED) ?? [])])];
}

const locatorsOfControl = (node: NodeIn): Locator[] => partsOf(node).flatMap((part) => locatorsFor(node.capture, part));

const xpathsOf = (locators: Locator[]): string[] =>
  locators.filter(({ strategy }) => strategy === 'xpath').map(({ value }) => value);

/** Two XPaths as one: with `or` where each is a single test, and else as a union. */
function either(a: string, b: string): string {
  const [first, second] = [a, b].map((path) => /^\/\/\*\[([^[\]]*)\]$/.exec(path)?.[1]);
  const isSimple = first && second && !` ${first} ${second}`.includes(' and ');
  return isSimple ? `//*[${first} or ${second}]` : `${a} | ${b}`;
}

/**
 * A locator that selects the control alone on both screens, if there is one. What the control has kept comes first,
 * then a neighbour that it has kept, then its new name or its old, and its position last.
 */
export function locatorForBoth(was: NodeIn, now: NodeIn, wantsUiSelector = false): string | undefined {
  const [olds, news] = [locatorsOfControl(was), locatorsOfControl(now)];
  const steady = (locators: Locator[]): Locator[] => locators.filter(({ positional }) => !positional);
  const isByName = ({ route }: Locator): boolean => route.steps.some(isNamed);
  const [steadyOlds, steadyNews] = [steady(olds).filter(isByName), steady(news).filter(isByName)];
  const marks = marksOf(now.capture, nodeAt(now.capture, now.raw)).filter(isNamed);
  const unions = (a: Locator[], b: Locator[]): string[] =>
    xpathsOf(a).flatMap((path) => xpathsOf(b).map((other) => either(path, other)));
  const uiSelectors = marks.filter(({ traits }) => wantsUiSelector && fitsUiSelector(traits));
  return [
    ...uiSelectors.map(({ traits }) => writeUiSelector(routeBy(traits))),
    ...xpathsOf(steadyNews.slice(0, locatorsFor(now.capture, now.raw).length)),
    ...marks.map(({ traits }) => writeXPath(now.capture, routeBy(traits))),
    ...xpathsOf([...steadyNews, ...steadyOlds]),
    ...unions(steadyNews, steadyOlds),
    ...xpathsOf([...news, ...olds]),
    ...unions(news, olds),
  ].find((query) => selectsAlone(query, now) && selectsAlone(query, was));
}

/** For the tools that take no XPath: code that selects the control on both screens, or else on the later one. */
export function codeForBoth(was: NodeIn, now: NodeIn, query: Query): Pick<Explanation, 'code' | 'warning'> {
  const { code: later } = query.client ? {} : fixFor(now.capture, now.raw, query);
  if (!later) return {};
  const code = partsOf(now)
    .flatMap((part) =>
      locatorsFor(now.capture, part)
        .filter(({ positional, matches }) => !positional && matches === 1)
        .flatMap((locator) => codeFor(now.capture, part, locator, query) ?? []),
    )
    .find((one) => selectsAlone(one, now) && selectsAlone(one, was));
  return code ? { code } : { code: later, warning: 'The code is for the later screen only.' };
}
