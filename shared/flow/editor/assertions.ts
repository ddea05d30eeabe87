import { rowsOf } from '../../agent/card/rows';
import type { Capture } from '../../capture/capture';
import { hasId, type SemanticNode } from '../../semantic/screen';
import { semanticNodeOf, semanticOf } from '../../semantic/semantic';
import { cleanText } from '../../semantic/words';
import { nameOf } from '../../target/identity';
import { nameTarget } from '../compile/name-target';
import { isSame } from '../compile/recorded-step';
import type { FlowCheck } from '../flow';
import { opening, withoutCount } from '../propose-checks';
import { hasWithheld } from '../withheld';

const ITEM_WORDS = 2;

const textsOf = (node: SemanticNode): string[] => (node.texts ?? [nameOf(node)]).filter(Boolean);

/** What tells a node's row from the others, such as "Total" beside an amount. */
function captionOf(capture: Capture, node: SemanticNode, text: string): string[] {
  const nodes = semanticOf(capture).nodes.filter(({ role }) => role !== 'list');
  const row = rowsOf(capture, nodes).find((members) => members.includes(node)) ?? [];
  const words = row.filter((other) => other === node || !hasId(other)).flatMap(textsOf);
  return words
    .filter((other) => other !== text && /\p{L}/u.test(other))
    .slice(0, ITEM_WORDS)
    .map(withoutCount)
    .filter(Boolean);
}

function statesOf(capture: Capture, node: SemanticNode): FlowCheck[] {
  if (!hasId(node) || node.role === 'list') return [];
  const control = nameTarget(node, capture);
  const { checked, selected, disabled } = node.state;
  const value = node.role === 'input' && !node.state.password ? (node.value ?? '') : node.value;
  return [
    ...(checked === undefined ? [] : [{ control, checked }]),
    ...(value === undefined ? [] : [{ control, value }]),
    ...(selected || node.role === 'tab' ? [{ control, selected: selected === true }] : []),
    { control, enabled: !disabled },
  ];
}

/** What can be asserted of a raw node: its text, its state, and that it is gone. Texts are as on the screen. */
export function assertionsOn(capture: Capture, raw: number | undefined): FlowCheck[] {
  const node = semanticNodeOf(capture, raw);
  if (!node) return [];
  // A row is one node, and the click was on one of its texts.
  const clicked = cleanText(capture.nodes[raw!]!.text);
  const whole = node.role === 'input' ? undefined : (textsOf(node).find((one) => one === clicked) ?? textsOf(node)[0]);
  const item = whole ? captionOf(capture, node, whole) : [];
  const text = whole && opening(whole);
  const scoped = text && item.length > 0 ? [{ appears: text, in: item }] : [];
  const hasTwin = semanticOf(capture).nodes.some((other) => other !== node && textsOf(other).includes(whole ?? ''));
  const checks: FlowCheck[] = [
    ...scoped,
    ...(text ? [{ appears: text }] : []),
    ...statesOf(capture, node),
    ...(text ? [hasTwin && item.length > 0 ? { gone: text, in: item } : { gone: text }] : []),
  ];
  return checks.filter((check, at) => !hasWithheld(check) && checks.findIndex((other) => isSame(other, check)) === at);
}
