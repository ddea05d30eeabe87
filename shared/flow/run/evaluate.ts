// Whether a flow's check holds on one screen. Text is matched by whole words, and the rest is judged as the agent's checks are.
import { type Check, checkSchema, isVisual } from '../../agent/verify/checks';
import { type Comparison, evaluateCheck } from '../../agent/verify/evaluate';
import type { CheckResult } from '../../agent/verify/verdict';
import type { Observation } from '../../device/phones';
import { maskFigures } from '../../diff/figures';
import { messageOf } from '../../errors';
import { searchable } from '../../semantic/find-text';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { hasWords } from '../../target/find-as-written';
import { controlOf, describeFlowCheck, describeItem } from '../describe';
import type { FlowCheck } from '../flow';
import { itemsWith, textsOf } from './items';
import { matchesFor, type Use } from './target';

/** Every check but a snapshot, which takes in more than one screen. */
export type ScreenCheck = Exclude<FlowCheck, { snapshot: string }>;

export interface Finding extends Pick<CheckResult, 'holds' | 'observed'> {
  /** What it is about may only be out of sight. */
  mayBeOutOfSight?: boolean;
  /** Its item or control is on this screen, or its text with other figures. */
  isInSight?: boolean;
}

/** The nearest of the agent's checks, which is what a recording keeps. */
export function asAgentCheck(check: ScreenCheck): Check | undefined {
  const { in: item, ...rest } = { in: undefined, ...check };
  if ('gone' in check && item) return undefined;
  return checkSchema.safeParse('control' in check ? { ...rest, control: check.control.label } : rest).data;
}

export function resultOf(check: ScreenCheck, { holds, observed }: Finding): CheckResult {
  const like = asAgentCheck(check);
  return { check: like, claim: describeFlowCheck(check), holds, observed, visual: like && isVisual(like) };
}

export async function evaluate(check: ScreenCheck, how: Comparison, signal: AbortSignal): Promise<Finding> {
  const { capture } = how.after;
  try {
    if (!('appears' in check || 'gone' in check || 'control' in check))
      return await evaluateCheck(check, how.after, how, signal);
    if (capture.readFailure) return { observed: 'the screen could not be read' };
    return 'control' in check ? await evaluateControl(check, how, signal) : evaluateText(check, capture);
  } catch (error) {
    signal.throwIfAborted();
    return { observed: messageOf(error) };
  }
}

function evaluateText(
  check: Extract<FlowCheck, { appears: string } | { gone: string }>,
  capture: Observation,
): Finding {
  const screen = semanticOf(capture);
  const [wanted, shouldShow] = 'appears' in check ? [check.appears, true] : [check.gone, false];
  const showsIn = (texts: string[]): boolean => texts.some((text) => hasWords(text, wanted));
  if (!check.in?.length) {
    const shows = showsIn([...textsOf(screen.nodes), ...(screen.toasts ?? [])]);
    if (!shows && screen.webContentMissing) return { observed: "the page's content has not arrived" };
    const others = shouldShow && !shows ? withOtherFigures(wanted, textsOf(screen.nodes)) : [];
    if (others.length > 0)
      return { holds: false, observed: `the page has ${describeItem(others)}`, isInSight: true, mayBeOutOfSight: true };
    return { holds: shows === shouldShow, mayBeOutOfSight: shouldShow };
  }
  const items = itemsWith(check.in, capture);
  if (!items[0]) return { holds: false, observed: `no item has ${describeItem(check.in)}`, mayBeOutOfSight: true };
  if (showsIn(textsOf(items.flat())) === shouldShow) return { holds: true };
  const has = items[0].flatMap((node) => (node.unlabeled ? [] : [node.value || node.label])).join(', ');
  // The edge of the list may cut the item in two.
  return { holds: false, observed: `that item has ${excerpt(has, 200)}`, isInSight: true, mayBeOutOfSight: shouldShow };
}

/** The texts that say what is wanted with other figures, as a wrong total does. It keeps the last five, since totals come last. */
function withOtherFigures(wanted: string, texts: string[]): string[] {
  const shapeOf = (text: string): string => searchable(maskFigures(text));
  if (maskFigures(wanted) === wanted) return [];
  const shape = shapeOf(wanted);
  // A bare number is part of too many texts.
  const fits = (text: string): boolean => (shape === '#' ? shapeOf(text) === shape : shapeOf(text).includes(shape));
  const alike = [...new Set(texts.filter(fits))];
  // "Pay ₹29" adds nothing to "₹29".
  return alike.filter((text) => !alike.some((other) => other.length < text.length && hasWords(text, other))).slice(-5);
}

async function evaluateControl(
  check: Extract<FlowCheck, { control: unknown }>,
  how: Comparison,
  signal: AbortSignal,
): Promise<Finding> {
  const { capture } = how.after;
  const uses: Use[] = 'checked' in check ? ['toggle'] : 'value' in check ? ['field', 'slider'] : ['touch'];
  const [node, other] = uses.flatMap((use) => matchesFor(controlOf(check), use, capture));
  if (!node) return { observed: 'no such control is on the screen', mayBeOutOfSight: true };
  if (other) return { observed: 'several controls fit', isInSight: true };
  const byId = { ...check, control: node.id };
  const finding = await evaluateCheck(byId, how.after, { ...how, chosenOn: semanticOf(capture) }, signal);
  return { ...finding, isInSight: true };
}
