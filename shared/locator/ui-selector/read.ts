import { wordsOfPattern } from '../java-pattern';
import { type NameAttribute, onNode, search } from '../query/build';
import type { Holds, Path, Query, Test } from '../query/query';
import type { Criterion } from './criteria';
import { chainsOf, type Link } from './links';
import type { Call } from './parse';
import { indexOf, selectByUiSelector } from './select';

const NAMES: Record<string, NameAttribute> = { text: 'text', description: 'content-desc', resourceId: 'resource-id' };
const STATES: Record<string, string> = { longClickable: 'long-clickable', packageName: 'package' };

function testOf({ method, args: [value], source }: Call, criterion: Criterion): Test {
  const holds: Holds = ({ raw, place }, capture) => {
    const node = capture.nodes[raw ?? -1];
    return node !== undefined && criterion(node, indexOf(capture, node, place));
  };
  const part = { source: source ?? `${method}(${JSON.stringify(value)})`, holds };
  const [, field = '', how] = /^(.*?)(Contains|StartsWith|Matches)?$/.exec(method) ?? [];
  const wanted = typeof value === 'string' ? value : '';
  const words = how === 'Matches' ? wordsOfPattern(wanted) : { wanted, isPartial: !!how };
  if (field === 'className') return { kind: 'class', wanted: words.wanted, ...part };
  const attribute = NAMES[field];
  if (attribute) return { kind: 'name', attributes: [attribute], ...words, ...part };
  return { kind: 'state', attribute: STATES[field] ?? field, ...part };
}

function stepsOf({ from, criteria, instance }: Link, place: number): Path {
  const tests = [...criteria.values()].map(({ call, criterion }) => testOf(call, criterion));
  const calls = tests.map(({ source }) => `.${source}`).join('');
  const source = place === 0 ? `new UiSelector()${calls}` : `${from}(new UiSelector()${calls})`;
  const steps = [search(source, [...tests, { kind: 'shown', source, holds: onNode(({ visible }) => visible) }])];
  if (from === 'fromParent') steps.unshift({ axis: 'parent', source, tests: [] });
  if (instance === undefined) return steps;
  const index: Test = { kind: 'index', source: `instance(${instance})`, at: instance };
  return [...steps, { axis: 'all', source: index.source, tests: [index] }];
}

export function uiSelectorQuery(text: string): Query {
  const chains = chainsOf(text);
  return {
    language: 'uiselector',
    paths: chains.map((links) => links.flatMap(stepsOf)),
    select: (capture) => selectByUiSelector(capture, chains),
  };
}
