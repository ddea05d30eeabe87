import { dsvFormat } from 'd3-dsv';
import type { Capture, RawNode } from './capture';
import { withPlainLineEnds } from './decode';
import { attributesOf, isObject, type JsonObject, objectsIn } from './json-values';
import { MAX_LINES, tooLarge } from './limits';
import { maestroFieldsOf } from './maestro';
import type { Attributes } from './node-fields';
import { cutOff } from './refusals';
import { TreeBuilder } from './tree-builder';

/** The first line of `maestro hierarchy --compact`, and of the same table from Maestro's MCP server. */
export const COMPACT_HEADER = /^"?element_num"? ?([,;\t|]) ?"?depth\b/im;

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
  const table = withPlainLineEnds(text);
  const start = COMPACT_HEADER.exec(table);
  if (table.split(/[\n,;\t|]/, MAX_LINES + 1).length > MAX_LINES) throw tooLarge('lines');
  const [header = [], ...rows] = dsvFormat(start?.[1] ?? ',').parseRows(table.slice(start?.index));
  const columns = header.map((name) => name.trim().toLowerCase());
  const [attributesAt, boundsAt, parentAt] = ['attributes', 'bounds', 'parent_num'].map((name) =>
    columns.indexOf(name),
  );
  const builder = new TreeBuilder();
  const open: { depth: number; node: RawNode }[] = [];
  for (const row of rows) {
    // A shell prompt or a Markdown fence may follow the table.
    if (!/^\s*\d/.test(row[0] ?? '')) continue;
    const depth = Number(row[1]);
    const [cell, parent] = [row[attributesAt ?? -1], row[parentAt ?? -1]];
    const isWhole = Number.isInteger(depth) && cell !== undefined && (depth === 0 || /^\s*\d/.test(parent ?? ''));
    if (!isWhole) throw cutOff(`row ${Number.parseInt(row[0] ?? '', 10)} of Maestro's table is not whole`);
    // What is false is left out, so a node is enabled only where it says so.
    const attributes: Attributes = { enabled: 'false', bounds: row[boundsAt ?? -1] ?? '', ...attributesIn(cell) };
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
