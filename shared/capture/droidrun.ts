import type { Capture, CaptureFacts, RawNode } from './capture';
import { attributesOf, isObject, objectsIn, stringOf, type JsonObject } from './json-values';
import { isFieldClass, isScrollingClass, parseBounds, TreeBuilder, type NodeFields } from './tree-builder';

export function isDroidrun(object: JsonObject): boolean {
  return Array.isArray(object.a11y_tree);
}

/**
 * droidrun keeps no flags, and offers every node for tapping. The nearest honest reading is that the items of a list
 * and anything named like a button take taps, and that nothing is known to be on or off.
 */
function fieldsOf(element: JsonObject, parent: RawNode | undefined, packageName: string): NodeFields {
  const className = stringOf(element.className);
  const resourceId = stringOf(element.resourceId);
  const text = stringOf(element.text);
  // A node with no text is given its id or class in its place.
  const ownText = text === className || text === resourceId.split('/').at(-1) ? '' : text;
  const scrollable = isScrollingClass(className);
  const isItem = parent?.scrollable === true && (ownText !== '' || !parent.className.endsWith('ScrollView'));
  return {
    bounds: parseBounds(stringOf(element.bounds)),
    className,
    packageName,
    resourceId,
    text: ownText,
    description: '',
    hint: '',
    checkable: false,
    checked: false,
    clickable: !scrollable && (isItem || /Button|Switch|CheckBox/.test(className)),
    longClickable: false,
    editable: isFieldClass(className),
    enabled: true,
    focusable: false,
    focused: false,
    password: false,
    scrollable,
    selected: false,
    visible: true,
    attributes: attributesOf(element),
  };
}

export function readDroidrun(state: JsonObject): Capture {
  const phone = isObject(state.phone_state) ? state.phone_state : {};
  const packageName = stringOf(phone.packageName);
  const facts: CaptureFacts = {};
  if (packageName) facts.packageName = packageName;
  if (typeof phone.keyboardVisible === 'boolean') facts.keyboardShown = phone.keyboardVisible;

  const builder = new TreeBuilder();
  const visit = (elements: unknown, parent: RawNode | undefined): void => {
    for (const element of objectsIn(elements)) {
      visit(element.children, builder.add(fieldsOf(element, parent, packageName), parent));
    }
  };
  visit(state.a11y_tree, undefined);
  return builder.finish('droidrun', { facts });
}
