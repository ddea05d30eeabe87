import { parse } from 'yaml';
import { shortId } from '../../capture/short-names';
import { messageOf } from '../../errors';
import { yamlString } from '../escape';
import { javaPattern, wordsOfPattern } from '../java-pattern';
import { malformed } from '../malformed';
import { FIRST, nameTest, onNode, relatedTest, search, stateTest, type Wording, wording } from '../query/build';
import type { Axis, Path, Query, Test } from '../query/query';
import { isSeenByMaestro } from '../tools/maestro-selector';
import type { XmlNode } from '../xpath/document';
import { pointQuery } from './bare';

const COMMANDS =
  'tapOn|doubleTapOn|longPressOn|assertVisible|assertNotVisible|copyTextFrom|scrollUntilVisible|extendedWaitUntil';
const COMMAND = new RegExp(String.raw`^(-\s*)?\{?\s*"?(${COMMANDS})"?\s*:`);
/** The start of a whole flow, or of several of its commands. */
const FLOW = /^(appId:|---|-\s)/;
const LISTED_COMMAND = new RegExp(String.raw`^ *-\s*(${COMMANDS})\s*:`, 'gm');
/** The lines under a command, copied without it. Plain text may begin with "id:" too, so the value must be quoted. */
const BARE_SELECTOR = /^(id|text):\s+["']/;
const PRINTED = /\b(Text|Id) matching regex: /;
const PRINTED_KEY =
  /(?:^|, )(?=(?:Text|Id) matching regex: |(?:Index|Below|Above|(?:Left|Right|Child) of|Contains \w+): |(?:Enabled|Disabled|(?:Not )?(?:selected|checked|focused))(?:,|$))/i;
/** From the node to the other one: what is `below` a label has that label above it. */
const RELATIONS: Record<string, Axis> = {
  below: 'above',
  above: 'below',
  leftOf: 'right',
  rightOf: 'left',
  containsChild: 'child',
  containsDescendants: 'descendant',
};
const STATES = ['enabled', 'checked', 'focused', 'selected'] as const;
const UNCHECKED = ['width', 'height', 'traits', 'css'];

type Selector = Record<string, unknown>;

function selectorOf(given: unknown): Selector {
  if (typeof given === 'string') return { text: given };
  if (given && typeof given === 'object') return given as Selector;
  throw malformed('This Maestro command names no element. Paste the lines under it too.');
}

/** Maestro ignores case, and takes a text as it stands too, even if it is no pattern. */
function patternOf(value: unknown, spellings: (value: string) => string[]): Wording {
  const pattern = String(value);
  if (/(?<!\\)\$\{/.test(pattern)) throw malformed(`${pattern} is built from a variable. Put its value in its place.`);
  const isLike = javaPattern(pattern, true) ?? wording(pattern, 'equals', { ignoreCase: true }).fits;
  const fits = (text: string): boolean => text !== '' && spellings(text).some((one) => one === pattern || isLike(one));
  return { ...wordsOfPattern(pattern), fits };
}

/** Of a node and a descendant that both match, Maestro keeps the descendant. */
function deepest(elements: XmlNode[]): XmlNode[] {
  const holders = new Set<XmlNode>();
  for (const element of elements)
    for (let above = element.parent; above && !holders.has(above); above = above.parent) holders.add(above);
  return elements.filter((element) => !holders.has(element));
}

function testsOf(selector: Selector, unchecked: string[]): Test[] {
  const { id, text } = selector;
  const sourceOf = (key: string, value = selector[key]): string =>
    `${key}: ${typeof value === 'string' ? yamlString(value) : JSON.stringify(value)}`;
  const ids = (value: string): string[] => [value, shortId(value)];
  const lines = (value: string): string[] => [value, value.replaceAll('\n', ' ')];
  const own = [
    ...(id === undefined ? [] : [nameTest(sourceOf('id'), ['resource-id'], patternOf(id, ids))]),
    ...(text === undefined
      ? []
      : [nameTest(sourceOf('text'), ['text', 'content-desc', 'hint'], patternOf(text, lines))]),
    ...STATES.filter((key) => key in selector).map((key) =>
      stateTest(`${key}: ${String(selector[key])}`, key, String(selector[key]) === 'true'),
    ),
  ];
  const related = Object.entries(RELATIONS).flatMap(([key, axis]) =>
    [selector[key] ?? []]
      .flat()
      .map((other: unknown) => relatedTest(sourceOf(key, other), axis, testsOf(selectorOf(other), unchecked))),
  );
  unchecked.push(...UNCHECKED.filter((key) => key in selector).map((key) => sourceOf(key)));
  if (own.length + related.length === 0) throw malformed('This Maestro selector needs a text or an id.');
  const seen: Test = { kind: 'shown', source: own[0]?.source ?? '', holds: onNode(isSeenByMaestro) };
  const narrow: Test[] = own.length > 0 ? [{ kind: 'narrow', source: '', pick: deepest }] : [];
  return [...own, seen, ...narrow, ...related];
}

function pathOf(selector: Selector, unchecked: string[]): Path {
  const { childOf, index } = selector;
  const tests = testsOf(selector, unchecked);
  if (index !== undefined) {
    const at = Math.trunc(Number(index));
    if (Number.isNaN(at)) throw malformed("Maestro's index takes a number.");
    tests.push({
      kind: 'index',
      source: `index: ${at}`,
      at,
      order: (a, b, { nodes }) => {
        const [one, other] = [nodes[a.raw!]!.bounds, nodes[b.raw!]!.bounds];
        return one[1] - other[1] || one[0] - other[0];
      },
    });
  }
  if (childOf === undefined) return [search(tests[0]?.source ?? '', tests)];
  const within = { ...search('childOf', tests), axis: 'descendant-or-self' as const };
  return [...pathOf(selectorOf(childOf), unchecked), FIRST, within];
}

function queryOf(selector: Selector): Query {
  const [, x, xShare, y, yShare] = /^(\d+)(%?)\s*,\s*(\d+)(%?)$/.exec(String(selector.point)) ?? [];
  if (x && !('id' in selector || 'text' in selector)) {
    return pointQuery(({ size }) => [
      Number(x) * (xShare ? size.width / 100 : 1),
      Number(y) * (yShare ? size.height / 100 : 1),
    ]);
  }
  const unchecked: string[] = [];
  return { language: 'maestro', paths: [pathOf(selector, unchecked)], unchecked };
}

/** "Element not found: Text matching regex: Pay, Index: 1" */
function readPrinted(line: string): Query {
  const selector: Selector = {};
  const unchecked: string[] = [];
  for (const part of line.split(PRINTED_KEY)) {
    const [, key, value] = /^(Text|Id|Index)(?: matching regex)?: (.*)$/.exec(part) ?? [];
    const [, not, state] = /^(Not |Dis)?(?:En)?(abled|selected|checked|focused)$/i.exec(part) ?? [];
    if (key) selector[key.toLowerCase()] = value;
    else if (state) selector[state === 'abled' ? 'enabled' : state.toLowerCase()] = !not;
    else if (part) unchecked.push(part);
  }
  return { ...queryOf(selector), unchecked };
}

function parseYaml(text: string): unknown {
  try {
    // Every value is a string, so that `tapOn: 1.50` keeps its zero.
    return parse(text, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    throw malformed(`This YAML cannot be read: ${messageOf(error).split(/:?\n/)[0]}.`);
  }
}

/** One command of a Maestro flow, or its selector as Maestro prints it. */
export function readMaestro(text: string): Query | undefined {
  if (PRINTED.test(text)) return readPrinted(text.slice(text.search(PRINTED)).split('\n')[0]!.trim());
  if (BARE_SELECTOR.test(text)) {
    const indent = /\n( *)\S/.exec(text)?.[1] ?? '';
    return queryOf(selectorOf(parseYaml(indent + text)));
  }
  const [listed, another] = FLOW.test(text) ? text.matchAll(LISTED_COMMAND) : [];
  if (listed && (another || listed.index > 0))
    throw malformed('This is several lines of a Maestro flow. Paste only the command that fails.');
  if (!COMMAND.test(text)) return undefined;
  const [command] = [parseYaml(text)].flat();
  const [name = '', given] = Object.entries(selectorOf(command))[0] ?? [];
  const body = selectorOf(given || undefined);
  const key = ['element', 'visible', 'notVisible'].find((one) => one in body);
  return { ...queryOf(key ? selectorOf(body[key]) : body), command: [name, key] };
}
