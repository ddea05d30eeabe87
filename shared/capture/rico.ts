import type { Capture, CaptureFacts, RawNode } from './capture';
import { attributesOf, isObject, type JsonObject, numberOf, objectsIn, stringOf } from './json-values';
import { nodeWith } from './node-fields';
import { type NodeFields, roundedBounds, TreeBuilder } from './tree-builder';

/** Every screen of the data set was taken on one model of phone. Its screenshots are scaled down from this. */
const DISPLAY = { width: 1440, height: 2560 };
const FRAMEWORK_CLASS = /^android\.(widget|webkit|view)\.|\.(RecyclerView|ViewPager)$/;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** A screen's file has its views under `activity.root`. A file of semantic annotations is the root itself. */
function rootOf(screen: JsonObject): JsonObject | undefined {
  if (isObject(screen.activity) && isObject(screen.activity.root)) return screen.activity.root;
  return Array.isArray(screen.ancestors) ? screen : undefined;
}

export function isRico(object: JsonObject): boolean {
  return Array.isArray(rootOf(object)?.bounds);
}

function fieldsOf(view: JsonObject, parent: RawNode | undefined, packageName: string): NodeFields {
  // An app's own class says little, so it is known by the one that it extends, as it is to accessibility services.
  const classes = [view.class, ...listOf(view.ancestors)].map(stringOf);
  return nodeWith({
    bounds: roundedBounds(listOf(view.bounds).slice(0, 4).map(numberOf)),
    className: classes.find((name) => FRAMEWORK_CLASS.test(name)) ?? stringOf(view.class),
    packageName,
    resourceId: stringOf(view['resource-id']),
    text: stringOf(view.text),
    description: stringOf(listOf(view['content-desc'])[0]),
    hint: stringOf(view['text-hint']),
    clickable: view.clickable === true,
    longClickable: view['long-clickable'] === true,
    enabled: view.enabled !== false,
    focusable: view.focusable === true,
    focused: view.focused === true,
    scrollable: view['scrollable-vertical'] === true || view['scrollable-horizontal'] === true,
    selected: view.selected === true,
    visible:
      view['visible-to-user'] !== false &&
      !/gone|invisible/i.test(stringOf(view.visibility)) &&
      parent?.visible !== false,
    attributes: attributesOf(view),
  });
}

export function readRico(screen: JsonObject): Capture {
  const [packageName = '', activity] = stringOf(screen.activity_name).split('/', 2);
  const facts: CaptureFacts = packageName && activity ? { packageName, activity } : {};
  if (typeof screen.is_keyboard_deployed === 'boolean') facts.keyboardShown = screen.is_keyboard_deployed;
  const builder = new TreeBuilder();
  const visit = (view: JsonObject, parent: RawNode | undefined): void => {
    const node = builder.add(fieldsOf(view, parent, packageName), parent);
    for (const child of objectsIn(view.children)) visit(child, node);
  };
  const root = rootOf(screen) ?? {};
  visit(root, undefined);
  const [left, , right] = listOf(root.bounds).map(numberOf);
  // A window is as wide as the display, or in its middle. One that is neither is turned, or from another phone.
  return builder.finish('rico', { facts, size: (left ?? 0) + (right ?? 0) === DISPLAY.width ? DISPLAY : undefined });
}
