import { areaOf, type Bounds, unionOf } from '../geometry';
import type { Capture, RawNode } from './capture';
import { attributesOf, isObject, type JsonObject, numberOf, objectsIn, stringOf } from './json-values';
import { MAX_NODES, tooLarge } from './limits';
import { nodeWith } from './node-fields';
import { isFieldClass, type NodeFields, roundedBounds, TreeBuilder } from './tree-builder';
import { KEYBOARD_PACKAGE, SYSTEM_UI } from './windows';

/** How many of the latest lists and described groups an element is tried in. */
const MAX_CONTAINERS = 30;

interface Element {
  fields: NodeFields;
  children: Element[];
}

/** A list of AndroidWorld's `UIElement`s. Object detectors write `bbox_pixels` and `class_name` too. */
export function isAndroidWorld(value: unknown): boolean {
  return objectsIn(value).some(
    (element) =>
      isObject(element.bbox_pixels) &&
      'x_min' in element.bbox_pixels &&
      ['package_name', 'content_description', 'is_clickable'].some((name) => name in element),
  );
}

function fieldsOf(element: JsonObject): NodeFields {
  const box = isObject(element.bbox_pixels) ? element.bbox_pixels : {};
  const is = (name: string): boolean => element[`is_${name}`] === true;
  const className = stringOf(element.class_name);
  return nodeWith({
    bounds: roundedBounds([box.x_min, box.y_min, box.x_max, box.y_max].map(numberOf)),
    className,
    packageName: stringOf(element.package_name),
    resourceId: stringOf(element.resource_name) || stringOf(element.resource_id),
    text: stringOf(element.text),
    description: stringOf(element.content_description),
    hint: stringOf(element.hint_text),
    checkable: is('checkable'),
    checked: is('checked'),
    clickable: is('clickable'),
    longClickable: is('long_clickable'),
    editable: is('editable') || isFieldClass(className),
    enabled: element.is_enabled !== false,
    focusable: is('focusable'),
    focused: is('focused'),
    scrollable: is('scrollable'),
    selected: is('selected'),
    visible: element.is_visible !== false,
    attributes: attributesOf(element),
  });
}

const holds = (outer: Bounds, inner: Bounds): boolean =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

/** The list has a window's leaves, and of its other nodes only those that scroll or have a description. */
function nested(nodes: NodeFields[]): Element[] {
  const top: Element[] = [];
  const containers: Element[] = [];
  for (const fields of nodes) {
    const element = { fields, children: [] };
    const container = containers.slice(-MAX_CONTAINERS).findLast((other) => holds(other.fields.bounds, fields.bounds));
    (container?.children ?? top).push(element);
    if (fields.scrollable || fields.description) containers.push(element);
  }
  return top;
}

const extentOf = (nodes: NodeFields[]): Bounds =>
  unionOf(nodes.filter(({ visible, bounds }) => visible && areaOf(bounds) > 0).map(({ bounds }) => bounds)) ?? [
    0, 0, 0, 0,
  ];

/** The list has no windows, so one root is made for each package, and for each of the system's two bars. */
export function readAndroidWorld(list: unknown): Capture {
  const elements = objectsIn(list);
  if (elements.length > MAX_NODES) throw tooLarge('nodes');
  const nodes = elements.map(fieldsOf);
  const [, , width, height] = extentOf(nodes);
  const hasApp = nodes.some(({ packageName }) => packageName !== SYSTEM_UI);
  const windows = new Map<string, NodeFields[]>();
  for (const node of nodes) {
    const key = `${node.packageName} ${hasApp && node.packageName === SYSTEM_UI && node.bounds[1] > height / 2}`;
    if (!windows.get(key)?.push(node)) windows.set(key, [node]);
  }

  const builder = new TreeBuilder();
  const add = ({ fields, children }: Element, parent: RawNode | undefined): void => {
    const node = builder.add(fields, parent);
    for (const child of children) add(child, node);
  };
  for (const members of windows.values()) {
    const packageName = members[0]?.packageName ?? '';
    const [, top, , bottom] = extentOf(members);
    const isStrip = windows.size > 1 && (packageName === SYSTEM_UI || KEYBOARD_PACKAGE.test(packageName));
    const bounds: Bounds = isStrip ? [0, top, width, bottom] : [0, 0, width, height];
    add(
      { fields: nodeWith({ className: 'android.widget.FrameLayout', packageName, bounds }), children: nested(members) },
      undefined,
    );
  }
  return builder.finish('androidworld');
}
