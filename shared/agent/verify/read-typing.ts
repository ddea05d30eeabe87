import type { Capture, RawNode } from '../../capture/capture';
import type { PhoneAction } from '../../device/actions';
import { findLikely } from '../../target/find-likely';
import { onSameRow } from '../../geometry';
import { contentOf, tellsHints } from '../../semantic/fields';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { unspaced, withoutSeparators } from './formatted';
import type { CheckResult } from './verdict';
import { hasPhrase } from '../steps/wording';

export type Typing = Extract<PhoneAction, { type: 'type' }>;

export const wantedIn = (field: SemanticNode, { text, replace }: Typing): string =>
  replace ? text : (field.value ?? '') + text;

/** Whether a text is spread over a row of boxes: fields from this one on, or single characters drawn over it. */
function fillsBoxes({ nodes }: Capture, field: SemanticNode, text: string): boolean {
  const row = nodes
    .filter((raw) => raw.visible && onSameRow(raw.bounds, field.bounds))
    .sort((a, b) => a.bounds[0] - b.bounds[0]);
  const spells = (boxes: RawNode[]): boolean =>
    boxes.length > 1 && withoutSeparators(boxes.map(contentOf).join('')) === withoutSeparators(text);
  return (
    withoutSeparators(text) !== '' &&
    (spells(row.filter((raw) => raw.editable && raw.bounds[0] >= field.bounds[0])) ||
      spells(row.filter((raw) => !raw.editable && raw.text.length === 1)))
  );
}

const timesShown = (capture: Capture, text: string): number =>
  semanticOf(capture).nodes.filter((node) => node.role !== 'input' && !node.unlabeled && hasPhrase(node.label, text))
    .length;

/**
 * A second look at typing whose field does not hold the text, for the ways in which right typing ends so. `failure` is
 * the result of the plain check, and stands where none of them applies.
 */
export function explainTyping(
  failure: CheckResult,
  action: Typing,
  field: SemanticNode,
  before: Capture,
  after: Capture,
): CheckResult {
  const now = findLikely(semanticOf(before), field.id, semanticOf(after));
  const raw = now && after.nodes[now.raw[0] ?? -1];
  if (!now || !raw) return failure;
  const { claim } = failure;
  const [was, is, wanted] = [field.value ?? '', now.value ?? '', wantedIn(field, action)];
  const mayBeHint = !tellsHints(raw);

  if (fillsBoxes(after, now, wanted))
    return { claim, holds: true, heldBefore: fillsBoxes(before, field, wanted), observed: 'across a row of boxes' };

  if (/[\r\n]$/.test(action.text)) {
    const message = (mayBeHint ? action.text : wanted).trim();
    const isEmptied = is === '' || (mayBeHint && (is === was || !unspaced(wanted).includes(unspaced(is))));
    const sent = `${excerpt(message)} is sent`;
    if (isEmptied && timesShown(after, message) > timesShown(before, message))
      return { claim: sent, holds: true, observed: 'it has left the field, and shows on the screen' };
    // Typing that never arrived leaves the field empty too.
    const hasOtherText = semanticOf(before).nodes.length !== semanticOf(after).nodes.length;
    if (isEmptied && (is === '' || is === was) && (is !== was || hasOtherText))
      return { claim: sent, observed: 'the field is empty, and the text shows nowhere' };
  }

  if (wanted === '' && is !== was) {
    if (is.includes('_') && withoutSeparators(is) === '')
      return { claim, holds: true, observed: 'only its mask shows' };
    const isLeftOver = was.startsWith(is) || was.endsWith(is) || is.includes(was);
    if (mayBeHint && !isLeftOver) return { claim, observed: `it shows ${excerpt(is)}, which may be its hint` };
  }

  if (!action.replace && mayBeHint && is !== was && unspaced(is) === unspaced(action.text))
    return { claim, observed: `it holds ${excerpt(is)}, and ${excerpt(was)} may have been its hint` };
  return failure;
}
