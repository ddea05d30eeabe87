import type { Command } from '../sh/command';
import { COVER_DISPLAY_ID, DISPLAY_ID } from '../system/display';
import { apkPathOf } from '../system/packages';
import { dumpMediaSessions } from './dumpsys-media';
import { dumpWindow } from './dumpsys-window';

/** `cmd display get-displays`. */
export const listDisplays: Command = ({ handset: { system }, print }) => {
  const { size, rotation, awake, densityDpi } = system.display;
  const describe = (id: string, at: number): string =>
    `Display id ${at}: DisplayInfo{"Built-in Screen", displayId ${at}, displayGroupId 0, FLAG_SECURE, FLAG_TRUSTED, ` +
    `real ${at ? '720 x 748' : `${size.width} x ${size.height}`}, rotation ${at ? 0 : rotation}, ` +
    `state ${awake && !at ? 'ON' : 'OFF'}, type INTERNAL, uniqueId "local:${id}", density ${densityDpi} dpi}`;
  const ids = system.faults.has('screencap-warning') ? [DISPLAY_ID, COVER_DISPLAY_ID] : [DISPLAY_ID];
  print('Displays:', ...ids.map(describe));
};

const SERVICES: Record<string, Command> = {
  window: dumpWindow,
  media_session: dumpMediaSessions,
  battery: ({ print }) =>
    print(
      'Current Battery Service state:',
      '  AC powered: false',
      '  USB powered: true',
      '  level: 82',
      '  scale: 100',
    ),
  /** `mIsInputViewShown` stays true after the keyboard hides. */
  input_method({ handset: { screen, tasks }, print }) {
    const shown = screen.keyboardBounds() !== undefined;
    print(
      'Current Input Method Manager state:',
      '  mCurMethodId=com.android.inputmethod.latin/.LatinIME',
      `  mRequestedShowExplicitly=${shown} mShowForced=false mImeHiddenByDisplayPolicy=false mInputShown=${shown}`,
      '  mSystemReady=true mInteractive=true',
      `  mIsInputViewShown=${tasks.page.editor !== undefined} mStatusIcon=0`,
    );
  },
  power: ({ handset: { system }, print }) =>
    print(
      'POWER MANAGER (dumpsys power)',
      '',
      'Power Manager State:',
      `  mWakefulness=${system.display.awake ? 'Awake' : 'Asleep'}`,
      '  mWakefulnessChanging=false',
      '  mIsPowered=true',
      `  mScreenOffTimeoutSetting=${system.settings.system.screen_off_timeout}`,
      `  mStayOnWhilePluggedInSetting=${system.settings.global.stay_on_while_plugged_in}`,
    ),
  package({ handset, args: [name = ''], print }) {
    const installed = handset.packages.get(name);
    if (!installed) return print('Dexopt state:', `  Unable to find package: ${name}`);
    print(
      'Packages:',
      `  Package [${name}] (3fa81c2):`,
      `    codePath=${apkPathOf(installed).replace('/base.apk', '')}`,
      `    versionCode=${installed.versionCode} minSdk=26 targetSdk=34`,
      `    versionName=${installed.versionName}`,
      '    User 0: ceDataInode=16412 installed=true hidden=false suspended=false stopped=false enabled=0',
      '      runtime permissions:',
      ...[...(installed.permissions ?? [])].map(
        ([permission, is]) => `        ${permission}: granted=${is}, flags=[ ]`,
      ),
    );
  },
};

export const dumpsys: Command = async (invocation) => {
  const [service = '', ...args] = invocation.args;
  await invocation.handset.system.take(invocation.process.signal, 90);
  if (!Object.hasOwn(SERVICES, service)) return invocation.fail(`Can't find service: ${service}`, 0);
  return SERVICES[service]!({ ...invocation, args });
};
