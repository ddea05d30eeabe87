import { malformed } from '../malformed';
import { continued, FIRST, numbered } from '../query/build';
import type { Query } from '../query/query';
import { readBare, STRATEGIES, type StrategyName } from './bare';
import { chainAt, indexIn, type Link, linksOf, stringOf, unescaped } from './calls';
import { table } from './table';

/** Each client spells a strategy in its own way, so case and punctuation are left out. */
const NAMES = table<StrategyName>({
  xpath: 'xpath',
  id: 'id',
  accessibilityid: 'description',
  accessibility: 'description',
  androiduiautomator: 'uiselector',
  uiautomator: 'uiselector',
  classname: 'class',
});

const START =
  /\b(find_?elements?(_?by\w+)?|(Android)?FindBy)\s*\(|(?<![\w$])\$\$?\(\s*["'`]|\b(Appium|Mobile)?By\.\w+\s*\(/i;
const PYTHON_PAIR = /\b(?:Appium|Mobile)?By\.[A-Z_]+\s*,\s*\w?(["'])(?:\\[^]|[^\\])*?\1/;
/** How Java's client prints a locator, as in "Element not found: By.xpath: //…". */
const PRINTED = /\b(?:Appium|Mobile)?By\.(\w+): ([^\n]+?)(?: \(tried for .*)?$/m;
/** How WebdriverIO does. It does not escape the quotes inside. */
const WEBDRIVERIO = /\belement \("(.+)"\) still |\bwith selector "(.+)" because element /;
const JSON_STRATEGY = /"(?:using|strategy|method)"\s*:\s*"([^"]+)"/;
const JSON_VALUE = /"(?:value|selector)"\s*:\s*"((?:\\.|[^\\"])*)"/;

function lookup(strategy: string, value: string, source: string): Query {
  const name = NAMES[strategy.toLowerCase().replace(/[^a-z]/g, '')];
  if (!name)
    throw malformed(`Tapscope cannot try "${strategy}". Use id, accessibility id, class name, XPath or UiSelector.`);
  if (value.trim() === '') throw malformed(`${source} has an empty value.`);
  return STRATEGIES[name](value, source);
}

/** `By.id("x")` */
function byLookup(links: Link[]): Query {
  const by = links.findLast(({ args }) => args.length > 0);
  if (by) return lookup(by.name, stringOf(by.args[0], by), by.source);
  const variable = links.map(({ name }) => name).join('.');
  throw malformed(`Tapscope cannot look up ${variable || 'that locator'}. Paste the line that defines it.`);
}

function finderOf(link: Link): Query | undefined {
  const { name, args, named, source } = link;
  if (/^\$\$?$/.test(name)) {
    const selector = stringOf(args[0], link);
    return { ...(readBare(selector) ?? lookup('class name', selector, source)), client: 'appium-js' };
  }
  if (/FindBy$/.test(name)) {
    const [strategy = '', value] = Object.entries(named)[0] ?? [];
    return lookup(strategy, stringOf(value, link), source);
  }
  const [isFinder, suffix] = /^find_?elements?(?:_?by(\w+))?$/i.exec(name) ?? [];
  if (!isFinder) return undefined;
  // Ruby and C# are read too, and Tapscope writes code in neither.
  const isForeign = name.startsWith('F') || args[0]?.source.startsWith(':');
  const client = isForeign ? undefined : name.includes('_') ? 'appium-python' : 'appium-java';
  if (suffix) return { ...lookup(suffix, stringOf(args[0], link), source), client };
  const [by = named.by, value = named.value] = args;
  if (!value) return { ...byLookup(linksOf(by)), client };
  const strategy = by?.type === 'string' ? by.value : (linksOf(by).at(-1)?.name ?? 'id');
  return { ...lookup(strategy, stringOf(value, link), `${by?.source}, ${value.source}`), client };
}

function readChain([first, ...rest]: Link[]): Query | undefined {
  if (!first) return undefined;
  if (/^(Appium|Mobile)?By$/i.test(first.name)) return { ...byLookup(rest.slice(0, 1)), client: 'appium-java' };
  return rest.reduce((query, link) => {
    const [at, inner] = [indexIn(link), finderOf(link)];
    if (query && at !== undefined) return numbered(query, at, link.source);
    if (!query || !inner) return query;
    return continued(
      query,
      inner.paths.map((path) => [FIRST, ...path]),
    );
  }, finderOf(first));
}

/** A locator in the code of an Appium client, or as Appium logs it. */
export function readAppium(text: string): Query | undefined {
  const [, waited, missed] = WEBDRIVERIO.exec(text) ?? [];
  const reported = readBare(waited ?? missed ?? '');
  if (reported) return { ...reported, client: 'appium-js' };
  const pair = PYTHON_PAIR.exec(text)?.[0];
  const chain = chainAt(text, START) ?? (pair ? chainAt(`find_element(${pair})`, START) : undefined);
  if (chain) return readChain(chain);
  const [printed, strategy = '', value = ''] = PRINTED.exec(text) ?? [];
  if (printed) return lookup(strategy, value, printed);
  const [using, selector] = [JSON_STRATEGY.exec(text)?.[1], JSON_VALUE.exec(text)?.[1]];
  return using && selector ? lookup(using, unescaped(selector), `${using} "${selector}"`) : undefined;
}
