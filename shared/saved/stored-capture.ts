import { type Capture, CAPTURE_FORMATS, type CaptureFacts, type CaptureWindow, type RawNode } from '../capture/capture';
import { isObject, type JsonObject } from '../capture/json-values';
import { TreeBuilder, type NodeFields } from '../capture/tree-builder';
import { TapscopeError } from '../errors';
import type { Bounds, Size } from '../geometry';

export function damaged(cause: string): TapscopeError {
  return new TapscopeError('damaged', `The saved capture is damaged: ${cause}. Save or copy it again.`);
}

// The shape is checked without zod, which takes longer to load than a file takes to open.
type Guard<T> = (value: unknown) => value is T;
type Shape<T> = { [Key in keyof T]-?: Guard<T[Key]> };

const isString = (value: unknown): value is string => typeof value === 'string';
const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';
const isInteger = (value: unknown): value is number => Number.isSafeInteger(value);
const isPositive = (value: unknown): value is number => Number.isFinite(value) && (value as number) > 0;
const listOf =
  <T>(guard: Guard<T>): Guard<T[]> =>
  (value): value is T[] =>
    Array.isArray(value) && value.every(guard);
const oneOf =
  <T>(...values: T[]): Guard<T> =>
  (value): value is T =>
    values.includes(value as T);
const optional =
  <T>(guard: Guard<T>): Guard<T | undefined> =>
  (value): value is T | undefined =>
    value === undefined || guard(value);
const isBounds = (value: unknown): value is Bounds => listOf(isInteger)(value) && value.length === 4;

const NODE: Shape<NodeFields & Pick<RawNode, 'parent'>> = {
  parent: isInteger,
  bounds: isBounds,
  className: isString,
  packageName: isString,
  resourceId: isString,
  text: isString,
  description: isString,
  hint: isString,
  checkable: isBoolean,
  checked: isBoolean,
  clickable: isBoolean,
  longClickable: isBoolean,
  editable: isBoolean,
  enabled: isBoolean,
  focusable: isBoolean,
  focused: isBoolean,
  password: isBoolean,
  scrollable: isBoolean,
  selected: isBoolean,
  visible: isBoolean,
  attributes: (value): value is Record<string, string> => isObject(value) && Object.values(value).every(isString),
};

const WINDOW: Shape<CaptureWindow> = {
  root: isInteger,
  kind: oneOf('app', 'keyboard', 'system'),
  layer: optional(isInteger),
};

const FACTS: Shape<CaptureFacts> = {
  packageName: optional(isString),
  activity: optional(isString),
  keyboardShown: optional(isBoolean),
  keyboardBounds: optional(isBounds),
  locale: optional(isString),
  rightToLeft: optional(isBoolean),
  isSecure: optional(isBoolean),
  densityDpi: optional(isPositive),
};

const SIZE: Shape<Size> = { width: isPositive, height: isPositive };

const CAPTURE = {
  format: oneOf(...CAPTURE_FORMATS),
  rotation: oneOf<Capture['rotation']>(0, 1, 2, 3),
  size: isObject,
  facts: isObject,
  toasts: listOf(isString),
  windows: listOf(isObject),
  nodes: listOf(isObject),
};

/** The fields that a shape names, checked, and no others. */
function read<T>(value: unknown, shape: Shape<T>, what: string): T {
  if (!isObject(value)) throw damaged(`${what} is missing`);
  const fields: JsonObject = {};
  for (const [key, guard] of Object.entries<Guard<unknown>>(shape)) {
    if (!guard(value[key])) throw damaged(`"${key}" of ${what} is ${key in value ? 'not valid' : 'missing'}`);
    if (value[key] !== undefined) fields[key] = value[key];
  }
  return fields as T;
}

/** Leaves out what follows from the order of the nodes. */
export function toStored({ format, rotation, size, facts, toasts, windows, nodes }: Capture): JsonObject {
  const stored = nodes.map((node) => read(node, NODE, `node ${node.index}`));
  return { format, rotation, size, facts, toasts, windows, nodes: stored };
}

export function fromStored(value: unknown): Capture {
  const stored = read<{ [Key in keyof typeof CAPTURE]: (typeof CAPTURE)[Key] extends Guard<infer T> ? T : never }>(
    value,
    CAPTURE,
    'the capture',
  );
  const builder = new TreeBuilder();
  const open: RawNode[] = [];
  stored.nodes.forEach((node, index) => {
    const { parent, ...fields } = read(node, NODE, `node ${index}`);
    while (open.length > 0 && open.at(-1)?.index !== parent) open.pop();
    if (open.length === 0 && parent !== -1) throw damaged(`node ${index} does not follow its parent`);
    open.push(builder.add(fields, open.at(-1)));
  });
  const { format, rotation, toasts } = stored;
  const capture = builder.finish(format, { rotation, toasts, facts: read(stored.facts, FACTS, 'the facts') });
  const windows = stored.windows.map((window, at) => read(window, WINDOW, `window ${at}`));
  const rootsOf = (list: CaptureWindow[]): string => list.map(({ root }) => root).join();
  if (rootsOf(windows) !== rootsOf(capture.windows)) throw damaged('its windows do not fit its nodes');
  return { ...capture, windows, size: read(stored.size, SIZE, 'the size') };
}
