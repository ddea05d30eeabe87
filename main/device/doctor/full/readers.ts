import { SERVER_PACKAGE } from '../../fast-reader/install';
import type { Changes } from './changes';
import type { Driver } from './driver';

/** How the fast reader stood before the trials. */
export type FastReaderUse = 'on' | 'released' | 'absent';

/** Has the phone read by dumps, until the changes are put back. */
export async function switchToDump({ phone }: Driver, changes: Changes): Promise<FastReaderUse> {
  const { fast } = phone.info().reader;
  if (fast === 'not-installed') return 'absent';
  if (fast === 'released') return 'released';
  // One that failed to install was never on, and counts as not installed once it is released.
  const isInstalled = (): boolean => phone.info().reader.fast !== 'not-installed';
  changes.note({
    byHand: 'Switch the fast reader on again.',
    undo: async () => isInstalled() && phone.fastReader.enable(),
  });
  await phone.fastReader.release();
  return isInstalled() ? 'on' : 'absent';
}

/** Why the fast reader must not be tried, if so. */
export async function whyNotFast(driver: Driver, use: FastReaderUse, isAgreed: boolean): Promise<string | undefined> {
  if (use === 'on') return undefined;
  if (!isAgreed) return 'It is not switched on, and is started for these trials only if you agree.';
  // A phone with a profile that adb may not look into complains, and lists the packages all the same.
  if (use === 'absent' && (await driver.shell(`pm list packages ${SERVER_PACKAGE}; true`)).includes('package:')) {
    return "Appium's own copy is on the phone, and could not be put back. Switch the fast reader on to have it tried.";
  }
  return undefined;
}

/** Has the phone read by the fast reader, until the changes are put back. */
export async function switchToFast({ phone }: Driver, changes: Changes, use: FastReaderUse): Promise<string> {
  if (use === 'absent') changes.note({ byHand: 'Remove the fast reader.', undo: () => phone.fastReader.remove() });
  if (use === 'released') changes.note({ byHand: 'Release the fast reader.', undo: () => phone.fastReader.release() });
  await phone.fastReader.enable();
  return use === 'absent' ? 'It was installed for these trials, and runs.' : 'It runs.';
}
