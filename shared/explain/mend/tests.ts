import type { Capture } from '../../capture/capture';
import { shortClass } from '../../capture/short-names';
import { ancestorsOf, nodeAt } from '../../capture/tree';
import { attributesOf } from '../../locator/attributes';
import { onNode } from '../../locator/query/build';
import type { Test } from '../../locator/query/query';
import { semanticNodeOf } from '../../semantic/semantic';
import { NONE_WITH_THE_REST } from '../leads';
import { costOfId } from '../likeness';
import { nameOfNode, sentences } from '../naming';
import { attributeText } from '../spelling';
import { isNaming, type Mend, type Place } from './mend';

type Of<Kind> = Test & { kind: Kind };

const MOST_CLASSES = 60;

export const without =
  (capture: Capture) =>
  (raw: number): string =>
    `Without it, the locator finds ${nameOfNode(capture, raw)}.`;

/** A label takes no taps and has no state itself. Its row or its switch does. */
function ownerOf(capture: Capture, raw: number, attribute: string): string {
  const node = nodeAt(capture, raw);
  const has = (index: number): boolean => attributesOf(capture, nodeAt(capture, index))[attribute] === 'true';
  if (has(raw)) return '';
  const holder = ancestorsOf(capture, node).find(({ index }) => attribute.endsWith('able') && has(index))?.index;
  const owner = semanticNodeOf(capture, raw)?.raw.find(has) ?? holder;
  if (owner === undefined) return '';
  const where = owner === holder ? 'around' : 'beside';
  return `The ${shortClass(nodeAt(capture, owner).className) || 'node'} ${where} it, raw node ${owner}, is ${attribute}.`;
}

/** Whether what is left of a locator still says which node it means. */
const isAimed = (rest: Test[], { isAnchored }: Place): boolean => isAnchored || rest.some(isNaming);

export function mendState({ source: part, attribute }: Of<'state'>, rest: Test[], place: Place): Mend<Test[]>[] {
  const { capture, isTarget } = place;
  const finding = (raw: number): string => {
    const value = attributesOf(capture, nodeAt(capture, raw))[attribute];
    const has = value === undefined ? `no attribute ${attribute} in this capture` : attributeText(attribute, value);
    return sentences(`The node that satisfies the rest has ${has}.`, ownerOf(capture, raw, attribute));
  };
  const isBlind = !isAimed(rest, place);
  return [{ to: [], part, cost: 0.14, isBlind, finding: isTarget ? finding : without(capture) }];
}

export function mendClass({ source: part, wanted }: Of<'class'>, rest: Test[], place: Place): Mend<Test[]>[] {
  const { capture, isTarget } = place;
  const classes = [...new Set(capture.nodes.map(({ className }) => className))].slice(0, MOST_CLASSES);
  const mends = classes.flatMap((className): Mend<Test[]>[] => {
    const isAlike = costOfId(shortClass(wanted), shortClass(className)) < 0.35;
    if (!isAlike && !isAimed(rest, place)) return [];
    const has = attributeText('class', className);
    const holds = onNode((node) => node.className === className);
    const finding = (raw: number): string =>
      isTarget
        ? `The node that satisfies the rest has ${has}.`
        : `The node there has ${has}. With that, it finds ${nameOfNode(capture, raw)}.`;
    return [
      {
        to: [{ kind: 'class', source: part, wanted, holds }],
        part,
        cost: rest.some(({ kind }) => kind !== 'index') ? 0.2 : 0.36,
        finding,
      },
    ];
  });
  return [...mends, { to: [], part, cost: 1, finding: () => NONE_WITH_THE_REST }];
}

export function mendIndex({ source: part, at }: Of<'index'>, { capture, language }: Place): Mend<Test[]>[] {
  const note = language === 'xpath' && at === Infinity && 'XPath counts from 1.';
  const finding = (raw: number): string =>
    sentences(note, `With another number, it finds ${nameOfNode(capture, raw)}.`);
  return [
    {
      to: [],
      part,
      cost: 0.25,
      finding,
      isLastFirst: at >= 0 && at !== Infinity,
      findingOfSeveral: sentences(note, 'No node there has that number.'),
    },
  ];
}
