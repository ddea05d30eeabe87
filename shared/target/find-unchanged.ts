import { heightOf, sameBounds, widthOf } from '../geometry';
import type { SemanticId, SemanticNode, SemanticScreen } from '../semantic/screen';
import { maskClocks, sameButForTicks } from '../diff/clocks';
import { aspectsChanged } from '../diff/diff';
import { findExactly } from './find-exactly';
import { contextPartsOf, familyOf, identityOf, inSamePlace, nameOf, titleOf } from './identity';
import { matchNodes } from './match-nodes';
import { selectorOf } from './selector';

const TIME_OF_DAY = /(?<![\d:])(?:[1-9]|\d\d):\d\d(?![:.,]?\d)/g;

/** The size of a control that has neither a name nor a resource id, which is all that tells it from others. */
function tellingSizeOf({ unlabeled, resourceId, role, bounds }: SemanticNode): string {
  const isNeeded = unlabeled && resourceId === undefined && role !== 'list' && role !== 'input';
  return isNeeded ? `${widthOf(bounds)}x${heightOf(bounds)}` : '';
}

const lookalikesOf = (node: SemanticNode, nodes: SemanticNode[]): SemanticNode[] =>
  findExactly(selectorOf(node), nodes).filter((other) => tellingSizeOf(other) === tellingSizeOf(node));

/** Whether a button has the same texts around it. Some may come or go, but one that was replaced means another page. */
function surroundingsAgree(before: SemanticNode, after: SemanticNode): boolean {
  const steady = (text: string): string => maskClocks(text).replace(/\d+\s?%/g, '%');
  const [old, now] = [before.surroundings?.map(steady) ?? [], after.surroundings?.map(steady) ?? []];
  if ((old.length === 0) !== (now.length === 0)) return sameBounds(before.bounds, after.bounds);
  return old.every((text) => now.includes(text)) || now.every((text) => old.includes(text));
}

/** Whether a field that nobody is typing in holds something else, as in the editor of another note or address. */
function showsAnotherRecord(before: SemanticScreen, after: SemanticScreen): boolean {
  const isFilled = ({ role, value, state }: SemanticNode): boolean => role === 'input' && !!value && !state.focused;
  const [was, is] = [before.nodes.filter(isFilled), after.nodes.filter(isFilled)];
  return was.some((field) => {
    const now = lookalikesOf(field, is);
    return now.length === 1 && now[0]?.value !== field.value && lookalikesOf(field, was).length === 1;
  });
}

function sameLayout(before: SemanticScreen, after: SemanticScreen): boolean {
  const isSame = (old: SemanticNode, now: SemanticNode | undefined): boolean =>
    now !== undefined && sameButForTicks(nameOf(old), nameOf(now)) && inSamePlace(old.bounds, now.bounds);
  return before.nodes.length === after.nodes.length && before.nodes.every((old, at) => isSame(old, after.nodes[at]));
}

/** Whether these are the same nameless fields. They keep their order and width while the keyboard moves them. */
function sameForm(was: SemanticNode[], is: SemanticNode[]): boolean {
  const columnOf = ({ role, bounds, state }: SemanticNode): string =>
    [role, bounds[0], bounds[2], state.password].join();
  return was[0]?.role === 'input' && was.map(columnOf).join() === is.map(columnOf).join();
}

/** Whether its words changed only with its state, as a switch's summary does, or a field's hint once typed in. */
function followsItsState(before: SemanticNode, after: SemanticNode): boolean {
  const what = aspectsChanged(before, after);
  const sameItem = contextPartsOf(before)[0] === contextPartsOf(after)[0];
  const sameTitle = titleOf(before) === titleOf(after);
  if (before.role === 'input') {
    const sharesText = before.texts?.some((text) => after.texts?.includes(text)) ?? false;
    const lostOrGainedHint = before.unlabeled !== after.unlabeled;
    return sameItem && (sharesText || lostOrGainedHint || (sameTitle && what.includes('value')));
  }
  const hasSwitched = what.includes('checked') || what.includes('value');
  return sameItem && sameTitle && hasSwitched && !what.includes('moved');
}

/** Whether only a timer in its words has run on. "Book 09:00" may be a time of day, and then 09:01 is another control. */
function hasOnlyTicked(before: SemanticNode, after: SemanticNode): boolean {
  const timesOfDay = (node: SemanticNode): string | undefined => identityOf(node).match(TIME_OF_DAY)?.join();
  if (timesOfDay(before) !== timesOfDay(after)) return false;
  const isSame = sameButForTicks(identityOf(before), identityOf(after)) && identityOf(before) !== identityOf(after);
  return isSame && inSamePlace(before.bounds, after.bounds);
}

/**
 * Strictness "unchanged": the same control on a later screen, or undefined when it is gone or in doubt. What this
 * returns gets tapped, so a control whose item has changed in any word, its price included, is not found.
 */
export function findAgain(before: SemanticScreen, id: SemanticId, after: SemanticScreen): SemanticNode | undefined {
  const node = before.nodes.find((candidate) => candidate.id === id);
  if (!node || before.app !== after.app) return undefined;
  const [was, is] = [lookalikesOf(node, before.nodes), lookalikesOf(node, after.nodes)];
  const [found] = is;

  if (!found) {
    const match = matchNodes(before, after).get(node);
    const isSame =
      match && familyOf(match) === familyOf(node) && (followsItsState(node, match) || hasOnlyTicked(node, match));
    return isSame && surroundingsAgree(node, match) ? match : undefined;
  }
  // Controls that nothing tells apart, such as the photos of a gallery, are known only while nothing else changes.
  if (was.length > 1 || is.length > 1)
    return sameLayout(before, after) || sameForm(was, is) ? is[was.indexOf(node)] : undefined;
  const isNameless = node.unlabeled && !node.resourceId && !node.context;
  // The "Delete" of a dialog is not the "Delete" that opened it.
  if (
    (isNameless || before.dialog !== after.dialog) &&
    familyOf(node) === 'tap' &&
    !sameBounds(node.bounds, found.bounds)
  )
    return undefined;
  if (familyOf(node) === 'tap' && node.surroundings && showsAnotherRecord(before, after)) return undefined;
  return surroundingsAgree(node, found) ? found : undefined;
}
