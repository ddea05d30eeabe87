import type { Capture, RawNode } from './capture';
import { attributesOf, isObject, objectsIn, type JsonObject } from './json-values';
import { MAX_DEPTH, tooLarge } from './limits';
import { fieldsOf } from './node-fields';
import { TreeBuilder, type NodeFields } from './tree-builder';

/** The tree that `maestro hierarchy` prints. In a debug folder, an empty `attributes` or `children` is left out. */
export function isMaestro(object: JsonObject): boolean {
  return Array.isArray(object.children) && [object, ...objectsIn(object.children)].some(hasAttributes);
}

const hasAttributes = (element: JsonObject): boolean => isObject(element.attributes);

export function maestroFieldsOf(attributes: Record<string, string>): NodeFields {
  const fields = fieldsOf(attributes, attributes.class ?? '');
  return {
    ...fields,
    description: attributes.accessibilityText ?? '',
    hint: attributes.hintText ?? '',
    // Maestro writes `checked` on every node and leaves out `checkable`.
    checkable: fields.checked || /Switch$|SwitchCompat|CheckBox|RadioButton|ToggleButton/.test(fields.className),
  };
}

export function readMaestro(root: JsonObject): Capture {
  const builder = new TreeBuilder();
  const visit = (element: JsonObject, parent: RawNode | undefined, depth: number): void => {
    if (depth > 2 * MAX_DEPTH) throw tooLarge('depth');
    const attributes = isObject(element.attributes) ? attributesOf(element.attributes) : {};
    const node = attributes.bounds ? builder.add(maestroFieldsOf(attributes), parent) : parent;
    for (const child of objectsIn(element.children)) visit(child, node, depth + 1);
  };
  visit(root, undefined, 0);
  return builder.finish('maestro');
}
