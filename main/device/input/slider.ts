import type { ActionResult, PhoneAction } from '../../../shared/device/actions';
import { pointOnSlider } from '../../../shared/device/finger';
import { TapscopeError } from '../../../shared/errors';
import { centreOf, containsPoint, type Bounds } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { dumpWindows, readWindowState } from '../facts/display';
import { isRightToLeftWindow } from '../facts/focus';
import { checkReachable, type ActionContext, tryToRead } from './action-context';

/** A value this near the percentage asked for shows that the range is 0 to 100, and that the inset is a little off. */
const NEAR_MISS = 4;
/** Below this, a value in a short range such as 0 to 7 would pass for a near miss. */
const MIN_CORRECTED_PERCENT = 12;
const MAX_CORRECTIONS = 2;

async function readValue(context: ActionContext, slider: Bounds): Promise<string | undefined> {
  const capture = await tryToRead(context);
  const nodes = capture ? semanticOf(capture).nodes : [];
  return nodes.find((node) => node.role === 'slider' && containsPoint(node.bounds, centreOf(slider)))?.value;
}

/** Sets a slider by tapping it. Setting its value directly would need its range, which Android does not report. */
export async function setProgress(
  context: ActionContext,
  { slider, percent }: PhoneAction & { type: 'set_progress' },
): Promise<ActionResult> {
  if (!(percent >= 0 && percent <= 100)) throw new TapscopeError('bad-input', 'Give a percentage from 0 to 100.');
  const { link, signal, input } = context;
  const [state, windows] = await Promise.all([readWindowState(link, signal), dumpWindows(link, signal)]);
  let rightToLeft = isRightToLeftWindow(windows, state.focus.windowId) ?? state.rightToLeft;
  const tapAt = async (aim: number): Promise<string | undefined> => {
    const point = pointOnSlider(slider, aim, { ...state, rightToLeft });
    checkReachable(point, state);
    await input.tap(point);
    return readValue(context, slider);
  };
  const isNear = (value: string | undefined, wanted: number): boolean =>
    Math.abs(wanted - parseFloat(value ?? '')) <= NEAR_MISS;

  let value = await tapAt(percent);
  // Players and older apps keep their sliders left to right in any language, which only the value read back shows.
  if (rightToLeft && !isNear(value, percent) && isNear(value, 100 - percent)) {
    rightToLeft = false;
    value = await tapAt(percent);
    // The first value was a coincidence, in a range other than 0 to 100.
    rightToLeft = !isNear(value, percent);
    if (rightToLeft) value = await tapAt(percent);
  }
  for (let aim = percent, corrections = 0; value !== undefined; corrections++) {
    const miss = percent - parseFloat(value);
    const correctable = Math.abs(miss) > 0.5 && isNear(value, percent) && percent >= MIN_CORRECTED_PERCENT;
    if (!correctable || corrections === MAX_CORRECTIONS) return { note: `The slider now reads ${value}.` };
    aim += miss;
    value = await tapAt(aim);
  }
  return { note: `Tapped the slider at ${percent}%. The tree does not tell its value.` };
}
