import { SERVER_PACKAGE } from '../../fast-reader/install';
import type { UndoList } from './undo-list';
import type { Driver } from './driver';

/** The fast reader's state before the trials. */
export type FastReaderUse = 'on' | 'released' | 'absent';

/** Switches the phone to dumps, until the changes are undone. */
export async function switchToDump({ phone }: Driver, undoList: UndoList): Promise<FastReaderUse> {
  const { fast } = phone.info().reader;
  if (fast === 'not-installed') return 'absent';
  if (fast === 'released') return 'released';
  // One that failed to install was never on, and counts as not installed once it is released.
  const isInstalled = (): boolean => phone.info().reader.fast !== 'not-installed';
  undoList.add({
    manualFix: 'Switch the fast reader on again.',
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

/** Switches the phone to the fast reader, until the changes are undone. */
export async function switchToFast({ phone }: Driver, undoList: UndoList, use: FastReaderUse): Promise<string> {
  if (use === 'absent') undoList.add({ manualFix: 'Remove the fast reader.', undo: () => phone.fastReader.remove() });
  if (use === 'released')
    undoList.add({ manualFix: 'Release the fast reader.', undo: () => phone.fastReader.release() });
  await phone.fastReader.enable();
  return use === 'absent' ? 'It was installed for these trials, and runs.' : 'It runs.';
}
