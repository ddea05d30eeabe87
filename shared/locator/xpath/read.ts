import type { Capture } from '../../capture/capture';
import { perCapture } from '../../capture/per-capture';
import { wordsOfPattern } from '../java-pattern';
import type { Axis, Holds, Path, Query, Step, Test } from '../query/query';
import type { Dialect } from './document';
import { dialectOf, selectByXPath } from './select';

const LITERAL = /"[^"]*"|'[^']*'/g;
const STEP =
  /^(?:(self|child|parent|(?:descendant|ancestor)(?:-or-self)?|(?:following|preceding)(?:-sibling)?)\s*::\s*)?(\*|node\(\)|\.\.?|[\p{L}_][\p{L}\d_.$-]*)$/u;
/** Attributes that hold no name. Any other is taken for one, since `@name` and `@id` are common slips. */
const NOT_A_NAME =
  /^(.*(able|ed)|password|index|instance|bounds|package|rotation|heading|.*-(order|id|type)(?<!resource-id))$/;

/** The text with its strings, and all that is inside brackets, blanked out. */
function outlineOf(text: string): string {
  let depth = 0;
  return text
    .replace(LITERAL, (literal) => '"'.repeat(literal.length))
    .replace(/[^]/g, (character) => {
      if (character === ']' || character === ')') depth--;
      const shown = depth === 0 ? character : '"';
      if (character === '[' || character === '(') depth++;
      return shown;
    });
}

/** The stretches of a text whose outline matches a pattern. */
function piecesOf(text: string, pattern: RegExp): string[] {
  return [...outlineOf(text).matchAll(pattern)].map(({ 0: found, index }) => text.slice(index, index + found.length));
}

function splitAt(text: string, separator: RegExp): string[] {
  const cuts = [...outlineOf(text).matchAll(separator)];
  const starts = [0, ...cuts.map(({ 0: found, index }) => index + found.length)];
  return starts.map((start, at) => text.slice(start, cuts[at]?.index).trim());
}

/** Leaves a condition to the XPath library. */
function evaluated(condition: string, dialect: Dialect): Holds {
  const [, name, double, single] = /^@([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')$/.exec(condition) ?? [];
  if (name) return ({ values }) => values[name] === (double ?? single);
  const found = perCapture((capture) => new Set(selectByXPath(capture, `//*[${condition}]`, dialect)));
  return ({ raw }, capture) => found(capture).has(raw ?? -1);
}

/** The string that a condition compares with. The alphabets of `translate` are not it. */
function wantedBy(condition: string): string | undefined {
  const bare = condition.replace(/translate\(([^,]*)(,\s*("[^"]*"|'[^']*')\s*){2}\)/g, '$1');
  const literals = (bare.match(LITERAL) ?? []).map((literal) => literal.slice(1, -1));
  return bare.includes('concat(') ? literals.join('') : literals[0];
}

function comparisonOf(source: string, dialect: Dialect): Test {
  const holds = evaluated(source, dialect);
  const bare = source.replace(LITERAL, '""');
  const attribute = /@([\w-]+)|text\(\)|(?<![\w.])\.(?![\w./])/.exec(bare);
  const name = attribute?.[1] ?? attribute?.[0];
  const wanted = wantedBy(source);
  if (name && NOT_A_NAME.test(name)) return { kind: 'state', source, attribute: name, holds };
  if (!name || !wanted || /!=|\bnot\s*\(/.test(bare)) return { kind: 'other', source, holds };
  if (name === 'class') return { kind: 'class', source, wanted, holds };
  const words = /^matches\b/.test(bare) ? wordsOfPattern(wanted).wanted : wanted;
  const isPartial = /^(contains|starts-with|ends-with|matches)\b/.test(bare);
  return { kind: 'name', source, attributes: [name], wanted: words, isPartial, holds };
}

function positionOf(condition: string): Test | undefined {
  const source = `[${condition}]`;
  const [, number, back] = /^(?:position\(\)\s*=\s*)?(?:(\d+)|last\(\)(?:\s*-\s*(\d+))?)$/.exec(condition) ?? [null];
  // XPath counts from 1, so [0] is never there.
  if (number) return { kind: 'index', source, at: number === '0' ? Infinity : Number(number) - 1 };
  if (/^(position\(\)\s*=\s*)?last\(\)(\s*-\s*\d+)?$/.test(condition))
    return { kind: 'index', source, at: -1 - Number(back ?? 0) };
  const [, sign, orEqual, bound] = /^position\(\)\s*([<>])(=?)\s*(\d+)$/.exec(condition) ?? [];
  if (!bound) return undefined;
  const cut = Number(bound) - Number((sign === '<') !== (orEqual === '='));
  return { kind: 'narrow', source, pick: (all) => (sign === '<' ? all.slice(0, cut) : all.slice(cut)) };
}

function testsOf(condition: string, dialect: Dialect): Test[] {
  const options = splitAt(condition, /(?<=[\s")\]])or(?=[\s(@])/g);
  if (options.length > 1)
    return [{ kind: 'either', source: condition, options: options.map((option) => testsOf(option, dialect)) }];
  const parts = splitAt(condition, /(?<=[\s")\]])and(?=[\s(@])/g);
  if (parts.length > 1) return parts.flatMap((part) => testsOf(part, dialect));
  if (/^\("*\)$/.test(outlineOf(condition))) return testsOf(condition.slice(1, -1).trim(), dialect);
  const position = positionOf(condition);
  if (position) return [position];
  // `a/b/@text="x"` asks the same as `a/b[@text="x"]`.
  const [compared] = piecesOf(condition, /\/@[\w-]+\s*=\s*"+$/g);
  const relative = compared ? `${condition.slice(0, -compared.length)}[${compared.slice(1)}]` : condition;
  const path = relative.startsWith('/') ? undefined : pathOf(relative, dialect);
  if (path) return [{ kind: 'related', source: condition, path }];
  if (!/[/[]/.test(condition.replace(LITERAL, ''))) return [comparisonOf(condition, dialect)];
  return [{ kind: 'other', source: condition, holds: evaluated(condition, dialect) }];
}

function predicatesOf(text: string, dialect: Dialect): Test[] {
  return piecesOf(text, /\["*\]/g).flatMap((predicate) => testsOf(predicate.slice(1, -1).trim(), dialect));
}

function stepsOf(source: string, dialect: Dialect): Step[] | undefined {
  const [, slashes = '', rest = ''] = /^(\/{0,2})\s*([^]*)$/.exec(source.trim()) ?? [];
  const [head = ''] = piecesOf(rest, /^[^[]*/g).map((piece) => piece.trim());
  if (!/^[^[]*(\["*\]\s*)*$/.test(outlineOf(rest))) return undefined;
  if (slashes === '/' && /^@[\w-]+$/.test(head)) return [];
  const [, named, tag] = STEP.exec(head) ?? [];
  if (!tag) return undefined;
  const tests = predicatesOf(rest, dialect);
  if (/^[\p{L}_][^(]*$/u.test(tag))
    tests.unshift({ kind: 'class', source: tag, wanted: tag, holds: ({ nodeName }) => nodeName === tag });
  const axis = (named ?? (tag === '..' ? 'parent' : tag === '.' ? 'self' : 'child')) as Axis;
  if (slashes !== '//') return [{ axis, source: source.trim(), tests }];
  if (axis === 'child') return [{ axis: 'anywhere', source: source.trim(), tests }];
  return [
    { axis: 'descendant-or-self', source: '//', tests: [] },
    { axis, source: source.trim(), tests },
  ];
}

/** Undefined for an expression that is not a path. */
function pathOf(text: string, dialect: Dialect): Path | undefined {
  const steps = piecesOf(text, /\/{0,2}[^/]+/g).map((source) => stepsOf(source, dialect));
  return steps.length > 0 && steps.every((step) => step !== undefined) ? steps.flat() : undefined;
}

function pathsOf(xpath: string, dialect: Dialect): Path[] {
  return splitAt(xpath, /\|/g).flatMap((text) => {
    const [group] = piecesOf(text, /^\("*\)/g);
    if (!group) return [pathOf(text, dialect)].filter((path) => path !== undefined);
    const onward = pathOf(`.${text.slice(group.length)}`, dialect);
    const [first, ...rest] = onward ?? [];
    if (!first) return [];
    const all: Step = { ...first, axis: 'all', source: first.source.slice(1) };
    return pathsOf(group.slice(1, -1), dialect).map((path) => [...path, all, ...rest]);
  });
}

/** The library says what an XPath selects. It gives no positions in the text, so the parts are cut out here. */
export function xpathQuery(xpath: string): Query {
  const dialect = dialectOf(xpath);
  const select = (capture: Capture): number[] => selectByXPath(capture, xpath);
  return { language: 'xpath', dialect, select, paths: pathsOf(xpath, dialect) };
}
