import type { Capture, RawNode } from '../../capture/capture';
import { ancestorsOf, subtreeOf } from '../../capture/tree';
import { semanticOf } from '../../semantic/semantic';
import type { XPathStep } from '../xpath/write';
import type { Route, Step } from './route';

const PRICE = /\p{Sc}/u;
const MOST_NAMES = 3;

/**
 * A route to a control that is repeated in each item of a list, by all the words of its item but the price. Any one
 * of them may single it out today, and name another item once the list has changed.
 */
export function itemRoute(capture: Capture, raw: number): Route<XPathStep> | undefined {
  const target = capture.nodes[raw];
  const context = semanticOf(capture).nodes.find((node) => node.raw[0] === raw)?.context;
  const twins = capture.nodes.filter(({ resourceId }) => resourceId === target?.resourceId);
  if (!target?.resourceId || !context || twins.length < 2) return undefined;
  const namesIn = (item: RawNode): string[] =>
    subtreeOf(capture, item)
      .filter(({ index, text }) => (index < target.index || index > target.last) && text && !PRICE.test(text))
      .map(({ text }) => text);
  const containsTwin = ({ index, last }: RawNode): boolean =>
    twins.some((twin) => twin !== target && index <= twin.index && twin.index <= last);
  const item = ancestorsOf(capture, target).findLast((node) => node.resourceId && !containsTwin(node));
  const names = item
    ? namesIn(item)
        .filter((text) => context.includes(text))
        .slice(0, MOST_NAMES)
    : [];
  const alike = capture.nodes.filter(
    (node) => node.resourceId === item?.resourceId && names.every((name) => namesIn(node).includes(name)),
  );
  if (!item || names.length === 0 || alike.length !== 1) return undefined;
  const byId = (value: string): Step => ({ axis: 'descendant', traits: [{ attribute: 'resource-id', value }] });
  const containing = names.map((value) => ({ attribute: 'text' as const, value }));
  return { steps: [{ ...byId(item.resourceId), containing }, byId(target.resourceId)] };
}
