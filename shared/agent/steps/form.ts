// A form that one reply fills: its fields, and how each is found again once others have been typed.
import { z } from 'zod';
import type { Capture } from '../../capture/capture';
import { isSamePage } from '../../diff/live';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { keyboardBox } from '../../semantic/stacking/window-covers';
import { findAgain } from '../../target/find-unchanged';
import { cardOf } from '../card/card-of';
import { type StepOf, targetSchema } from './steps';
import { describeNode } from './wording';

export const MAX_FIELDS = 8;

export const fieldSchema = z.object({ target: targetSchema, text: z.string().max(4000) });
export type Field = z.infer<typeof fieldSchema>;

/** Only a reply has this step. It is taken as one `type` step for each field. */
export const fillSchema = z.object({ type: z.literal('fill'), fields: z.array(fieldSchema).min(1).max(MAX_FIELDS) });

export const typingOf = ({ target, text }: Field): StepOf<'type'> => ({ type: 'type', target, text });

/** The fields, as they stood on the capture that the reply was about. */
export interface Form {
  capture: Capture;
  fields: { node: SemanticNode; text: string }[];
}

export function showsKeyboard(capture: Capture): boolean {
  return capture.facts.keyboardShown === true || keyboardBox(capture) !== undefined;
}

/** The field at `index`, once those before it are filled; or else, in words, why it must not be typed in. */
export function findField({ capture, fields }: Form, index: number, now: Capture): SemanticNode | string {
  const again = ({ id }: SemanticNode): SemanticNode | undefined => findAgain(semanticOf(capture), id, semanticOf(now));
  const { node } = fields[index]!;
  const found = again(node);
  if (!found) return `${describeNode(node)} is out of sight, or no longer the same.`;
  const [was, is] = [titleOn(capture, node), titleOn(now, found)];
  if (!isSamePage(capture, now) || capture.rotation !== now.rotation || (was && is && was !== is))
    return 'the page is no longer the same.';
  if (found.value !== node.value) return `${describeNode(node)} holds something else now.`;
  // Fields that look alike are told apart by their order, which a form that has scrolled can shift.
  const lost = fields.slice(0, index).find(({ node: filled, text }) => {
    const shown = again(filled);
    return shown && shown.value === filled.value && text !== (filled.value ?? '');
  });
  return lost ? `${describeNode(lost.node)} no longer holds what was typed.` : found;
}

function titleOn(capture: Capture, node: SemanticNode): string | undefined {
  const action = { type: 'type', point: node.tap, text: '', replace: true } as const;
  return cardOf({ action, node }, capture, { isRisky: true, isHeld: true }).find(({ kind }) => kind === 'page')?.text;
}
