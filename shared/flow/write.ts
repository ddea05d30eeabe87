import { Document, isCollection, isMap, isScalar, type Node, Scalar, visit } from 'yaml';
import type { Flow, FlowCheck, FlowStep } from './flow';
import { STEP_OPTIONS, STEPS } from './schema';
import { isMapping } from './values';
import { parseYaml } from './yaml-text';

/** Checks that do not fit a line of this length get one each. */
const LINE_LENGTH = 100;
const LAYOUT = { lineWidth: 0, singleQuote: true, blockQuote: false, doubleQuotedAsJSON: true } as const;
const SELECTORS = ['target', 'into', 'control', 'list', 'on', 'from', 'to'];

type Fields = Record<string, unknown>;

const given = (fields: object): [string, unknown][] =>
  Object.entries(fields).filter(([, value]) => value !== undefined);

/** A field as a person would write it: a selector by its label where it has no more, and a place in percent. */
function fieldOf(name: string, value: unknown): unknown {
  if (['checks', 'expect', 'when'].includes(name)) return (value as FlowCheck[]).map(fieldsOf);
  if (Array.isArray(value)) return value.map((one: unknown) => (typeof one === 'number' ? `${+one.toFixed(2)}%` : one));
  if (name === 'value' && typeof value === 'string' && /^(0|[1-9]\d{0,8})$/.test(value)) return Number(value);
  if (!SELECTORS.includes(name) || !isMapping(value)) return value;
  return value.label && given(value).length === 1 ? value.label : value;
}

function fieldsOf(fields: object): Fields {
  return Object.fromEntries(given(fields).map(([name, value]) => [name, fieldOf(name, value)]));
}

function inFile(step: FlowStep): Fields {
  const { fields, short } = STEPS[step.type];
  const picked = (names: string[]): Fields =>
    fieldsOf(Object.fromEntries(names.map((name) => [name, (step as object as Fields)[name]])));
  const [names, own] = [Object.keys(fields), picked(Object.keys(fields))];
  const isShort = short && Object.keys(own).join() === short && typeof own[short] === 'string';
  const body = names.length === 1 ? own[names[0]!] : isShort ? own[short] : own;
  return { [step.type]: body, ...picked(Object.keys(STEP_OPTIONS)) };
}

/** A mapping with a line for each key. */
function linesOf(fields: Fields): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(key, node) {
      if (typeof node.value !== 'string' || key === 'key') return;
      if (/[\p{C}\p{Zl}\p{Zp}\ufffd]/u.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
      // The reader takes these for slips, or other readers for something else than text.
      else if (/\$\{|^[“‘„]|^(y|n|yes|no|on|off)$|^\s|\s$/i.test(node.value)) node.type = Scalar.QUOTE_SINGLE;
    },
  });
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    if (!isCollection(value)) continue;
    const isChecks = isScalar(key) && ['check', 'expect', 'when'].includes(key.value as string);
    const isLong = isChecks && JSON.stringify(value).length > LINE_LENGTH;
    for (const node of isLong ? (value.items as Node[]) : [value]) if (isCollection(node)) node.flow = true;
  }
  // The library pads lists as it does mappings, and Prettier and most people do not.
  return withTightLists(document.toString(LAYOUT)).replace(/[\ufffd\u2028\u2029\u0085]/g, escaped);
}

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function withTightLists(text: string): string {
  const edits: number[] = [];
  visit(parseYaml(text), {
    Seq(_, { flow, range, items }) {
      if (flow && range && items.length > 0) edits.push(range[0] + 1, range[1] - 2);
    },
  });
  return edits.sort((a, b) => b - a).reduce((rest, at) => rest.slice(0, at) + rest.slice(at + 1), text);
}

/** One step as an item of a list, with `indent` before its dash. `comment` goes on the lines above it. */
export function writeStep(step: FlowStep, indent = '  ', comment?: string): string {
  const above = comment?.split(/[\r\n\u2028\u2029\u0085]+/).map((line) => `${indent}# ${line}\n`) ?? [];
  const lines = linesOf(inFile(step)).split('\n').slice(0, -1);
  return [...above, ...lines.map((line, at) => `${indent}${at === 0 ? '- ' : '  '}${line}\n`)].join('');
}

/** A new flow's text. `comments` go above the steps with those indexes. To change a file, see `edit.ts`. */
export function writeFlow(flow: Flow, comments: Record<number, string | undefined> = {}): string {
  const { version, name, tags, timeout, vars, secrets, steps } = flow;
  const head = given({ version, name, tags, timeout, vars, secrets }).filter(
    ([, value]) => typeof value !== 'object' || Object.keys(value!).length > 0,
  );
  const body = steps.map((step, at) => writeStep(step, '  ', comments[at]));
  return `${linesOf(Object.fromEntries(head))}steps:\n${body.join('')}`;
}
