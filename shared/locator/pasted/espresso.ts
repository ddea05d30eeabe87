import { withoutPackage } from '../../capture/short-names';
import { malformed } from '../malformed';
import {
  classTest,
  type Comparison,
  type NameAttribute,
  nameTest,
  notTest,
  relatedTest,
  search,
  shownTest,
  type StateAttribute,
  stateTest,
  type Wording,
  wording,
} from '../query/build';
import type { Axis, Query, Test } from '../query/query';
import { chainAt, type Expression, type Link, linksOf, stringOf } from './calls';
import { table } from './table';
import { isInstanceOf } from './view-classes';

const START = /\b(onView|allOf|anyOf|with(Id|Text|Substring|ContentDescription|Hint|ResourceName|ClassName))\s*\(/;
const NAMES = table<NameAttribute>({
  withText: 'text',
  withSubstring: 'text',
  withContentDescription: 'content-desc',
  withHint: 'hint',
});
const COMPARISONS = table<Comparison>({
  is: 'equals',
  equalTo: 'equals',
  containsString: 'includes',
  startsWith: 'startsWith',
  endsWith: 'endsWith',
  matchesPattern: 'pattern',
  matchesRegex: 'pattern',
});
const RELATIONS = table<Axis>({
  isDescendantOfA: 'ancestor',
  withParent: 'parent',
  withChild: 'child',
  hasDescendant: 'descendant',
  hasSibling: 'sibling',
});
const STATE = /^(?:is|has)(Not)?(Clickable|Enabled|Checked|Selected|Focusable|Focused)$/;

/** An id by its name. A view hierarchy gives no package, and the app's `R` never means one of the framework's ids. */
export function viewIdTest(source: string, name: string, owner?: 'app' | 'android'): Test {
  const isOwners = (id: string): boolean => !owner || !id.includes(':') || /^android:/.test(id) === (owner !== 'app');
  const fits = (id: string): boolean => withoutPackage(id) === name && isOwners(id);
  return nameTest(source, ['resource-id'], { wanted: name, isPartial: false, fits });
}

export function instanceTest(source: string, wanted: string): Test {
  return classTest(source, { wanted, isPartial: false, fits: (className) => isInstanceOf(className, wanted) });
}

export function espressoQuery(source: string, tests: Test[], unchecked: string[]): Query {
  if (tests.length > 0) return { language: 'espresso', paths: [[search(source, tests)]], unchecked };
  throw malformed(`A capture cannot check ${unchecked[0] ?? 'that matcher'}. Try the view's id or text.`);
}

/** A string, or one of Hamcrest's matchers for strings. */
function wordingOf(link: Link): Wording {
  const inner = linksOf(link.args[0]).at(-1);
  const [, name = '', ignoreCase] = /^(.*?)(IgnoringCase)?$/.exec(inner?.name ?? '') ?? [];
  if (inner && COMPARISONS[name])
    return wording(stringOf(inner.args[0], inner), COMPARISONS[name], { ignoreCase: !!ignoreCase });
  return wording(stringOf(link.args[0], link), link.name === 'withSubstring' ? 'includes' : 'equals');
}

function testsOf(matcher: Expression, unchecked: string[]): Test[] {
  const link = linksOf(matcher).at(-1);
  return link ? testsOfCall(link, unchecked) : [];
}

function testsOfCall(link: Link, unchecked: string[]): Test[] {
  const { name, args, source } = link;
  const inner = (): Test[][] => args.map((matcher) => testsOf(matcher, unchecked));
  const [, not, state] = STATE.exec(name) ?? [];
  const given = args[0]?.source ?? '';
  if (/^(onView|allOf|is)$/.test(name)) return inner().flat();
  if (name === 'anyOf') return [{ kind: 'either', source, options: inner() }];
  if (name === 'not') return inner().flatMap((tests) => (tests.length > 0 ? [notTest(source, tests)] : []));
  if (RELATIONS[name]) return [relatedTest(source, RELATIONS[name], inner().flat())];
  if (NAMES[name]) return [nameTest(source, [NAMES[name]], wordingOf(link))];
  if (name === 'withResourceName') return [viewIdTest(source, wordingOf(link).wanted)];
  if (name === 'withId') {
    const id = /\bid\.(\w+)$/.exec(given)?.[1];
    if (id) return [viewIdTest(source, id, given.startsWith('android.R') ? 'android' : 'app')];
    throw malformed(`Tapscope cannot look up ${given || 'that id'}. Give it as R.id.name.`);
  }
  if (/^(isAssignableFrom|instanceOf)$/.test(name))
    return [instanceTest(source, given.replace(/(\.class|::class(\.java)?)$/, ''))];
  if (name === 'withClassName') return [classTest(source, wordingOf(link))];
  if (state) return [stateTest(source, state.toLowerCase() as StateAttribute, !not)];
  if (/^is(Completely)?Display/.test(name)) return [shownTest(source)];
  unchecked.push(source);
  return [];
}

/** Espresso's matchers, as code. */
export function readEspresso(text: string): Query | undefined {
  const [link] = chainAt(text, START) ?? [];
  const unchecked: string[] = [];
  return link && espressoQuery(link.source, testsOfCall(link, unchecked), unchecked);
}
