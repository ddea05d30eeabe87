import type { SettingsChange } from './temporary-settings';

/** Keeps the screen on. The timeout works on battery too. The other holds on a cable, where a vendor caps the timeout. */
export const KEEP_AWAKE: SettingsChange = {
  subject: 'awake',
  settings: [
    { table: 'system', name: 'screen_off_timeout', value: '2147483647' },
    { table: 'global', name: 'stay_on_while_plugged_in', value: '7' },
  ],
  whenDenied:
    'The phone does not let adb change its screen timeout, so it may fall asleep. Switch on "Stay awake" in ' +
    'Developer options.',
};
