import { tapRisk } from '../agent/policy/risk/tap-risk';
import { sameBounds } from '../geometry';
import type { WholeStep } from '../recording/source';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { controlOf, isBackControl, isSameLook, isSamePage, type Look, lookOf } from './looks';

/** What matters of a step that was sent, for telling whether it led anywhere. */
export interface Move {
  number: number;
  before?: Look;
  after?: Look;
  /** `undo` takes something away, and `commit` does what going back does not undo, such as paying. */
  kind: 'back' | 'undo' | 'scroll' | 'commit' | 'other';
  /** The control that it tapped. */
  control?: string;
  /** The field that it typed over. */
  field?: SemanticNode;
  /** It did nothing, or is marked as no part of the way. */
  isIdle: boolean;
  /** Something was learnt on the screen that it led to. */
  isFruitful: boolean;
}

const UNDO = /^(remove|undo|clear|delete|decrease|minus)\b/i;

function kindOf({ turn: { step, proposal }, before, after }: WholeStep): Move['kind'] {
  const node = proposal?.node;
  if (step?.type === 'key') return step.key === 'back' || step.key === 'home' ? 'back' : 'other';
  if (step?.type === 'scroll' || step?.type === 'scroll_to') return 'scroll';
  if (proposal?.action.type !== 'tap' || !node) return 'other';
  if (isBackControl(node)) return 'back';
  if (UNDO.test(node.label)) return 'undo';
  // A dialog that follows has still to be confirmed.
  return before && tapRisk(node, before)?.kind === 'risky' && !(after && semanticOf(after).dialog) ? 'commit' : 'other';
}

export function moveOf(whole: WholeStep): Move {
  const { entry, turn } = whole;
  const [before, after] = [whole.before, whole.after].map((capture) => capture && lookOf(capture));
  const action = turn.proposal?.action;
  const isSamePicture = entry.before?.picture !== undefined && entry.before.picture === entry.after?.picture;
  const isUnseen = action?.type === 'read' || action?.type === 'copy' || entry.state === 'verified';
  const didNothing = isSameLook(before, after) && (entry.state === 'failed' || (isSamePicture && !isUnseen));
  return {
    number: entry.number,
    before,
    after,
    kind: kindOf(whole),
    control: action?.type === 'tap' && turn.proposal?.node ? controlOf(turn.proposal.node) : undefined,
    field: action?.type === 'type' && action.replace ? turn.proposal?.node : undefined,
    isIdle: turn.isDetour === true || didNothing,
    isFruitful: action?.type === 'read' || action?.type === 'copy',
  };
}

/** Whether `last` takes back the moves that lead up to it. */
function undoes(last: Move, moves: Move[]): boolean {
  const [first, ...between] = moves as [Move, ...Move[]];
  if (first.kind === 'back' || moves.some(({ kind, isFruitful }) => kind === 'commit' || isFruitful)) return false;
  const isRestored = isSameLook(first.before, last.after);
  const stayed = isSamePage(first.before, first.after);
  if (between.every(({ kind }) => kind === 'scroll')) {
    if (first.kind === 'scroll') return isRestored && last.kind === 'scroll';
    // A wrong tab or filter changes most of the page, and is left by a control that stays.
    const isChosenAgain = last.control !== undefined && first.before?.controls.has(last.control) === true;
    if (isRestored && isChosenAgain && last.kind !== 'commit') return true;
    // A wrong choice that is put right on the spot, or a wrong page that is left. Live text may have moved on meanwhile.
    if (stayed) return isRestored && last.kind !== 'commit';
    return last.kind === 'back' && isSamePage(first.before, last.after);
  }
  // A wrong choice that is taken away on another page.
  const isTakenAway = [...between, last].some(({ kind }) => kind === 'undo');
  return isRestored && stayed && isTakenAway && (last.kind === 'back' || last.kind === 'undo');
}

/** The keyboard may have moved the field up between the two. */
function typesOver({ field }: Move, earlier: Move | undefined): boolean {
  const other = earlier?.field;
  if (!field || !other || field.id !== other.id || field.resourceId !== other.resourceId) return false;
  return field.label === other.label || sameBounds(field.bounds, other.bounds);
}

/** A mistake is taken back within this many steps. */
const LONGEST_DETOUR = 6;

/** The numbers of the steps that led nowhere: those that did nothing, and mistakes with the steps that undid them. */
export function findDetours(moves: Move[]): Set<number> {
  const way: Move[] = [];
  // A step that seemed to do nothing may only have been slow.
  const real = moves.filter(
    ({ isIdle, before, after }, at) =>
      !isIdle || (isSameLook(before, after) && !isSameLook(after, moves[at + 1]?.before ?? after)),
  );
  for (const move of real) {
    if (typesOver(move, way.at(-1))) {
      way.push({ ...move, before: way.pop()?.before });
      continue;
    }
    const start = way.findLastIndex((_, at) => at >= way.length - LONGEST_DETOUR && undoes(move, way.slice(at)));
    // A detour is on the way to something, so going there and back at the very end was meant.
    if (start >= 0 && move !== real.at(-1)) way.length = start;
    else way.push(move);
  }
  const kept = new Set(way.map(({ number }) => number));
  return new Set(kept.size === 0 ? [] : moves.map(({ number }) => number).filter((number) => !kept.has(number)));
}
