import type { Capture } from '../../capture/capture';
import { hasAmount, hasDateOrTime } from '../../diff/figures';
import { containsPoint } from '../../geometry';
import { mentionsSecret } from '../../redaction/secrets';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { findAsWritten } from '../../target/find-as-written';
import { contextPartsOf, nameOf } from '../../target/identity';
import type { WrittenSelector } from '../../target/selector';
import { opening } from '../propose-checks';
import { hasHidden } from '../withheld';

const ITEM_WORDS = 3;

const isWorded = (text: string): boolean => /\p{L}{2}/u.test(text);
const isSteady = (text: string): boolean => text !== '' && !mentionsSecret(text) && !hasDateOrTime(text);

/** The one of a control's texts that is likeliest to stay: a row's title, and not its summary, count or initial. */
function titleOf(node: SemanticNode): string | undefined {
  if (node.unlabeled) return undefined;
  const texts = (node.texts?.length ? node.texts : [node.label]).filter((text) => !mentionsSecret(text));
  const worded = texts.filter(isWorded);
  // A first text with a number may be a name, such as "Room 4". One that begins with a number is a count.
  const title = worded.find((text) => isSteady(text) && /^\P{Nd}/u.test(text)) ?? texts[0];
  return title && opening(title);
}

/** The words that tell an item from others, with its price. Its other controls, and counts, change as it is used. */
function itemWordsOf(node: SemanticNode, nodes: SemanticNode[], title: string | undefined): string[] {
  const controls = nodes.filter((other) => other.context && other.actions.length > 0).map(nameOf);
  const parts = node.context ? contextPartsOf(node) : (node.texts ?? []);
  const words = parts
    // Hidden text costs a variable, which only the item's own name is worth.
    .filter((part, at) => at === 0 || !hasHidden(part))
    .filter((part) => isSteady(part) && !controls.includes(part) && opening(part) !== title)
    .filter((part) => /\p{L}/u.test(part) || hasAmount(part))
    .map((part) => opening(part.replace(/\s*\S*…$/, '')))
    .filter(Boolean);
  return words.filter((part, at) => at < ITEM_WORDS || part === words.find(hasAmount));
}

/** From the shortest to the most exact. */
function candidatesFor(node: SemanticNode, nodes: SemanticNode[]): WrittenSelector[] {
  const { role, resourceId } = node;
  const label = titleOf(node);
  const id = resourceId && !/\d{3}/.test(resourceId) ? resourceId : undefined;
  const words = itemWordsOf(node, nodes, label);
  const [named, byId] = [label ? [{ label }, { label, role }] : [], id ? [{ id }] : []];
  // A field's label may be its hint, which goes once it is typed in. A hidden one would cost a variable.
  const prefersId = role === 'input' || role === 'list' || hasHidden(named);
  const names = prefersId ? [...byId, ...named] : [...named, ...(label ? [] : byId)];
  const all = [...names, ...(label && id ? [{ label, id }] : []), ...(names.length === 0 ? [{ role, label: '' }] : [])];
  const inItem = words.length > 0 ? all.map((name) => ({ ...name, in: words })) : [];
  // Another display may show more items, so a control of one is always named with it.
  const needsItem = node.context ? role !== 'slider' : words.some(hasAmount) && !id;
  const whole = label && node.label !== label && !mentionsSecret(node.label) ? [{ label: node.label }] : [];
  return needsItem ? [...inItem, ...all, ...whole] : [...all, ...inItem, ...whole];
}

/**
 * The shortest selector that means this node of `capture` and no other. `nearby` are other screens of the same page,
 * which show what else may come into view. `capture` is absent where a recording left the screen out.
 */
export function nameTarget(node: SemanticNode, capture: Capture | undefined, nearby: Capture[] = []): WrittenSelector {
  const nodes = capture ? semanticOf(capture).nodes : [node];
  const candidates = candidatesFor(node, nodes);
  const finds = (selector: WrittenSelector): SemanticNode[] => findAsWritten(selector, nodes);
  const clear = candidates.filter((selector) => finds(selector).length === 1 && finds(selector)[0] === node);
  const hasNoRival = (selector: WrittenSelector): boolean =>
    nearby.every((other) => findAsWritten(selector, semanticOf(other).nodes).length <= 1);
  // On a smaller display the node may be out of sight, and a sentence that has its words must not stand in for it.
  const mayScroll = nodes.some(({ role, bounds }) => role === 'list' && containsPoint(bounds, node.tap));
  const others = nodes.filter((other) => other !== node && other.role !== 'list');
  const hasNoStandIn = (selector: WrittenSelector): boolean =>
    !mayScroll || findAsWritten(selector, others).length === 0;
  const safe = clear.filter(hasNoRival);
  const best = safe.find(hasNoStandIn) ?? safe[0] ?? clear[0];
  if (best) return best;
  const shared = candidates.find((selector) => finds(selector).includes(node)) ?? { role: node.role };
  const count = nodes.findIndex((_, at) => finds({ ...shared, nth: at + 1 })[0] === node) + 1;
  return { ...shared, nth: count };
}
