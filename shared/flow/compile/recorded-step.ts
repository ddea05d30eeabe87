import type { Turn } from '../../agent/run-state';
import type { Capture } from '../../capture/capture';
import type { WholeStep } from '../../recording/source';
import type { SemanticNode } from '../../semantic/screen';
import { semanticNodeOf, semanticOf } from '../../semantic/semantic';

/** A step on the mirror had no ticket from the gate. */
export const isByHand = ({ proposal }: Turn): boolean => proposal?.ticket === '';

/** A stored node as today's rules read its screen, since those that recorded it may have named it otherwise. */
export function nodeOn(capture: Capture | undefined, stored: SemanticNode | undefined): SemanticNode | undefined {
  if (!capture || !stored) return stored;
  const same = semanticOf(capture).nodes.find(({ raw }) => raw[0] === stored.raw[0]);
  return same ?? semanticNodeOf(capture, stored.raw[0]);
}

export const targetIn = ({ turn, before }: WholeStep): SemanticNode | undefined => nodeOn(before, turn.proposal?.node);

export const changedTree = ({ changes = [] }: Turn): boolean => changes.length > 0;

/** Undefined where the pictures were not compared. */
export function changedPicture({ verdict }: Turn): boolean | undefined {
  return verdict?.results.find(({ check }) => check && 'pixels' in check)?.holds;
}

/** For the selectors and checks that are made here, whose keys come in one order. */
export const isSame = (a: object | undefined, b: object | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);
