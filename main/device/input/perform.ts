import { KEY_CODES, type ActionResult, type PhoneAction } from '../../../shared/device/actions';
import { hasCode, TapscopeError } from '../../../shared/errors';
import type { Point } from '../../../shared/geometry';
import { isLinkFailure } from '../adb/failures';
import { readScene } from '../facts/display';
import { checkOnDisplay, checkReachable, type Acting } from './acting';
import { launchApp, openLink } from './launching';
import { installFile, runShell } from './privileged';
import { scroll, scrollTo } from './scrolling';
import { setProgress } from './slider';
import { type } from './typing';

/** Android's own threshold is 400 to 500 ms. */
const PRESS_FOR_MS = 800;
const MAX_SWIPE_MS = 60_000;
/** The first Android whose `input` takes a display. */
const INPUT_DISPLAY_SDK = 29;

/** Looks just before the finger goes down, since a keyboard may have come up after the caller's capture. */
async function checkAim({ link, signal }: Acting, from: Point, to: Point = from): Promise<void> {
  const scene = await readScene(link, signal);
  checkReachable(from, scene);
  checkOnDisplay(to, scene);
}

function pressKey({ input, sdk }: Acting, code: number): Promise<void> {
  return sdk >= INPUT_DISPLAY_SDK ? input.keyOnMainDisplay(code) : input.keys(code);
}

export async function act(acting: Acting, action: PhoneAction): Promise<ActionResult> {
  const { input } = acting;
  switch (action.type) {
    case 'tap':
      await checkAim(acting, action.point);
      await input.tap(action.point);
      return {};
    case 'long_press':
      await checkAim(acting, action.point);
      await input.swipe(action.point, action.point, PRESS_FOR_MS);
      return {};
    case 'swipe':
      if (!(action.durationMs >= 1 && action.durationMs <= MAX_SWIPE_MS)) {
        throw new TapscopeError('bad-input', `Give the swipe a duration from 1 to ${MAX_SWIPE_MS} ms.`);
      }
      await checkAim(acting, action.from, action.to);
      await input.swipe(action.from, action.to, action.durationMs);
      return {};
    case 'key':
      await pressKey(acting, KEY_CODES[action.key]);
      return {};
    case 'scroll':
      await scroll(acting, action.region, action.direction);
      return {};
    case 'scroll_to':
      return scrollTo(acting, action);
    case 'type':
      return type(acting, action);
    case 'set_progress':
      return setProgress(acting, action);
    case 'launch_app':
      return launchApp(acting, action.app);
    case 'open_link':
      return openLink(acting, action.url);
    case 'shell':
      return runShell(acting, action.command);
    case 'install':
      return installFile(acting, action.path);
  }
}

/** What a failure means once part of an action has been sent. */
export function afterSending(error: unknown): unknown {
  if (!isLinkFailure(error) && !hasCode(error, 'timeout')) return error;
  const what = error.code === 'timeout' ? 'The phone stopped answering' : 'The link to the phone dropped';
  return new TapscopeError(
    'fate-unknown',
    `${what} after the action was sent, so it may or may not have happened. Look at the screen before repeating it.`,
    { cause: error },
  );
}
