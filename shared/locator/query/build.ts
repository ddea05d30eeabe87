import type { Capture, RawNode } from '../../capture/capture';
import { withoutPackage } from '../../capture/short-names';
import { isOffScreen } from '../../capture/tree';
import { javaPattern, notAPattern, wordsOfPattern } from '../java-pattern';
import { MAX_PARTS, pastLimit } from '../limits';
import { selectBy } from './follow';
import type { Axis, Holds, NameTest, Path, Query, Step, Test } from './query';

export const NAME_FIELDS = {
  text: 'text',
  'content-desc': 'description',
  hint: 'hint',
  'resource-id': 'resourceId',
} as const;
export type NameAttribute = keyof typeof NAME_FIELDS;

export const STATE_FIELDS = {
  checkable: 'checkable',
  checked: 'checked',
  clickable: 'clickable',
  editable: 'editable',
  enabled: 'enabled',
  focusable: 'focusable',
  focused: 'focused',
  'long-clickable': 'longClickable',
  scrollable: 'scrollable',
  selected: 'selected',
} as const;
export type StateAttribute = keyof typeof STATE_FIELDS;

/** What a string must be like. */
export interface Wording {
  wanted: string;
  isPartial: boolean;
  fits: (value: string) => boolean;
}

export type Comparison = 'equals' | 'includes' | 'startsWith' | 'endsWith' | 'pattern';

export function wording(wanted: string, comparison: Comparison = 'equals', { ignoreCase = false } = {}): Wording {
  if (comparison === 'pattern')
    return { ...wordsOfPattern(wanted), fits: javaPattern(wanted, ignoreCase) ?? notAPattern(wanted) };
  const read = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const fits = (value: string): boolean =>
    comparison === 'equals' ? read(value) === read(wanted) : read(value)[comparison](read(wanted));
  return { wanted, isPartial: comparison !== 'equals', fits };
}

export function onNode(holds: (node: RawNode, capture: Capture) => boolean): Holds {
  return ({ raw }, capture) => raw !== undefined && holds(capture.nodes[raw]!, capture);
}

export function nameTest(source: string, attributes: NameAttribute[], { wanted, isPartial, fits }: Wording): NameTest {
  const holds = onNode((node) => attributes.some((attribute) => fits(node[NAME_FIELDS[attribute]])));
  return { kind: 'name', source, attributes, wanted, isPartial, holds };
}

/** A whole resource id, or its name in any package. */
export function idTest(source: string, id: string): NameTest {
  const fits = (value: string): boolean => value === id || withoutPackage(value) === id;
  return nameTest(source, ['resource-id'], { wanted: id, isPartial: false, fits });
}

export function classTest(source: string, { wanted, fits }: Wording): Test {
  return { kind: 'class', source, wanted, holds: onNode((node) => fits(node.className)) };
}

export function stateTest(source: string, attribute: StateAttribute, wanted: boolean): Test {
  return { kind: 'state', source, attribute, holds: onNode((node) => node[STATE_FIELDS[attribute]] === wanted) };
}

export function shownTest(source: string): Test {
  return { kind: 'shown', source, holds: onNode((node, capture) => !isOffScreen(node, capture)) };
}

export function relatedTest(source: string, axis: Axis, tests: Test[]): Test {
  return { kind: 'related', source, path: [{ axis, source, tests }] };
}

export function notTest(source: string, tests: Test[]): Test {
  const [only, other] = tests;
  if (only?.kind !== 'state' || other) return { kind: 'not', source, tests };
  return { ...only, source, holds: (element, capture) => !only.holds(element, capture) };
}

/** A step to each node below the last, or on the whole screen, that passes the tests. */
export function search(source: string, tests: Test[]): Step {
  const isNode: Test = { kind: 'narrow', source, pick: (all) => all.filter(({ raw }) => raw !== undefined) };
  return { axis: 'descendant', source, tests: [isNode, ...tests] };
}

/** Tools go on from the first node that they find. */
export const FIRST: Step = {
  axis: 'all',
  source: '',
  tests: [{ kind: 'narrow', source: '', pick: (elements) => elements.slice(0, 1) }],
};

export function numbered(query: Query, at: number, source: string): Query {
  const step: Step = { axis: 'all', source, tests: [{ kind: 'index', source, at }] };
  const select = (capture: Capture): number[] => [selectBy(capture, query).at(at) ?? []].flat();
  return { ...query, paths: query.paths.map((path) => [...path, step]), select };
}

/** Goes on along any of some paths from what a query finds. */
export function continued(query: Query, onward: Path[]): Query {
  if (query.paths.length * onward.length > MAX_PARTS) throw pastLimit('parts');
  const paths = query.paths.flatMap((path) => onward.map((rest) => [...path, ...rest]));
  return { ...query, paths, select: undefined };
}
