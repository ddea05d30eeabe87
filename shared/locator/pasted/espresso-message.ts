import { withoutPackage } from '../../capture/short-names';
import {
  classTest,
  type Comparison,
  type NameAttribute,
  nameTest,
  notTest,
  relatedTest,
  shownTest,
  type StateAttribute,
  stateTest,
  type Wording,
  wording,
} from '../query/build';
import type { Axis, Query, Test } from '../query/query';
import { unescaped } from './calls';
import { espressoQuery, instanceTest, viewIdTest } from './espresso';
import { Printed } from './printed';

// Espresso reworded its matchers in 3.4, so each pattern has the newer words and the older ones.
const MARK =
  /\bview\.(get(Id|Text|Hint|ContentDescription|Class)|is[A-Z]\w+)\(\)|\bwith (id(:| is) \S*(:id\/|\d)|(text|hint|content description): (is "|a string)|res-name that|string from resource id)/;
const NAMES: [RegExp, NameAttribute][] = [
  [/^(view\.getText\(\)|with text:|with string from)/, 'text'],
  [/^(view\.getContentDescription\(\)|with content description)/, 'content-desc'],
  [/^(view\.getHint\(\)|with hint:)/, 'hint'],
];
const RELATIONS: [RegExp, Axis][] = [
  [/^is descendant of a(?: view matching|:) /, 'ancestor'],
  [/^(?:view\.getParent\(\)|has parent matching:) /, 'parent'],
  [/^has child(?: matching)?: /, 'child'],
  [/^has descendant(?: matching|:) /, 'descendant'],
  [/^has (?:a sibling matching|sibling:) /, 'sibling'],
];
const COMPARISONS: [string, Comparison][] = [
  ['string containing', 'includes'],
  ['string starting with', 'startsWith'],
  ['string ending with', 'endsWith'],
];
const STRING = /"((?:\\.|[^\\"])*)"/g;
/** Checks that Espresso adds to other matchers by itself. */
const IMPLIED = /^(an instance of android\.widget\.TextView|view(\.getParent\(\))? (is )?an instance of .*ViewGroup)$/;
const printed = new Printed(STRING);

function wordingOf(clause: string): Wording | undefined {
  const resolved = /resource id.*? value:? (.*)$/s.exec(clause)?.[1];
  if (resolved) return wording(resolved.replace(/^"(.*)"$/s, '$1'));
  const [found] = clause.matchAll(STRING);
  if (!found) return undefined;
  const around = clause.replace(STRING, '');
  const comparison = COMPARISONS.find(([words]) => around.includes(words))?.[1];
  return wording(unescaped(found[1] ?? ''), comparison, { ignoreCase: /ignoring ?case/i.test(around) });
}

function testOfClause(source: string): Test | undefined {
  const id = /^(?:view\.getId\(\) is|with id(?::| is)) .*?([\w.]+:id\/[\w.]+)/.exec(source)?.[1];
  if (id) return viewIdTest(source, withoutPackage(id), id.startsWith('android:') ? 'android' : 'app');
  const words = wordingOf(source);
  const attribute = NAMES.find(([start]) => start.test(source))?.[1];
  if (words && attribute) return nameTest(source, [attribute], words);
  if (words && /resource name should|^with res-name/.test(source)) return viewIdTest(source, words.wanted);
  if (words && /^(view\.getClass\(\)|with class name)/.test(source)) return classTest(source, words);
  const className = /^(?:an instance of|is assignable from class:?) <?(?:class )?([\w.$]+)/.exec(source)?.[1];
  if (className) return instanceTest(source, className);
  const state = /^(?:view\.is|is |with )(clickable|enabled|check(?:ed|box)|selected|focus(?:able|ed))/i.exec(source);
  const name = state?.[1]?.toLowerCase().replace('box', 'ed');
  if (name) return stateTest(source, name as StateAttribute, !source.includes('<false>'));
  return /^(is displayed|at least \d+ percent|view\.getGlobalVisibleRect)/.test(source) ? shownTest(source) : undefined;
}

function testsOf(text: string, unchecked: string[]): Test[] {
  const options = printed.split(text.replaceAll('with or without', 'with/without'), ' or ');
  if (options.length > 1)
    return [{ kind: 'either', source: text, options: options.map((option) => testsOf(option, unchecked)) }];
  // A string from a resource is printed without quotes, so an "and" may be part of it.
  const clauses = printed.split(text, ' and ').reduce<string[]>((all, clause) => {
    const isValue =
      /resource id.*value/.test(all.at(-1) ?? '') && !/^(\(|view|with |is |has |an inst|not )/.test(clause);
    return isValue ? all.with(-1, `${all.at(-1)} and ${clause}`) : [...all, clause];
  }, []);
  return clauses.flatMap((clause): Test[] => {
    const group = printed.group(clause);
    if (group) return testsOf(group.inside, unchecked);
    if (IMPLIED.test(clause) || clause === 'view has effective visibility <VISIBLE>') return [];
    const [start, axis] = RELATIONS.find(([words]) => words.test(clause)) ?? [];
    if (start && axis) return [relatedTest(clause, axis, testsOf(clause.replace(start, ''), unchecked))];
    const denied = clause.startsWith('not ') ? testsOf(clause.slice(4), unchecked) : undefined;
    if (denied) return denied.length > 0 ? [notTest(clause, denied)] : [];
    const test = testOfClause(clause);
    if (!test) unchecked.push(clause);
    return test ? [test] : [];
  });
}

/** A matcher as Espresso prints it, alone or in the line of its exception. */
export function readEspressoMessage(text: string): Query | undefined {
  const line = text.split('\n').find((one) => MARK.test(one));
  if (!line) return undefined;
  const quoted = /(?:on view|Exception:|^) ?'(.*)'(?:\.?$| matches | doesn't match)/.exec(line.trim())?.[1];
  const matcher = (/found matching: (.*)/.exec(line)?.[1] ?? quoted ?? line).trim();
  const unchecked: string[] = [];
  return espressoQuery(matcher, testsOf(matcher, unchecked), unchecked);
}
