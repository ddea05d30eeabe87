import type { Capture, RawNode } from '../../capture/capture';
import { shortId } from '../../capture/short-names';
import { ancestorsOf, isWithin, nodeAt, subtreeOf } from '../../capture/tree';
import { centreOf, containsPoint } from '../../geometry';
import { takesTouches } from '../../semantic/view';
import { locatorsFor, type Locator } from '../locators';
import type { Route, Trait } from '../routes/route';
import { marksOf } from '../routes/traits';
import { inMaestroOrder, maestroLines, selectByMaestro, type MaestroSelector } from './maestro-selector';
import { tapPointOf } from './tap-point';

export interface MaestroChoice {
  /** Absent for a node with no pixels, which Maestro does not see. */
  selector?: MaestroSelector;
  /** What the user should know: that it is not the locator asked for, or rests on position. */
  note?: string;
}

const LABELS_TRIED = 12;
const MOST_LEVELS = 6;

/** Maestro has one key for text, description and hint, and none for class. */
function selectorOf(traits: Trait[]): MaestroSelector[] {
  const id = traits.find(({ attribute }) => attribute === 'resource-id')?.value;
  const text = traits.find(({ attribute }) => ['text', 'content-desc', 'hint'].includes(attribute))?.value;
  if (id === undefined && text === undefined) return [];
  return [{ ...(id === undefined ? {} : { id: shortId(id) }), ...(text === undefined ? {} : { text }) }];
}

/** Maestro taps the middle of what it finds, so a label inside the target does as well as the target. */
function standsFor(capture: Capture, found: RawNode, target: RawNode): boolean {
  if (found === target) return true;
  if (!isWithin(found, target) || !containsPoint(target.bounds, centreOf(found.bounds))) return false;
  return ![found, ...ancestorsOf(capture, found)].some((node) => node.depth > target.depth && takesTouches(node));
}

/** By the names of the target and of its labels, least risky first. */
function namedSelectors(capture: Capture, target: RawNode): MaestroSelector[] {
  const marks = subtreeOf(capture, target)
    .slice(0, LABELS_TRIED)
    .filter((node) => standsFor(capture, node, target))
    .flatMap((node) =>
      marksOf(capture, node).map(({ traits, risk }) => ({ traits, risk: risk + (node === target ? 0 : 3) })),
    );
  const selectors = marks.sort((a, b) => a.risk - b.risk).flatMap(({ traits }) => selectorOf(traits));
  return [...new Map(selectors.map((selector) => [JSON.stringify(selector), selector])).values()];
}

/** What holds both a route's anchor and the target, as so many levels above the anchor. */
function scopesOf(capture: Capture, target: RawNode, { steps }: Route): MaestroSelector[] {
  const [anchor] = steps.length > 1 ? selectorOf(steps[0]?.traits ?? []) : [];
  if (!anchor) return [];
  return selectByMaestro(capture, anchor).flatMap((node) => {
    const levels = [node, ...ancestorsOf(capture, node)].findIndex((scope) => isWithin(target, scope));
    if (levels < 0 || levels > MOST_LEVELS) return [];
    return [Array.from({ length: levels }).reduce<MaestroSelector>((inner) => ({ containsChild: inner }), anchor)];
  });
}

/** For a route by a title and a second text: the item that holds both, since either alone may pass to another. */
function itemsOf(capture: Capture, target: RawNode, { steps }: Route): MaestroSelector[] {
  const containsDescendants = steps.slice(0, -1).flatMap(({ traits }) => selectorOf(traits)[0]?.text ?? []);
  if (containsDescendants.length < 2) return [];
  return ancestorsOf(capture, target)
    .slice(0, MOST_LEVELS)
    .filter(({ resourceId }) => resourceId)
    .flatMap(({ resourceId }) => selectorOf([{ attribute: 'resource-id', value: resourceId }]))
    .map((item) => ({ ...item, containsDescendants }));
}

/** A selector with which Maestro taps this node and no other, as near to `locator` as its language allows. */
export function maestroSelector(capture: Capture, rawIndex: number, locator?: Locator): MaestroChoice {
  const target = nodeAt(capture, rawIndex);
  const point = tapPointOf(capture, target);
  if (!point) return { note: 'Maestro does not see this node: it has no pixels on the screen.' };
  const works = (selector: MaestroSelector): boolean => {
    const [found, other] = selectByMaestro(capture, selector);
    return found !== undefined && other === undefined && standsFor(capture, found, target);
  };
  const named = namedSelectors(capture, target);
  const translate = ({ route }: Locator): MaestroSelector[] => {
    const [first, second] = route.steps;
    const direct = selectorOf(first?.traits ?? []);
    if (!second) return direct;
    const scopes = [...itemsOf(capture, target, route), ...scopesOf(capture, target, route)];
    return [...direct, ...scopes.flatMap((childOf) => [...named.map((own) => ({ ...own, childOf })), childOf])];
  };
  const asked = locator && translate(locator).find(works);
  if (asked) return { selector: asked };
  const nearest = [...locatorsFor(capture, rawIndex).flatMap(translate), ...named].find(works);
  if (nearest)
    return { selector: nearest, note: locator && 'Maestro cannot single it out by that locator. This one does.' };
  for (const selector of named) {
    const equals = inMaestroOrder(selectByMaestro(capture, selector));
    const index = equals.findIndex((node) => standsFor(capture, node, target));
    if (index >= 0)
      return { selector: { ...selector, index }, note: `${equals.length} nodes match, so this rests on their order.` };
  }
  return {
    selector: { point: point.join(',') },
    note: 'Nothing names it for Maestro, so this taps its place on this screen.',
  };
}

/** One command of a flow, such as `tapOn` or `assertVisible`. `key` is for one that has its selector under a key. */
export function maestroCommand(command: string, { selector, note }: MaestroChoice, key?: string): string {
  const own = selector ? maestroLines(selector) : [];
  const body = key ? [`${key}:`, ...own.map((line) => `  ${line}`)] : own;
  const lines = selector ? [`- ${command}:`, ...body.map((line) => `    ${line}`)] : [];
  return [...(note ? [`# ${note}`] : []), ...lines].join('\n');
}
