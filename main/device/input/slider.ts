import type { ActionResult, PhoneAction } from '../../../shared/device/actions';
import { pointOnSlider } from '../../../shared/device/finger';
import { TapscopeError } from '../../../shared/errors';
import { centreOf, holds, type Bounds } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { isLinkFailure } from '../adb/failures';
import { readScene } from '../facts/display';
import { checkReachable, type Acting } from './acting';

/** A value this near the percentage asked for shows that the range is 0 to 100, and that the inset is a little off. */
const NEAR_MISS = 4;
/** Below this, a value in a short range such as 0 to 7 would pass for a near miss. */
const MIN_CORRECTED_PERCENT = 12;
const MAX_TAPS = 3;

async function readValue({ captures, signal }: Acting, slider: Bounds): Promise<string | undefined> {
  try {
    const { nodes } = semanticOf(await captures.atRest(signal));
    return nodes.find((node) => node.role === 'slider' && holds(node.bounds, centreOf(slider)))?.value;
  } catch (error) {
    if (signal.aborted || isLinkFailure(error)) throw error;
    return undefined;
  }
}

/** By touch, because setting a value directly needs the range, which Android does not tell. */
export async function setProgress(
  acting: Acting,
  { slider, percent }: PhoneAction & { type: 'set_progress' },
): Promise<ActionResult> {
  if (!(percent >= 0 && percent <= 100)) throw new TapscopeError('bad-input', 'Give a percentage from 0 to 100.');
  const scene = await readScene(acting.link, acting.signal);
  let aim = percent;
  for (let taps = 1; ; taps++) {
    const point = pointOnSlider(slider, aim, scene);
    checkReachable(point, scene);
    await acting.input.tap(point);
    const value = await readValue(acting, slider);
    if (value === undefined) return { note: `Tapped the slider at ${percent}%. The tree does not tell its value.` };
    const miss = percent - parseFloat(value);
    const correctable = Math.abs(miss) > 0.5 && Math.abs(miss) <= NEAR_MISS && percent >= MIN_CORRECTED_PERCENT;
    if (!correctable || taps === MAX_TAPS) return { note: `The slider now reads ${value}.` };
    aim += miss;
  }
}
