import { KEY_CODES, type ActionResult, type DeviceAction } from '../../../shared/device/actions';
import { hasCode, TapscopeError } from '../../../shared/errors';
import type { Point } from '../../../shared/geometry';
import { isLinkFailure } from '../adb/failures';
import { readWindowState } from '../facts/display';
import { checkOnDisplay, checkReachable, type ActionContext } from './action-context';
import { copy } from './clipboard';
import { doubleTap, drag, pinch } from './gestures';
import { findIcon, launchApp, openLink } from './launching';
import { installFile, runShell } from './privileged';
import { scroll, scrollTo } from './scrolling';
import { clearData, grant } from './set-up';
import { setProgress } from './slider';
import { stopApp } from './stopping';
import { type } from './typing';

/** Android's own threshold is 400 to 500 ms. */
const PRESS_FOR_MS = 800;
const MAX_SWIPE_MS = 60_000;
/** The first Android whose `input` takes a display. */
const INPUT_DISPLAY_SDK = 29;

/** Checks that the points can be touched. A keyboard may have come up since the caller's capture. */
async function checkAim({ link, signal }: ActionContext, from: Point, to: Point = from): Promise<void> {
  const state = await readWindowState(link, signal);
  checkReachable(from, state);
  checkOnDisplay(to, state);
}

function pressKey({ input, sdk }: ActionContext, code: number): Promise<void> {
  return sdk >= INPUT_DISPLAY_SDK ? input.keyOnMainDisplay(code) : input.keys(code);
}

export async function act(context: ActionContext, action: DeviceAction): Promise<ActionResult> {
  const { input } = context;
  switch (action.type) {
    case 'tap':
      await checkAim(context, action.point);
      await input.tap(action.point);
      return {};
    case 'long_press':
      await checkAim(context, action.point);
      await input.swipe(action.point, action.point, PRESS_FOR_MS);
      return {};
    case 'double_tap':
      await checkAim(context, action.point);
      return doubleTap(context, action.point);
    case 'drag':
      await checkAim(context, action.from, action.to);
      return drag(context, action.from, action.to);
    case 'pinch':
      return pinch(context, action.area, action.zoom);
    case 'copy':
      return copy(context, action.text);
    case 'stop_app':
      return stopApp(context, await findIcon(context, action.app));
    case 'swipe':
      if (!(action.durationMs >= 1 && action.durationMs <= MAX_SWIPE_MS)) {
        throw new TapscopeError('bad-input', `Give the swipe a duration from 1 to ${MAX_SWIPE_MS} ms.`);
      }
      await checkAim(context, action.from, action.to);
      await input.swipe(action.from, action.to, action.durationMs);
      return {};
    case 'key':
      await pressKey(context, KEY_CODES[action.key]);
      return {};
    case 'scroll':
      await scroll(context, action.region, action.direction);
      return {};
    case 'scroll_to':
      return scrollTo(context, action);
    case 'type':
      return type(context, action);
    case 'set_progress':
      return setProgress(context, action);
    case 'launch_app': {
      const icon = await findIcon(context, action.app);
      if (action.reset) await (action.reset === 'data' ? clearData : stopApp)(context, icon);
      if (action.grant?.length) await grant(context, icon, action.grant);
      return launchApp(context, icon);
    }
    case 'grant':
      return grant(context, await findIcon(context, action.app), action.permissions);
    case 'rotate':
      context.onSend();
      return context.rotation.turn(action.to, context.signal);
    case 'open_link':
      return openLink(context, action.url);
    case 'shell':
      return runShell(context, action.command);
    case 'install':
      return installFile(context, action.path);
  }
}

/** The error to report for a failure that came after part of an action was sent. */
export function afterSending(error: unknown): unknown {
  if (!isLinkFailure(error) && !hasCode(error, 'timeout')) return error;
  const what = error.code === 'timeout' ? 'The phone stopped answering' : 'The link to the phone dropped';
  return new TapscopeError(
    'fate-unknown',
    `${what} after the action was sent, so it may or may not have happened. Look at the screen before repeating it.`,
    { cause: error },
  );
}
