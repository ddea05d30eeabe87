import { DOMParser, type Element } from '@xmldom/xmldom';
import fontoxpath from 'fontoxpath';
import { shortString, type AxNode, type AxWindow } from '../accessibility/node';
import { attributesText, XML_DECLARATION, type Attributes } from '../accessibility/xml';

export const DEFAULT_SETTINGS = {
  waitForIdleTimeout: 10_000,
  waitForSelectorTimeout: 10_000,
  enableMultiWindows: false,
  includeA11yActionsInPageSource: false,
  includeExtrasInPageSource: false,
  snapshotMaxDepth: 70,
  shutdownOnPowerDisconnect: true,
};

export type DriverSettings = typeof DEFAULT_SETTINGS;

/** An element of the page source. */
export interface SourceElement {
  tag: string;
  attributes: Attributes;
  children: SourceElement[];
  node?: AxNode;
}

const INPUT_TYPE = { text: 0x4001, multiline: 0x24001, password: 0x81 };

export function windowElement(window: AxWindow, index: number, settings: DriverSettings): SourceElement {
  const elementOf = (node: AxNode, depth: number): SourceElement => {
    const listed = node.children.filter((child) => child.visible);
    return {
      tag: node.className.replace(/[$@#&]/g, '.') || 'android.view.View',
      attributes: attributesOf(node, window.id, settings),
      children: depth < settings.snapshotMaxDepth ? listed.map((child) => elementOf(child, depth + 1)) : [],
      node,
    };
  };
  return elementOf({ ...window.root(), index }, 1);
}

/** It has no bounds, and names a package that has nothing to do with it. */
export function toastElement(text: string, index: number): SourceElement {
  const tag = 'android.widget.Toast';
  return {
    tag,
    attributes: { index, package: 'com.android.settings', class: tag, text, displayed: true },
    children: [],
  };
}

export function sourceXml(root: SourceElement): string {
  const write = ({ tag, attributes, children }: SourceElement, indent: string): string => {
    const start = `\r\n${indent}<${tag}${attributesText(attributes, '?')}`;
    if (children.length === 0) return `${start} />`;
    return `${start}>${children.map((child) => write(child, `${indent}  `)).join('')}\r\n${indent}</${tag}>`;
  };
  return XML_DECLARATION + write(root, '');
}

export function elementsUnder(element: SourceElement): SourceElement[] {
  return element.children.flatMap((child) => [child, ...elementsUnder(child)]);
}

/** The elements that an XPath selects. Throws if it is not valid. */
export function selectByXpath(root: SourceElement, xpath: string): SourceElement[] {
  const document = new DOMParser().parseFromString(sourceXml(root), 'text/xml');
  const found = new Set(fontoxpath.evaluateXPathToNodes<Element>(xpath, document));
  const parsed = document.getElementsByTagName('*');
  return [root, ...elementsUnder(root)].filter((_, at) => found.has(parsed[at]!));
}

/** In the server's order. What a node does not have is left out. */
function attributesOf(node: AxNode, windowId: number, settings: DriverSettings): Attributes {
  const { editing, range } = node;
  const extras = Object.entries(node.extras ?? {}).map((entry) => entry.join('='));
  return {
    index: node.index,
    package: node.packageName,
    class: node.className,
    text: range ? range.value.toFixed(1) : (node.text ?? ''),
    'content-desc': node.description,
    'resource-id': node.resourceId,
    checkable: node.checkable,
    checked: node.checked,
    clickable: node.clickable,
    enabled: node.enabled,
    focusable: node.focusable,
    focused: node.focused,
    'long-clickable': node.longClickable,
    password: node.password,
    scrollable: node.scrollable,
    'selection-start': editing?.selection?.[0],
    'selection-end': editing?.selection?.[1],
    selected: node.selected,
    bounds: shortString(node.bounds),
    displayed: node.visible,
    hint: node.hint,
    extras: (settings.includeExtrasInPageSource && extras.join(';')) || undefined,
    'a11y-important': node.important,
    'screen-reader-focusable': false,
    'input-type': editing && INPUT_TYPE[node.password ? 'password' : editing.multiline ? 'multiline' : 'text'],
    'drawing-order': node.extras || !node.key.includes('/') ? 0 : node.index + 1,
    'showing-hint': editing?.showingHint ?? false,
    'text-entry-key': false,
    dismissable: false,
    'a11y-focused': false,
    heading: node.heading ?? false,
    'live-region': 0,
    'context-clickable': false,
    'content-invalid': false,
    actions: settings.includeA11yActionsInPageSource ? actionsOf(node) : undefined,
    'window-id': windowId,
    'is-collection': /(RecyclerView|ListView|GridView)$/.test(node.className) || undefined,
  };
}

function actionsOf(node: AxNode): string {
  const actions = {
    FOCUS: node.focusable && !node.focused,
    CLEAR_FOCUS: node.focused,
    SELECT: true,
    CLEAR_SELECTION: true,
    CLICK: node.clickable && node.enabled,
    LONG_CLICK: node.longClickable && node.enabled,
    ACCESSIBILITY_FOCUS: true,
    SHOW_ON_SCREEN: true,
    SCROLL_FORWARD: node.scrolls?.forward ?? node.range,
    SCROLL_DOWN: node.scrolls?.forward,
    SCROLL_BACKWARD: node.scrolls?.backward ?? node.range,
    SCROLL_UP: node.scrolls?.backward,
    SET_TEXT: node.editing,
    SET_PROGRESS: node.range,
  };
  return Object.entries(actions)
    .flatMap(([name, offered]) => (offered ? `ACTION_${name}` : []))
    .join();
}
