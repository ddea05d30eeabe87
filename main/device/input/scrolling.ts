import { count } from '../../../shared/text/amounts';
import { MAX_SWIPES, type ActionResult, type Direction, type PhoneAction } from '../../../shared/device/actions';
import { scrollPath } from '../../../shared/device/finger';
import { sameButForLive } from '../../../shared/diff/live';
import { TapscopeError } from '../../../shared/errors';
import { whyNotFound } from '../../../shared/explain/not-found';
import { type Bounds, distanceBetween, dpToPx, type Point } from '../../../shared/geometry';
import { showsText } from '../../../shared/semantic/find-text';
import { semanticOf } from '../../../shared/semantic/semantic';
import { readWindowState, type WindowState } from '../facts/display';
import { underKeyboard, type ActionContext } from './action-context';

/** `input swipe` lifts the finger at full speed. At this one a list coasts for less than a row. */
const DP_PER_SECOND = 450;
const MIN_DURATION_MS = 250;
/** Less than this is taken for a tap. */
const MIN_TRAVEL_DP = 16;

interface Stroke {
  from: Point;
  to: Point;
  durationMs: number;
}

export function slowStroke(from: Point, to: Point, display: { densityDpi: number }): Stroke {
  const seconds = distanceBetween(from, to) / dpToPx(DP_PER_SECOND, display);
  return { from, to, durationMs: Math.max(MIN_DURATION_MS, Math.round(seconds * 1000)) };
}

export function scrollStroke(region: Bounds, direction: Direction, state: WindowState): Stroke {
  const isTooShort = ([from, to]: [Point, Point]): boolean => distanceBetween(from, to) < dpToPx(MIN_TRAVEL_DP, state);
  if (isTooShort(scrollPath(region, direction, { ...state, keyboard: { shown: false } }))) {
    throw new TapscopeError('off-screen', 'Too little of that region is on the screen to swipe in. Pick a larger one.');
  }
  const path = scrollPath(region, direction, state);
  if (isTooShort(path)) throw underKeyboard();
  return slowStroke(...path, state);
}

export async function scroll(
  { link, signal, input }: ActionContext,
  region: Bounds,
  direction: Direction,
): Promise<void> {
  const { from, to, durationMs } = scrollStroke(region, direction, await readWindowState(link, signal));
  await input.swipe(from, to, durationMs);
}

export async function scrollTo(
  context: ActionContext,
  action: PhoneAction & { type: 'scroll_to' },
): Promise<ActionResult> {
  const { captures, signal } = context;
  const { region, direction, text } = action;
  if (!text.trim()) throw new TapscopeError('bad-input', 'Give the text to scroll to.');
  const maxSwipes = Math.min(action.maxSwipes, MAX_SWIPES);

  let capture = await captures.atRest(signal);
  let swipes = 0;
  while (!showsText(semanticOf(capture), text)) {
    if (!(swipes < maxSwipes)) {
      throw new TapscopeError(
        'not-found',
        `"${text}" did not show in ${count(swipes, 'swipe')}. ${whyNotFound(capture, text, 'Scroll on, or search for it.')}`,
      );
    }
    await scroll(context, region, direction);
    swipes++;
    const before = capture;
    capture = await captures.atRest(signal);
    if (!sameButForLive(before, capture)) continue;
    throw new TapscopeError(
      'not-found',
      `The list ended after ${count(swipes, 'swipe')} ${direction}, and "${text}" did not show. ` +
        whyNotFound(capture, text, 'Try the other direction.'),
    );
  }
  return { note: swipes ? `"${text}" shows after ${count(swipes, 'swipe')}.` : `"${text}" was already showing.` };
}
