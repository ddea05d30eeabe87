import { heightOf, sameBounds, widthOf } from '../geometry';
import { groupBy } from '../group-by';
import type { SemanticId, SemanticNode, SemanticScreen } from '../semantic/screen';
import { maskClocks, sameButForTicks } from './clocks';
import { aspectsChanged } from './diff';
import { contextPartsOf, familyOf, identityOf, inSamePlace, nameOf, titleOf } from './identity';
import { matchNodes } from './match';

function keyOf(node: SemanticNode): string {
  // Pages number their ids anew at each load.
  const resourceId = node.resourceId?.replace(/\d+/g, '');
  const needsSize = node.unlabeled && resourceId === undefined && node.role !== 'list' && node.role !== 'input';
  return [identityOf(node), resourceId, needsSize && `${widthOf(node.bounds)}x${heightOf(node.bounds)}`].join('\n');
}

/** Texts may come and go around a button. If one gave way to another, the page or the question is a different one. */
function surroundingsAgree(before: SemanticNode, after: SemanticNode): boolean {
  const steady = (text: string): string => maskClocks(text).replace(/\d+\s?%/g, '%');
  const [old, now] = [before.surroundings?.map(steady) ?? [], after.surroundings?.map(steady) ?? []];
  if ((old.length === 0) !== (now.length === 0)) return sameBounds(before.bounds, after.bounds);
  return old.every((text) => now.includes(text)) || now.every((text) => old.includes(text));
}

/** A field that nobody is typing in holds something else: this is the editor of another note, or another address. */
function showsAnotherRecord(before: SemanticScreen, after: SemanticScreen): boolean {
  const fieldsOf = ({ nodes }: SemanticScreen): Map<string, SemanticNode[]> =>
    groupBy(nodes, (node) => (node.role === 'input' && node.value && !node.state.focused ? keyOf(node) : undefined));
  const now = fieldsOf(after);
  return [...fieldsOf(before)].some(([key, [old, ...others]]) => {
    const fields = now.get(key);
    return others.length === 0 && fields?.length === 1 && fields[0]?.value !== old?.value;
  });
}

function sameLayout(before: SemanticScreen, after: SemanticScreen): boolean {
  const isSame = (old: SemanticNode, now: SemanticNode | undefined): boolean =>
    now !== undefined && sameButForTicks(nameOf(old), nameOf(now)) && inSamePlace(old.bounds, now.bounds);
  return before.nodes.length === after.nodes.length && before.nodes.every((old, at) => isSame(old, after.nodes[at]));
}

/** The nameless fields of a form keep their order while the keyboard pushes them about. */
function sameForm(was: SemanticNode[], is: SemanticNode[]): boolean {
  const columnOf = ({ role, bounds, state }: SemanticNode): string =>
    [role, bounds[0], bounds[2], state.password].join();
  return was[0]?.role === 'input' && was.map(columnOf).join() === is.map(columnOf).join();
}

/** A switch's summary follows its state, and a field's hint goes once it is typed in. */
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

function hasOnlyTicked(before: SemanticNode, after: SemanticNode): boolean {
  const isSame = sameButForTicks(identityOf(before), identityOf(after)) && identityOf(before) !== identityOf(after);
  return isSame && inSamePlace(before.bounds, after.bounds);
}

/**
 * The same control on a later screen, or undefined when it is gone or in doubt. What this returns gets tapped, so it
 * is stricter than the diff: a control whose item has changed in any word, its price included, is not found.
 */
export function findAgain(before: SemanticScreen, id: SemanticId, after: SemanticScreen): SemanticNode | undefined {
  const node = before.nodes.find((candidate) => candidate.id === id);
  if (!node || before.app !== after.app) return undefined;
  const key = keyOf(node);
  const alike = (screen: SemanticScreen): SemanticNode[] => screen.nodes.filter((other) => keyOf(other) === key);
  const [was, is] = [alike(before), alike(after)];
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

/** The same control on a later screen, even if its words have changed. It is for reading back, never for acting. */
export function followNode(before: SemanticScreen, id: SemanticId, after: SemanticScreen): SemanticNode | undefined {
  const node = before.nodes.find((candidate) => candidate.id === id);
  if (!node || before.app !== after.app) return undefined;
  return findAgain(before, id, after) ?? matchNodes(before, after).get(node);
}
