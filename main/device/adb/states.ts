import type { PhoneInfo } from '../../../shared/device/phones';
import { TapscopeError } from '../../../shared/errors';
import { OFFLINE_ADVICE, UNAUTHORIZED_ADVICE } from './failures';

export type ConnectionState = Pick<PhoneInfo, 'state' | 'advice'>;

export const READY: ConnectionState = { state: 'ready' };

export const DISCONNECTED: ConnectionState = {
  state: 'disconnected',
  advice: 'The phone is not connected. Plug it in or connect it over Wi-Fi, and Tapscope carries on by itself.',
};

/** For a link that cannot be used yet. adb's `device` is one too, until the phone has answered a first command. */
export function connectionStateOf(adbState: string): ConnectionState {
  if (adbState === 'unauthorized') return { state: 'unauthorized', advice: UNAUTHORIZED_ADVICE };
  if (adbState === 'offline') return { state: 'offline', advice: OFFLINE_ADVICE };
  if (['device', 'connecting', 'authorizing'].includes(adbState)) {
    return { state: 'connecting', advice: 'The phone is still connecting. If this lasts, plug it in again.' };
  }
  if (adbState.startsWith('no permissions')) {
    return {
      state: 'unusable',
      advice:
        'This user may not open the phone\'s USB device. Install udev rules for Android, join the "plugdev" group, ' +
        'then plug it in again.',
    };
  }
  const advice = ['bootloader', 'recovery', 'rescue', 'sideload'].includes(adbState)
    ? `The phone is in ${adbState} mode. Restart it into Android.`
    : `adb lists the phone as "${adbState}". Plug it in again, with USB debugging on.`;
  return { state: 'unusable', advice };
}

/** What a call to a phone that is not ready fails with. */
export function notReady({ state, advice = '' }: ConnectionState): TapscopeError {
  return new TapscopeError(state === 'unauthorized' || state === 'offline' ? state : 'disconnected', advice);
}
