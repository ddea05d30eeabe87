import { dsvFormat } from 'd3-dsv';
import type { Capture, RawNode } from './capture';
import { attributesOf, isObject, type JsonObject, objectsIn } from './json-values';
import { MAX_LINES, tooLarge } from './limits';
import { plainLog } from './log-text';
import { maestroFieldsOf } from './maestro';
import type { Attributes } from './node-fields';
import { cutOff } from './refusals';
import { TreeBuilder } from './tree-builder';

/** The first line of `maestro hierarchy --compact`, and of the same table from Maestro's MCP server. */
export const COMPACT_HEADER = /^(?=.{0,80}element_num)(?=.{0,80}depth)"?\w{1,20}"? ?([,;\t|])/im;

const COLUMNS = ['element_num', 'depth', 'attributes', 'bounds', 'parent_num'];

/** Attributes are joined by `; `, which a text may hold too, so only a known name begins the next. */
const NEXT_ATTRIBUTE =
  /; (?=(?:text|accessibilityText|hintText|ignoreBoundsFiltering|resource-id|clickable|bounds|enabled|focused|checked|scrollable|selected|class|important-for-accessibility|error|title|value)=)/;

function attributesIn(cell: string): Attributes {
  const pairs = cell.split(NEXT_ATTRIBUTE, 100).filter((pair) => pair.includes('='));
  return Object.fromEntries(
    pairs.map((pair) => [pair.slice(0, pair.indexOf('=')).trim(), pair.slice(pair.indexOf('=') + 1)]),
  );
}

export function readMaestroTable(text: string): Capture {
  const table = plainLog(text);
  const start = COMPACT_HEADER.exec(table);
  if (table.split(/[\n,;\t|]/, MAX_LINES + 1).length > MAX_LINES) throw tooLarge('lines');
  const [header = [], ...rows] = dsvFormat(start?.[1] ?? ',').parseRows(table.slice(start?.index));
  const columns = header.map((name) => name.trim().toLowerCase());
  const builder = new TreeBuilder();
  const open: { depth: number; node: RawNode }[] = [];
  for (const row of rows) {
    const [number = '', level, cell, bounds = '', parent = ''] = COLUMNS.map((name) =>
      row[columns.indexOf(name)]?.trim(),
    );
    // A shell prompt or a Markdown fence may follow the table.
    if (!/^\d/.test(number) && !/^\s*\d/.test(row[0] ?? '')) continue;
    const depth = Number(level);
    const isWhole = Number.isInteger(depth) && (depth === 0 || /^\d/.test(parent));
    if (!isWhole || cell === undefined || !/^$|^[\w-]+=/.test(cell))
      throw cutOff(
        `the row of element ${Number.parseInt(number, 10) || 0} in Maestro's table is not as Maestro writes it`,
      );
    // What is false is left out, so a node is enabled only where it says so.
    const attributes: Attributes = { enabled: 'false', bounds, ...attributesIn(cell) };
    while ((open.at(-1)?.depth ?? -Infinity) >= depth) open.pop();
    if (attributes.bounds) open.push({ depth, node: builder.add(maestroFieldsOf(attributes), open.at(-1)?.node) });
  }
  return builder.finish('maestro');
}

/** The compact JSON of Maestro's MCP server. */
export function isMaestroCompact(object: JsonObject): boolean {
  return isObject(object.ui_schema) && Array.isArray(object.elements);
}

const LONG_NAMES = new Map(
  Object.entries({
    b: 'bounds',
    txt: 'text',
    rid: 'resource-id',
    a11y: 'accessibilityText',
    hint: 'hintText',
    cls: 'class',
    scroll: 'scrollable',
  }),
);

export function readMaestroCompact(object: JsonObject): Capture {
  const builder = new TreeBuilder();
  const visit = (elements: unknown, parent: RawNode | undefined): void => {
    for (const element of objectsIn(elements)) {
      const named = Object.entries(attributesOf(element)).map(([name, value]) => [LONG_NAMES.get(name) ?? name, value]);
      visit(element.c, builder.add(maestroFieldsOf(Object.fromEntries(named) as Attributes), parent));
    }
  };
  // The element around the windows has no bounds.
  const [only, ...others] = objectsIn(object.elements);
  visit(only && !only.b && others.length === 0 ? only.c : object.elements, undefined);
  return builder.finish('maestro');
}
