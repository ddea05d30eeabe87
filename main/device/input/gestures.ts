import delay from 'delay';
import type { ActionResult, Zoom } from '../../../shared/device/actions';
import { pinchPaths } from '../../../shared/device/finger';
import { TapscopeError } from '../../../shared/errors';
import { type Bounds, distanceBetween, dpToPx, type Point } from '../../../shared/geometry';
import { isLinkFailure } from '../adb/failures';
import { readWindowState } from '../facts/display';
import type { ScrcpyControl } from '../mirror/scrcpy-control';
import type { ActionContext } from './action-context';
import { needsScrcpy } from './clipboard';

/** Android takes a second tap for a double tap from 40 to 300 ms after the first has lifted. */
const TAP_GAP_MS = 120;
/** Android's long press takes 400 to 500 ms. */
const HOLD_MS = 800;
/** A finger that lifts while it moves flings what it holds. */
const REST_MS = 150;
const MOVE_MS = 400;
const MOVE_STEPS = 20;
/** `input draganddrop` counts its hold as part of this, and then jumps that share of the way. */
const SHELL_DRAG_MS = 2500;
const MIN_PINCH_TRAVEL_DP = 16;

type Path = [from: Point, to: Point];

/** Puts a finger down for each path, moves them together, and lifts them. A stopped action lifts none: it cancels. */
async function stroke(
  { link, signal, onSend, mirrorGeometry }: ActionContext,
  control: ScrcpyControl,
  paths: Path[],
  { holdMs = 0, times = 1 } = {},
): Promise<ActionResult> {
  const { size } = await readWindowState(link, signal);
  const geometry = mirrorGeometry() ?? { display: size, video: size };
  const send = (phase: 'down' | 'move' | 'up' | 'cancel', done: number): void =>
    paths.forEach(([from, to], finger) => {
      const point: Point = [from[0] + (to[0] - from[0]) * done, from[1] + (to[1] - from[1]) * done];
      control.touch(phase, point, geometry, finger === 0 ? 0 : 1);
    });
  const moves = paths.some((path) => distanceBetween(...path) > 0);
  onSend();
  for (let time = 0; time < times; time++) {
    send('down', 0);
    try {
      if (holdMs > 0) await delay(holdMs, { signal });
      for (let step = 1; moves && step <= MOVE_STEPS; step++) {
        send('move', step / MOVE_STEPS);
        await delay(step < MOVE_STEPS ? MOVE_MS / MOVE_STEPS : REST_MS, { signal });
      }
    } catch (error) {
      send('cancel', 0);
      // scrcpy forgets a finger only when it lifts, which does nothing once the gesture is cancelled.
      send('up', 0);
      throw error;
    }
    send('up', 1);
    // After the last time, this lets the server act before it may be ended.
    await delay(TAP_GAP_MS, { signal });
  }
  return {};
}

async function scrcpyIfAny({ scrcpy, signal }: ActionContext): Promise<ScrcpyControl | undefined> {
  return scrcpy().catch((error: unknown) => {
    if (signal.aborted || isLinkFailure(error)) throw error;
    return undefined;
  });
}

export async function doubleTap(context: ActionContext, point: Point): Promise<ActionResult> {
  const control = await scrcpyIfAny(context);
  if (control) return stroke(context, control, [[point, point]], { times: 2 });
  // One `input` may take longer to start than a double tap allows, so the second does not wait for the first.
  const { input, signal } = context;
  await Promise.all([input.tap(point), delay(TAP_GAP_MS, { signal }).then(() => input.tap(point))]);
  return { note: 'Without scrcpy the taps cannot be timed exactly, so the app may have taken them for two.' };
}

export async function drag(context: ActionContext, from: Point, to: Point): Promise<ActionResult> {
  const control = await scrcpyIfAny(context);
  if (control) return stroke(context, control, [[from, to]], { holdMs: HOLD_MS });
  await context.input.dragAndDrop(from, to, SHELL_DRAG_MS);
  return {};
}

/** `input` has one finger only, so there is no other way than scrcpy. */
export async function pinch(context: ActionContext, area: Bounds, zoom: Zoom): Promise<ActionResult> {
  const state = await readWindowState(context.link, context.signal);
  const paths = pinchPaths(area, zoom, state);
  if (distanceBetween(...paths[0]) < dpToPx(MIN_PINCH_TRAVEL_DP, state))
    throw new TapscopeError('off-screen', 'That is too small to pinch. Pick something larger, or give no target.');
  return stroke(context, await context.scrcpy().catch(needsScrcpy('A pinch')), paths);
}
