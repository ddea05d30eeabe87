import { group } from 'd3-array';
import type { Capture } from '../../capture/capture';
import { perCapture } from '../../capture/per-capture';
import { NAME_FIELDS, type NameAttribute } from '../../locator/query/build';
import type { NameTest, Test } from '../../locator/query/query';
import { publicNodesOf } from '../../redaction/without-passwords';
import { MOST_ALIKE, NONE_LIKE_IT, NONE_WITH_THE_REST } from '../leads';
import { costOfId, costOfText } from '../likeness';
import { nameOfNode, sentences } from '../naming';
import { attributeText, hiddenDifference } from '../spelling';
import { isNaming, type Mend, type Place } from './mend';

const MOST_TRIED = 30;
const OTHER_ATTRIBUTE = 0.12;
/** Between an id and words, only the same spelling counts. */
const MOST_ACROSS_KINDS = 0.25;
/** A name that is on the screen as written is less likely to be the fault. */
const IS_THERE = 0.2;
/** So is a likeness less likely to be chance, where another name holds too. */
const CONFIRMED = 0.1;

interface Name {
  attribute: NameAttribute;
  value: string;
  raws: Set<number>;
}

/** Each text, description, hint and id on a screen, with the nodes that have it. What a password field holds is none. */
const namesOn = perCapture((capture): Name[] =>
  (Object.keys(NAME_FIELDS) as NameAttribute[]).flatMap((attribute) => {
    const nodes = publicNodesOf(capture).filter((node) => attribute !== 'text' || !node.password);
    return [...group(nodes, (node) => node[NAME_FIELDS[attribute]])]
      .filter(([value]) => value !== '')
      .map(([value, having]) => ({ attribute, value, raws: new Set(having.map(({ index }) => index)) }));
  }),
);

const isOnId = ({ attributes }: Pick<NameTest, 'attributes'>): boolean =>
  /^(resource-?)?id$/i.test(attributes[0] ?? '');

type Wanted = Pick<NameTest, 'attributes' | 'wanted' | 'isPartial'>;

function costOf(test: Wanted, { attribute, value }: Name): number {
  const isId = attribute === 'resource-id';
  const cost = (isId ? costOfId : costOfText)(test.wanted, value, test.isPartial && isId === isOnId(test));
  if (test.attributes.includes(attribute)) return cost;
  if (isId === isOnId(test)) return cost + OTHER_ATTRIBUTE;
  return cost <= MOST_ACROSS_KINDS ? cost + 3 * OTHER_ATTRIBUTE : Infinity;
}

/** The names on a screen that are like the one that is wanted, the likest first. */
export function namesLike(capture: Capture, test: Wanted): (Name & { cost: number; has: string })[] {
  return namesOn(capture)
    .map((name) => ({ ...name, cost: costOf(test, name) }))
    .filter(({ cost }) => cost <= MOST_ALIKE)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST_TRIED)
    .map((name) => {
      const isElsewhere = test.attributes.length === 1 && test.attributes[0] !== name.attribute;
      const has = `${attributeText(name.attribute, name.value)}${isElsewhere ? `, and the locator asks about ${test.attributes[0]} instead` : ''}.`;
      return {
        ...name,
        has: sentences(
          has,
          (name.attribute === 'resource-id') === isOnId(test) && hiddenDifference(test.wanted, name.value),
        ),
      };
    });
}

/** With another name in place of one that fails, or with any. `rest` are the other tests on the same node. */
export function mendName(test: NameTest, rest: Test[], place: Place): Mend<Test[]>[] {
  const { capture, isTarget, isAnchored } = place;
  const { source: part, attributes } = test;
  const isThere = place.holdsAnywhere(test);
  const hasOtherName = rest.some(isNaming);
  const hasRest = isAnchored || rest.some(({ kind }) => kind !== 'narrow' && kind !== 'shown');
  const subject = hasRest ? 'The node that satisfies the rest' : 'The nearest node';
  const alike = namesLike(capture, test).map(({ raws, cost, has }): Mend<Test[]> => ({
    to: [{ ...test, holds: ({ raw }) => raws.has(raw ?? -1) }],
    part,
    cost: cost + (isThere ? IS_THERE : 0) - (hasOtherName ? CONFIRMED : 0),
    finding: (raw) =>
      isTarget ? `${subject} has ${has}` : `A node has ${has} With that, it finds ${nameOfNode(capture, raw)}.`,
  }));

  const known = attributes.find((name): name is NameAttribute => Object.hasOwn(NAME_FIELDS, name));
  const attribute = known ?? 'text';
  const has = (raw: number): string => {
    const value = publicNodesOf(capture)[raw]![NAME_FIELDS[attribute]];
    if (!known) return `no such ${attributes[0] ?? 'value'}`;
    return value ? attributeText(attribute, value) : `no ${attribute}`;
  };
  const hasWords = rest.some((other) => isNaming(other) && !(other.kind === 'name' && isOnId(other)));
  // The framework's ids, such as android:id/title, are on every page, and say nothing of which node is meant.
  const hasOwnId = rest.some((other) => other.kind === 'name' && !other.wanted.startsWith('android:'));
  const isTelling = isOnId(test) && hasWords;
  const canTell = isTelling || (isTarget && (hasWords || hasOwnId || isAnchored));
  const finding = (raw: number): string =>
    isTarget ? `${subject} has ${has(raw)}.` : `Without it, the locator finds ${nameOfNode(capture, raw)}.`;
  if (!canTell && isTarget && hasOtherName) return [...alike, { to: [], part, cost: 0.7, finding, isBlind: true }];
  const none = isThere || alike.length > 0 ? NONE_WITH_THE_REST : NONE_LIKE_IT;
  if (!canTell) return [...alike, { to: [], part, cost: isThere ? 1.2 : 1, finding: () => none }];
  const hasOne: Test = { ...test, holds: ({ raw }) => !!capture.nodes[raw ?? -1]?.[NAME_FIELDS[attribute]] };
  const cost = isTelling && !isThere ? 0.4 : 0.5;
  return [
    ...alike,
    { to: [hasOne], part, cost, finding, isBlind: !isTelling },
    { to: [], part, cost: cost + 0.12, finding, isBlind: !isTelling },
  ];
}
