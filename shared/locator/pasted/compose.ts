import { ancestorsOf } from '../../capture/tree';
import { malformed } from '../malformed';
import {
  continued,
  nameTest,
  notTest,
  numbered,
  onNode,
  relatedTest,
  search,
  type StateAttribute,
  stateTest,
  wording,
} from '../query/build';
import type { Axis, Query, Test } from '../query/query';
import { chainAt, type Expression, indexIn, type Link, linksOf, stringOf } from './calls';
import { Printed } from './printed';
import { table } from './table';

const START = /\b(on(Node|AllNodes)(With(Tag|Text|ContentDescription))?|has(TestTag|Text|ContentDescription))\s*\(/;
const NAMES = { Tag: 'resource-id', Text: 'text', ContentDescription: 'content-desc' } as const;
const STATES = table<[StateAttribute, boolean]>({
  hasClickAction: ['clickable', true],
  hasNoClickAction: ['clickable', false],
  hasScrollAction: ['scrollable', true],
  hasSetTextAction: ['editable', true],
  isEnabled: ['enabled', true],
  isNotEnabled: ['enabled', false],
  isSelected: ['selected', true],
  isNotSelected: ['selected', false],
  isFocused: ['focused', true],
  isToggleable: ['checkable', true],
  isOn: ['checked', true],
  isOff: ['checked', false],
});
const RELATIONS = table<Axis>({
  hasParent: 'parent',
  hasAnyAncestor: 'ancestor',
  hasAnyChild: 'child',
  hasAnyDescendant: 'descendant',
  hasAnySibling: 'sibling',
});
const MOVES = table<Axis>({
  onParent: 'parent',
  onAncestors: 'ancestor',
  onChild: 'child',
  onChildren: 'child',
  onSibling: 'sibling',
  onSiblings: 'sibling',
  filter: 'self',
  filterToOne: 'self',
});

function named(source: string, key: keyof typeof NAMES, value: string, substring: boolean, ignoreCase: boolean): Test {
  const words = wording(value, substring ? 'includes' : 'equals', { ignoreCase });
  const test = nameTest(source, [NAMES[key]], words);
  if (key === 'Tag') return test;
  // Compose asks each of a node's merged texts, and its own tree joins them with commas. A field's label is one of them.
  const isAmongMerged = onNode(({ text, hint, description }, { format }) => {
    const lists = key === 'Text' ? [text, hint] : [description];
    return format === 'compose' && lists.some((list) => [list, ...list.split(', ')].some(words.fits));
  });
  return { ...test, holds: (element, capture) => test.holds(element, capture) || isAmongMerged(element, capture) };
}

/** Compose merges a label into its button, and a dump lists the two apart. So a label answers for its button too. */
function merged(tests: Test[]): Test[] {
  const isLabel = (test: Test): boolean => test.kind === 'name' && test.attributes[0] !== 'resource-id';
  if (!tests.some(isLabel)) return tests;
  return tests.map((test) => {
    if (isLabel(test) || !('holds' in test)) return test;
    const holds: typeof test.holds = (element, capture) => {
      const node = capture.nodes[element.raw ?? -1];
      const owner = node && [node, ...ancestorsOf(capture, node)].find((one) => one.clickable || one.checkable);
      let above = element;
      while (owner && above.parent && above.raw !== owner.index) above = above.parent;
      return test.holds(above, capture) || (test.kind === 'name' && test.holds(element, capture));
    };
    return { ...test, holds };
  });
}

function composeQuery(source: string, tests: Test[], unchecked: string[]): Query {
  if (tests.length > 0) return { language: 'compose', paths: [[search(source, merged(tests))]], unchecked };
  throw malformed(`A capture cannot check ${unchecked[0] ?? 'that matcher'}. Try the node's tag or text.`);
}

function testsOfCall(link: Link, unchecked: string[]): Test[] {
  const { name, args, source } = link;
  const inner = (): Test[] => testsOf(args[0] ?? link.named.matcher, unchecked);
  const key = /^(?:on\w+With|has(?:Test)?)(Tag|Text|ContentDescription)(?:Exactly)?$/.exec(name)?.[1];
  const flag = (word: string, at: number): boolean =>
    key !== 'Tag' && (link.named[word] ?? args[at])?.source === 'true';
  if (key) {
    const value = stringOf(args[0] ?? Object.values(link.named)[0], link);
    return [named(source, key as keyof typeof NAMES, value, flag('substring', 1), flag('ignoreCase', 2))];
  }
  if (/^(onNode|onAllNodes|filter|filterToOne|and)$/.test(name)) return inner();
  if (STATES[name]) return [stateTest(source, ...STATES[name])];
  if (RELATIONS[name]) return [relatedTest(source, RELATIONS[name], inner())];
  if (source !== name) unchecked.push(source);
  return [];
}

function testsOf(matcher: Expression | undefined, unchecked: string[]): Test[] {
  if (!matcher || matcher.type === 'string') return [];
  const { type, source } = matcher;
  if (type === 'chain') {
    return linksOf(matcher).reduce<Test[]>((before, link) => {
      if (link.name === 'not') return [notTest(source, before)];
      if (link.name === 'or') return [{ kind: 'either', source, options: [before, testsOf(link.args[0], unchecked)] }];
      return [...before, ...testsOfCall(link, unchecked)];
    }, []);
  }
  const options = matcher.parts.map((part) => testsOf(part, unchecked));
  if (type === 'and') return options.flat();
  return [type === 'or' ? { kind: 'either', source, options } : notTest(source, options.flat())];
}

/** Compose's finders, as code. */
export function readCompose(text: string): Query | undefined {
  // Bare matchers may be joined by `and`, which is read only among arguments.
  const code = /^has(TestTag|Text|ContentDescription)\s*\(/.test(text) ? `onNode(${text.replace(/;\s*$/, '')})` : text;
  const [first, ...rest] = chainAt(code, START) ?? [];
  if (!first) return undefined;
  const unchecked: string[] = [];
  return rest.reduce(
    (query, link) => {
      const { name, source } = link;
      const at = indexIn(name === 'onChildAt' ? { ...link, name: 'get' } : link);
      const axis = name === 'onChildAt' ? 'child' : MOVES[name];
      const tests = axis === 'self' ? testsOfCall(link, unchecked) : [];
      const moved = axis ? continued(query, [[{ axis, source, tests }]]) : query;
      return at === undefined ? moved : numbered(moved, at, source);
    },
    composeQuery(first.source, testsOfCall(first, unchecked), unchecked),
  );
}

const PRINTED_NAME =
  /(TestTag|Text(?: \+ \w+Text){0,2}|ContentDescription) (=|contains) '(.*?)'(?: \(ignoreCase: (true|false)\)( as substring)?|(?=\)|\s*$))/s;
const PRINTED_MARK = /\b(TestTag = '|(EditableText|ContentDescription) (=|contains) ')/;
const PRINTED_STATES = table<[StateAttribute, boolean]>({
  'OnClick is defined': ['clickable', true],
  'SetText is defined': ['editable', true],
  'Disabled is defined': ['enabled', false],
});
const printed = new Printed(new RegExp(PRINTED_NAME, 'gs'));

function testsOfPrinted(source: string, unchecked: string[]): Test[] {
  const [options, parts] = [printed.split(source, ' || '), printed.split(source, ' && ')];
  const inner = (text: string): Test[] => testsOfPrinted(text, unchecked);
  if (options.length > 1) return [{ kind: 'either', source, options: options.map(inner) }];
  if (parts.length > 1) return parts.flatMap(inner);
  const [, word = '', rest = ''] = /^(NOT |has\w+(?=That\())?(?:That)?(.*)$/s.exec(source) ?? [];
  const inside = printed.group(rest)?.inside;
  if (inside && RELATIONS[word]) return [relatedTest(source, RELATIONS[word], inner(inside))];
  if (inside) return word ? [notTest(source, inner(inside))] : inner(inside);
  if (PRINTED_STATES[source]) return [stateTest(source, ...PRINTED_STATES[source])];
  const [, property, verb, value = '', ignoreCase, asSubstring] = PRINTED_NAME.exec(source) ?? [];
  if (!property) {
    unchecked.push(source);
    return [];
  }
  const key = property === 'TestTag' ? 'Tag' : property === 'ContentDescription' ? property : 'Text';
  // "Contains" is about a list of texts, and about a part of a description.
  return [named(source, key, value, key === 'Text' ? !!asSubstring : verb === 'contains', ignoreCase === 'true')];
}

/** A matcher as Compose prints it, alone or in the lines of its error. */
export function readComposeMessage(text: string): Query | undefined {
  const line = text.split('\n').find((one) => PRINTED_MARK.test(one));
  if (!line) return undefined;
  const matcher = line.replace(/^.*?(satisf(y|ies)|Selector used|selector):? /, '').trim();
  const unchecked: string[] = [];
  return composeQuery(matcher, testsOfPrinted(matcher, unchecked), unchecked);
}
