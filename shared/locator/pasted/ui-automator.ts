import { malformed } from '../malformed';
import {
  classTest,
  type Comparison,
  continued,
  FIRST,
  type NameAttribute,
  nameTest,
  numbered,
  relatedTest,
  search,
  STATE_FIELDS,
  type StateAttribute,
  stateTest,
  type Wording,
  wording,
} from '../query/build';
import type { Axis, Query, Step, Test } from '../query/query';
import { uiSelectorQuery } from '../ui-selector/read';
import { chainAt, indexIn, type Link, linksOf, stringOf } from './calls';
import { table } from './table';

const START =
  /\b(findObjects?|hasObject)\s*\(|\bBy\.(res|desc|text|hint|clazz|pkg|has[A-Z]|(check|click|scroll)able)\w*\s*\(/;
const NAMES = table<NameAttribute>({ res: 'resource-id', desc: 'content-desc', text: 'text', hint: 'hint' });
const COMPARISONS: Record<string, Comparison> = {
  Contains: 'includes',
  StartsWith: 'startsWith',
  EndsWith: 'endsWith',
};
const RELATIONS = table<Axis>({
  hasAncestor: 'ancestor',
  hasParent: 'parent',
  hasChild: 'child',
  hasDescendant: 'descendant',
});

function wordingOf(link: Link, how = ''): Wording {
  const [first, second] = link.args;
  const last = linksOf(first).at(-1);
  if (last?.name === 'compile') {
    const ignoreCase = last.source.includes('CASE_INSENSITIVE');
    return wording(stringOf(last.args[0], last), 'pattern', { ignoreCase });
  }
  const className = /^(.*?)(\.class|::class\.java)$/.exec(first?.source ?? '')?.[1];
  if (className) return wording(className.includes('.') ? className : `.${className}`, 'endsWith');
  // A package is often given by a constant, and then any package will do.
  if (second && first?.type !== 'string') return wording(`:id/${stringOf(second, link)}`, 'endsWith');
  const value = stringOf(first, link);
  if (second) return wording(`${value}${link.name === 'res' ? ':id/' : '.'}${stringOf(second, link)}`);
  return wording(link.name === 'clazz' ? value.replace(/^\./, 'android.widget.') : value, COMPARISONS[how]);
}

function testsOf(links: Link[]): Test[] {
  if (links[0]?.name !== 'By') throw malformed('Paste the line that defines the By selector.');
  return links.slice(1).flatMap((link): Test[] => {
    const { name, args, source } = link;
    const [, field = '', how] = /^(.*?)(Contains|StartsWith|EndsWith)?$/.exec(name) ?? [];
    const state = (Object.keys(STATE_FIELDS) as StateAttribute[]).find((key) => STATE_FIELDS[key] === name);
    if (NAMES[field]) return [nameTest(source, [NAMES[field]], wordingOf(link, how))];
    if (name === 'clazz') return [classTest(source, wordingOf(link))];
    if (state) return [stateTest(source, state, args[0]?.source !== 'false')];
    if (RELATIONS[name]) return [relatedTest(source, RELATIONS[name], testsOf(linksOf(args[0])))];
    if (name !== 'pkg') throw malformed(`Tapscope cannot try ${name}() in a By selector. Leave it out.`);
    const wanted = stringOf(args[0], link);
    return [{ kind: 'state', source, attribute: 'package', holds: ({ values }) => values.package === wanted }];
  });
}

function finderOf({ args: [selector], source }: Link): Query {
  if (/^Ui(Selector|Scrollable)$/.test(linksOf(selector)[0]?.name ?? '')) return uiSelectorQuery(selector!.source);
  return { language: 'ui-automator', paths: [[search(source, testsOf(linksOf(selector)))]] };
}

/** UI Automator's own code: `device.findObject(By.text("OK"))`. */
export function readUiAutomator(text: string): Query | undefined {
  const links = chainAt(text, START);
  const [first, ...rest] = links ?? [];
  if (!links || !first) return undefined;
  if (first.name === 'By') return { language: 'ui-automator', paths: [[search(text, testsOf(links))]] };
  // In `wait(Until.findObject(…), 5)` too, the chain ends with the finder.
  return rest.reduce((query, link) => {
    const at = indexIn(link);
    const up: Step = { axis: 'parent', source: link.source, tests: [] };
    if (at !== undefined) return numbered(query, at, link.source);
    if (/^(getParent|parent)$/.test(link.name)) return continued(query, [[FIRST, up]]);
    if (!/^(findObjects?|getChild)$/.test(link.name)) return query;
    return continued(
      query,
      finderOf(link).paths.map((path) => [FIRST, ...path]),
    );
  }, finderOf(first));
}
