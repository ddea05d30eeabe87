import type { RawNode } from '../../capture/capture';
import { shortClass, withoutPackage } from '../../capture/short-names';
import { heightOf } from '../../geometry';
import type { SemanticNode } from '../../semantic/screen';
import { excerpt } from '../../semantic/words';
import { nameOf } from '../identity';
import type { Control } from './controls';
import { type Pairing, scaled, shiftBetween } from './pairing';
import { ownWordsOf } from './raw-nodes';

/** `new-value` is of a field that has no words but its content. */
type Replacement = 'renamed' | 'new-value' | 'new-id' | 'new-class';

/** One way in which a control differs from its earlier version. A name or id that it lacks is ''. */
export type Difference =
  | { kind: Replacement; from: string; to: string }
  | { kind: 'moved'; direction: 'up' | 'down' | 'left' | 'right' }
  /** `others` are the controls of the earlier screen that have become one with it. */
  | { kind: 'merged'; others: SemanticNode[] };

function changed(kind: Replacement, from: string, to: string): Difference[] {
  return from === to ? [] : [{ kind, from, to }];
}

/** A shift of less than half its height comes with any new theme or phone, and is not worth telling. */
function movement(pairing: Pairing, was: RawNode, now: RawNode): Difference[] {
  const [dx, dy] = shiftBetween(scaled(was.bounds, pairing.scale), now.bounds);
  if (Math.hypot(dx, dy) <= heightOf(now.bounds) / 2) return [];
  const direction = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? 'left' : 'right') : dy < 0 ? 'up' : 'down';
  return [{ kind: 'moved', direction }];
}

const saysOnlyContent = ({ editable, hint, description }: RawNode): boolean => editable && !hint && !description;

/** How a raw node differs. `control` is the earlier control that it is part of, if any. */
export function differencesOf(pairing: Pairing, was: RawNode, now: RawNode, control?: Control): Difference[] {
  const paired = control && pairing.pairs.get(control)?.now;
  const others = [...pairing.pairs].filter(([old, pair]) => pair.now === paired && old !== control);
  const words = [ownWordsOf(pairing.was.capture, was), ownWordsOf(pairing.now.capture, now)] as const;
  const isWhole = control && paired && was === control.raw;
  const names =
    isWhole && (words[0] === words[1] || words[0] === '')
      ? ([nameOf(control.node), nameOf(paired.node)] as const)
      : words;
  const ids = [was, now].map(({ resourceId }) => withoutPackage(resourceId));
  return [
    ...(others.length > 0 ? [{ kind: 'merged' as const, others: others.map(([old]) => old.node) }] : []),
    ...changed(names === words && [was, now].every(saysOnlyContent) ? 'new-value' : 'renamed', ...names),
    ...(ids[0] === ids[1] ? changed('new-id', was.resourceId, now.resourceId) : changed('new-id', ids[0]!, ids[1]!)),
    ...changed('new-class', shortClass(was.className), shortClass(now.className)),
    ...movement(pairing, was, now),
  ];
}

const said = (text: string): string => excerpt(text, 80);

/** A clause with no subject or full stop, such as `is now called "Dark"`. */
export function describeDifference(difference: Difference): string {
  switch (difference.kind) {
    case 'renamed':
      return difference.to ? `is now called ${said(difference.to)}` : 'has lost its words';
    case 'new-value':
      return difference.to ? `now shows ${said(difference.to)}` : 'is now empty';
    case 'new-id':
      if (!difference.to) return `has lost its id ${said(difference.from)}`;
      return `now has the id ${said(difference.to)}${difference.from && ` in place of ${said(difference.from)}`}`;
    case 'new-class':
      return `now has the class ${said(difference.to)} in place of ${said(difference.from)}`;
    case 'moved':
      return `has moved ${difference.direction}`;
    case 'merged':
      return `has been merged with ${difference.others.map(({ label }) => said(label)).join(' and ')}`;
  }
}
