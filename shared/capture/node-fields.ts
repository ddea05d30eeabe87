import { isFieldClass, parseBounds, type NodeFields } from './tree-builder';

export type Attributes = Record<string, string>;

/** Reads uiautomator's names for attributes, which Appium and Maestro mostly share. */
export function fieldsOf(attributes: Attributes, className: string): NodeFields {
  return {
    bounds: parseBounds(attributes.bounds ?? ''),
    className,
    packageName: attributes.package ?? '',
    resourceId: attributes['resource-id'] ?? '',
    text: attributes.text ?? '',
    description: attributes['content-desc'] ?? '',
    hint: attributes.hint ?? '',
    checkable: attributes.checkable === 'true',
    checked: attributes.checked === 'true',
    clickable: attributes.clickable === 'true',
    longClickable: attributes['long-clickable'] === 'true',
    editable: isFieldClass(className) || attributes.editable === 'true' || takesText(attributes),
    enabled: attributes.enabled !== 'false',
    focusable: attributes.focusable === 'true',
    focused: attributes.focused === 'true',
    password: attributes.password === 'true',
    scrollable: attributes.scrollable === 'true',
    selected: attributes.selected === 'true',
    visible: attributes.displayed !== 'false' && attributes['visible-to-user'] !== 'false',
    attributes,
  };
}

/** A node with what a format knows of it. Otherwise it is shown and enabled, and has no words and no other flag. */
export function nodeWith(known: Partial<NodeFields> & Pick<NodeFields, 'className'>): NodeFields {
  return Object.assign(fieldsOf({}, known.className), known);
}

function takesText(attributes: Attributes): boolean {
  return attributes.actions?.includes('ACTION_SET_TEXT') ?? false;
}
