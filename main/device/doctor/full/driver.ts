import type { DeviceAction } from '../../../../shared/device/actions';
import type { PhoneCapture } from '../../../../shared/device/phones';
import { hasCode, TapscopeError } from '../../../../shared/errors';
import { appOf } from '../../../../shared/semantic/semantic';
import { errorLine } from '../../adb/failures';
import { DISPLAY_OPTION_SDK, startFailure } from '../../input/launching';
import type { Phone } from '../../phone';

/** NEW_TASK and CLEAR_TASK, so that Settings shows its first page, whichever one it was left on. */
const FROM_THE_TOP = '0x10008000';
/** A slow phone may settle on the old screen before it shows the new one. */
const MAX_CAPTURES = 3;

/** The search is an app of its own on many phones, such as com.google.android.settings.intelligence. */
export const isSettings = (capture: PhoneCapture): boolean => /settings/i.test(appOf(capture));

/**
 * Reads and acts on a phone for the full doctor. `signal` is checked only between commands, because an interrupted
 * command could go on running and reverse an undo.
 */
export class Driver {
  constructor(
    readonly phone: Phone,
    readonly signal?: AbortSignal,
  ) {}

  async act(action: DeviceAction): Promise<string> {
    this.signal?.throwIfAborted();
    return (await this.phone.perform(action)).note ?? '';
  }

  shell(command: string): Promise<string> {
    return this.act({ type: 'shell', command });
  }

  /** Captures until `isExpected` is true, and after a few tries returns the last capture anyway. */
  async captureUntil(isExpected: (capture: PhoneCapture) => boolean = () => true): Promise<PhoneCapture> {
    for (let captures = 1; ; captures++) {
      this.signal?.throwIfAborted();
      const capture = await this.phone.capture({ settle: true });
      if (isExpected(capture) || captures === MAX_CAPTURES) return capture;
    }
  }

  /** Starts an activity on the display that input goes to. Returns why the phone would not, if so. */
  async start(intent: string): Promise<string | undefined> {
    const sdk = Number(await this.shell('getprop ro.build.version.sdk'));
    try {
      return startFailure(await this.shell(`am start -W ${sdk >= DISPLAY_OPTION_SDK ? '--display 0 ' : ''}${intent}`));
    } catch (error) {
      if (!hasCode(error, 'command-failed')) throw error;
      return startFailure(error.message) ?? error.message;
    }
  }

  async startSettings(): Promise<void> {
    const failure = await this.start(`-a android.settings.SETTINGS -f ${FROM_THE_TOP}`);
    if (failure) throw new TapscopeError('launch-failed', `Settings did not start (${errorLine(failure)}).`);
  }

  /** The first page of Settings. Nothing is touched on a screen that did not come from here. */
  async openSettings(): Promise<PhoneCapture> {
    await this.startSettings();
    const capture = await this.captureUntil(isSettings);
    if (isSettings(capture)) return capture;
    throw new TapscopeError(
      'launch-failed',
      'Settings was started, but something else is in front. Unlock the phone, close any dialog, and try again.',
    );
  }
}
