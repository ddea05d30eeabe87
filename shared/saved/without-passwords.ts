import type { Capture, RawNode } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { isWithin } from '../capture/tree';
import { contentOf, isPassword } from '../semantic/fields';

const MASK = '••••••••';
const ONLY_MASK = /^[•●*·∙]+$/;
/** These say what and where a node is. A PIN that happens to equal a coordinate must not change them. */
const STRUCTURE = /^(id|class|className|package|resource[-_]?id|bounds|index|input-type|drawing-order|window-id)$/i;
/** Anything shorter turns up in other text by chance. */
export const SHORTEST_TRACEABLE = 4;

interface Secret {
  text: string;
  field: RawNode;
  /** Whether to look for it outside its field. */
  isTraceable: boolean;
}

function secretOf(field: RawNode): Secret[] {
  const text = isPassword(field) ? contentOf(field) : '';
  if (text === '' || ONLY_MASK.test(text)) return [];
  // Older dumps give an empty field's hint as its text, and "Password" must not vanish from "Forgot Password?".
  const mayBeHint =
    !('hint' in field.attributes) && /^\p{Lu}[\p{L}\p{M} ]*[*:]?$|^[\p{Lo}\p{M} ]+$|^password$/u.test(text);
  return [{ text, field, isTraceable: text.length >= SHORTEST_TRACEABLE && !mayBeHint }];
}

function masked(text: string, secrets: Secret[]): string {
  return secrets.reduce((rest, secret) => rest.split(secret.text).join(MASK), text);
}

function maskedNode(node: RawNode, all: Secret[]): RawNode {
  const secrets = all.filter(({ field, isTraceable }) => isTraceable || isWithin(node, field));
  if (secrets.length === 0) return node;
  const attributes = Object.entries(node.attributes).map(([name, value]): [string, string] => {
    const isFlag = name !== 'text' && (value === 'true' || value === 'false');
    return [name, isFlag || STRUCTURE.test(name) ? value : masked(value, secrets)];
  });
  return {
    ...node,
    text: masked(node.text, secrets),
    description: masked(node.description, secrets),
    hint: masked(node.hint, secrets),
    attributes: Object.fromEntries(attributes),
  };
}

/** The capture with bullets for what its password fields hold, there and wherever the screen repeats it. */
export function withoutPasswords(capture: Capture): Capture {
  const secrets = capture.nodes.flatMap(secretOf).sort((a, b) => b.text.length - a.text.length);
  if (secrets.length === 0) return capture;
  const traceable = secrets.filter((secret) => secret.isTraceable);
  return {
    ...capture,
    nodes: capture.nodes.map((node) => maskedNode(node, secrets)),
    toasts: capture.toasts.map((toast) => masked(toast, traceable)),
  };
}

/** The raw nodes as they may be shown or searched. Whatever prints a raw node's words reads them here. */
export const publicNodesOf = perCapture((capture) => withoutPasswords(capture).nodes);
