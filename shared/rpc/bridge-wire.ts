import { memoizeOne } from 'memoize-one';

/** A capture lies no deeper in a message than `value.before`. */
const DEPTH = 2;

/** The same message, with `convert` applied to the nodes of each capture in it. */
function withNodes(value: unknown, convert: (nodes: unknown) => unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  if ('nodes' in value && 'windows' in value) return { ...value, nodes: convert(value.nodes) };
  if (depth === DEPTH) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withNodes(part, convert, depth + 1)]));
}

const write = memoizeOne((nodes: unknown) => JSON.stringify(nodes));
const read = memoizeOne((json: unknown): unknown => JSON.parse(json as string));

/** Electron's context bridge copies a tree property by property, far more slowly than its JSON is written and read. */
export function packForPage(message: unknown): unknown {
  return withNodes(message, write);
}

export function unpackInPage(message: unknown): unknown {
  return withNodes(message, read);
}
