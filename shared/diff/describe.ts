import { hasId, type SemanticNode } from '../semantic/screen';
import { excerpt } from '../semantic/words';
import type { Aspect, Change, ScreenDiff } from './changes';

const MAX_CHARACTERS = 80;

const said = (text: string): string => excerpt(text, MAX_CHARACTERS);
export const labelOf = (node: SemanticNode): string => (node.unlabeled ? `(${node.label})` : said(node.label));

const subjectOf = (node: SemanticNode): string => `${hasId(node) ? node.id : node.role} ${labelOf(node)}`;

function valueOf({ value, state }: SemanticNode): string {
  if (state.filled) return 'filled';
  return value ? said(value) : 'empty';
}

function movementOf({ before, after }: Change): string {
  const shift = (from: 0 | 1, to: 2 | 3): number =>
    Math.round((after.bounds[from] + after.bounds[to] - before.bounds[from] - before.bounds[to]) / 2);
  const [dx, dy] = [shift(0, 2), shift(1, 3)];
  if (dx === 0 && dy === 0) return 'resized';
  if (Math.abs(dx) > Math.abs(dy)) return `moved ${dx < 0 ? 'left' : 'right'}`;
  return `moved ${dy < 0 ? 'up' : 'down'}`;
}

const MAX_IDS = 5;

function idChange(ids: Change['ids'], arrow: string): string {
  const list = (some: string[] = []): string =>
    [...some.slice(0, MAX_IDS).map(said), ...(some.length > MAX_IDS ? ['…'] : [])].join(' ') || 'none';
  return `id ${list(ids?.lost)} ${arrow} ${list(ids?.gained)}`;
}

/** What to say of an empty diff. `layoutIds` are from `changedLayoutIds`. */
export function describeNoChange(layoutIds: Change['ids'], arrow = '->'): string {
  return layoutIds ? `No control changed, but the layout did: ${idChange(layoutIds, arrow)}.` : 'Nothing changed.';
}

const WORDING: Record<Aspect, (change: Change, arrow: string) => string> = {
  label: ({ before }) => `was ${labelOf(before)}`,
  value: ({ before, after }, arrow) => `${valueOf(before)} ${arrow} ${valueOf(after)}`,
  checked: ({ after }, arrow) => (after.state.checked ? `off ${arrow} on` : `on ${arrow} off`),
  enabled: ({ after }) => (after.state.disabled ? 'now disabled' : 'now enabled'),
  selected: ({ after }) => (after.state.selected ? 'now selected' : 'no longer selected'),
  moved: movementOf,
  id: ({ ids }, arrow) => idChange(ids, arrow),
  class: () => 'another class',
  merged: () => 'merged',
};

export const isMove = ({ what }: Change): boolean => what.every((aspect) => aspect === 'moved');

/** Such as `off -> on, moved up`. */
export function howChanged(change: Change, arrow = '->'): string {
  return change.what.map((aspect) => WORDING[aspect](change, arrow)).join(', ');
}

function describeChange(change: Change): string {
  return `changed ${subjectOf(change.after)}: ${howChanged(change)}`;
}

/** One line for each change, mere moves last, so that a reader who takes only the first few loses the least. */
export function describeDiff({ added, removed, changed }: ScreenDiff): string[] {
  return [
    ...changed.filter((change) => !isMove(change)).map(describeChange),
    ...added.map((node) => `added ${subjectOf(node)}`),
    // An id of the old capture may now be another node's.
    ...removed.map((node) => `removed ${node.role} ${labelOf(node)}`),
    ...changed.filter(isMove).map(describeChange),
  ];
}
