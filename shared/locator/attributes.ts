import { type Capture, type RawNode, XML_FORMATS } from '../capture/capture';

const translated = new WeakMap<RawNode, Record<string, string>>();

function translate(node: RawNode): Record<string, string> {
  const [left, top, right, bottom] = node.bounds;
  return {
    class: node.className,
    package: node.packageName,
    'resource-id': node.resourceId,
    text: node.text,
    'content-desc': node.description,
    hint: node.hint,
    checkable: String(node.checkable),
    checked: String(node.checked),
    clickable: String(node.clickable),
    'long-clickable': String(node.longClickable),
    enabled: String(node.enabled),
    focusable: String(node.focusable),
    focused: String(node.focused),
    password: String(node.password),
    scrollable: String(node.scrollable),
    selected: String(node.selected),
    displayed: String(node.visible),
    bounds: `[${left},${top}][${right},${bottom}]`,
  };
}

/** What a locator can ask about: an XML file's own attributes, or another node's under the names that Appium uses. */
export function attributesOf(capture: Capture, node: RawNode): Record<string, string> {
  if (XML_FORMATS.some((format) => format === capture.format)) return node.attributes;
  const attributes = translated.get(node) ?? translate(node);
  translated.set(node, attributes);
  return attributes;
}

/** Appium puts the app's package before any other id, so it never finds a web or Compose id by `id`. */
export function isQualifiedId(id: string): boolean {
  return /^[a-zA-Z_][\w.]*:[^/]+\/\S+$/.test(id);
}
