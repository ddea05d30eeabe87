import type { PhoneAction } from '../../device/actions';
import type { CheckResult } from './verdict';

const CLAIMS: Partial<Record<PhoneAction['type'], string>> = {
  read: 'its text is read',
  copy: 'the clipboard holds the text',
  grant: 'the app has the permissions',
  stop_app: 'Android has stopped the app',
};

/** For actions that need change nothing on the screen. Each is confirmed as it is carried out, or else throws. */
export function confirmedBySending({ type }: PhoneAction): CheckResult | undefined {
  const claim = CLAIMS[type];
  return claim === undefined ? undefined : { claim, holds: true };
}
