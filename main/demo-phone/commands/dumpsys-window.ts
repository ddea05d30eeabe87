import type { Bounds } from '../../../shared/geometry';
import { shortString, type AxWindow } from '../accessibility/node';
import type { Handset } from '../handset';
import { shortComponent } from '../screen/activity';
import { KEYBOARD_PACKAGE } from '../screen/keyboard';
import type { Command } from '../sh/command';
import { SECOND_DISPLAY, type SecondDisplay } from '../system/display';
import type { System } from '../system/system';
import { NAVIGATION_BAR_DP, STATUS_BAR_DP } from '../ui/theme';

type Listed = Pick<AxWindow, 'name' | 'packageName' | 'type' | 'bounds'> & { visible: boolean };

const WINDOW_TYPES = { application: 'BASE_APPLICATION', 'input-method': 'INPUT_METHOD', system: 'STATUS_BAR' };

/** `dumpsys window`, as Android 14 has it: the focus lines are under `displays`, and not under `windows`. */
export const dumpWindow: Command = ({ handset, args, print }) => {
  const section = args.find((arg) => !arg.startsWith('-'));
  if (section === undefined) return print(...policy(handset), '', ...displays(handset), '', ...windows(handset));
  if (section === 'policy') return print(...policy(handset));
  if (section === 'displays') return print(...displays(handset));
  if (section === 'windows') return print(...windows(handset));
  const named = listedWindows(handset).filter(({ name }) => name.includes(section));
  if (named.length > 0) print(...windows(handset, named));
  else print(`Bad window command, or no windows match: ${section}`, 'Use -h for help.');
};

function activityRecord({ screen, tasks }: Handset): string {
  const { packageName, activity, taskId } = screen.focus();
  return `ActivityRecord{${hashOf(activity)} u${tasks.userInFront} ${shortComponent(packageName, activity)} t${taskId}}`;
}

function hashOf(name: string): string {
  return [...name].reduce((hash, character) => (hash * 31 + character.charCodeAt(0)) % 0xfffffff, 7).toString(16);
}

function windowName({ system, screen, tasks }: Handset, name: string): string {
  const isActivity = name.includes('/');
  const title = `u${isActivity ? tasks.userInFront : 0} ${name}`;
  if (!system.faults.has('vivo-windows')) return `Window{${hashOf(name)} ${title}}`;
  if (isActivity) return `Window{${hashOf(name)} ${title} type=1 }`;
  const owner = screen.windows().find((window) => window.name === name)?.packageName ?? KEYBOARD_PACKAGE;
  return `Window{${owner}:${hashOf(name)} ${title} type=${name === 'InputMethod' ? 2011 : 2040} }`;
}

function configuration({ faults }: System): string {
  return `{1.0 310mcc260mnc ${faults.has('right-to-left') ? '[ar_EG] ldrtl' : '[en_US] ldltr'} nrml long finger}`;
}

function windowFlags({ faults }: System, isSecure: boolean): string {
  if (faults.has('samsung-windows')) return isSecure ? '81802100' : '81800100';
  return `LAYOUT_IN_SCREEN${isSecure ? ' SECURE' : ''} SPLIT_TOUCH HARDWARE_ACCELERATED DRAWS_SYSTEM_BAR_BACKGROUNDS`;
}

function policy({ system: { display } }: Handset): string[] {
  const locked = display.keyguard !== 'none';
  return [
    'WINDOW MANAGER POLICY STATE (dumpsys window policy)',
    '    mSafeMode=false mSystemReady=true mSystemBooted=true',
    '    KeyguardServiceDelegate',
    `      showing=${locked}`,
    '      occluded=false',
    `      secure=${display.keyguard === 'pin'}`,
    `      screenState=SCREEN_STATE_${display.awake ? 'ON' : 'OFF'}`,
    '      KeyguardStateMonitor',
    `        mIsShowing=${locked}`,
    '        mSimSecure=false',
    `        mInputRestricted=${locked}`,
  ];
}

function displays(handset: Handset): string[] {
  const { system, screen } = handset;
  const { display } = system;
  const { width, height } = display.size;
  const { size: physical, densityDpi } = display.panel;
  const base = display.naturalSize;
  const isOverridden = Boolean(display.override.size ?? display.override.densityDpi);
  const statusBar = Math.round(STATUS_BAR_DP * display.pxPerDp);
  const appHeight = height - Math.round(NAVIGATION_BAR_DP * display.pxPerDp);
  const keyboard = screen.keyboardBounds();
  const ime = keyboard
    ? `frame=${shortString(keyboard)} visibleFrame=${shortString(keyboard)} visible=true`
    : 'frame=[0,0][0,0] visible=false';
  const inTransition = system.faults.has('real-latency') && performance.now() - handset.tasks.switchedMs < 200;
  const mirrors = system.processes
    .list()
    .filter(({ argv }) => argv[0] === 'app_process' && argv[1] === '/' && !argv.includes('video=false'));
  return [
    'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
    ...mirrors.flatMap(({ pid }) => idleDisplay((pid % 100) + 2, '576x1280', 1)),
    ...(system.faults.has('focus-null-first') ? idleDisplay(1, '720x748', 340) : []),
    '  Display: mDisplayId=0 (organized)',
    `    init=${physical.width}x${physical.height} ${densityDpi}dpi mMinSizeOfResizeableTaskDp=220` +
      (isOverridden ? ` base=${base.width}x${base.height} ${display.densityDpi}dpi` : '') +
      ` cur=${width}x${height} app=${width}x${appHeight} rng=${base.width}x${base.width - statusBar}-${base.height}x${base.height - statusBar}`,
    '    deferred=false mLayoutNeeded=false',
    '',
    `  overrideConfig=${configuration(system)}`,
    `  mCurrentFocus=${inTransition || display.second?.hasFocus ? 'null' : windowName(handset, screen.focus().window)}`,
    `  mFocusedApp=${activityRecord(handset)}`,
    '',
    '  DisplayPolicy',
    `    mAwake=${display.awake} mScreenOnEarly=${display.awake} mScreenOnFully=${display.awake}`,
    `    mShowingDream=false mDreamingLockscreen=${display.keyguard !== 'none'}`,
    '',
    '  DisplayRotation',
    '    mCurrentAppOrientation=SCREEN_ORIENTATION_UNSPECIFIED',
    `    mRotation=${display.rotation} mDeferredRotationPauseCount=0`,
    '    mLandscapeRotation=ROTATION_90 mSeascapeRotation=ROTATION_270',
    '    mPortraitRotation=ROTATION_0 mUpsideDownRotation=ROTATION_180',
    '    WindowOrientationListener',
    `      mCurrentRotation=ROTATION_${display.rotation * 90}`,
    '',
    '  WindowInsetsStateController',
    '    InsetsState',
    `      mDisplayFrame=Rect(0, 0 - ${width}, ${height})`,
    `        InsetsSource id=5d1f0000 type=statusBars frame=${shortString([0, 0, width, statusBar])} visible=true flags=`,
    `        InsetsSource id=8a4c0001 type=navigationBars frame=${shortString([0, appHeight, width, height])} visible=true flags=`,
    `        InsetsSource id=3 type=ime ${ime} flags= insetsRoundedCornerFrame=false`,
    ...(display.second ? secondDisplay(display.second) : []),
  ];
}

function secondDisplay({ packageName, className, hasFocus }: SecondDisplay): string[] {
  const id = hashOf(className);
  return [
    `  Display: mDisplayId=${SECOND_DISPLAY} (organized)`,
    '    init=1920x1080 160dpi mMinSizeOfResizeableTaskDp=220 cur=1920x1080 app=1920x1080',
    '',
    `  mCurrentFocus=${hasFocus ? `Window{${id} u0 ${packageName}/${className}}` : 'null'}`,
    `  mFocusedApp=ActivityRecord{${id} u0 ${shortComponent(packageName, className)} t90}`,
  ];
}

/** A cover screen, or the virtual display that scrcpy captures through. */
function idleDisplay(id: number, size: string, densityDpi: number): string[] {
  return [
    `  Display: mDisplayId=${id} (organized)`,
    `    init=${size} ${densityDpi}dpi mMinSizeOfResizeableTaskDp=220 cur=${size} app=${size}`,
    '',
    '  mCurrentFocus=null',
    '  mFocusedApp=null',
    '',
    '  DisplayRotation',
    '    mRotation=0 mDeferredRotationPauseCount=0',
    '',
  ];
}

/** The keyboard's window is there even while it is hidden. */
function listedWindows({ screen }: Handset): Listed[] {
  const shown: Listed[] = screen.windows().map((window) => ({ ...window, visible: true }));
  const hidden: Listed = {
    name: 'InputMethod',
    packageName: KEYBOARD_PACKAGE,
    type: 'input-method',
    bounds: [0, 0, 0, 0],
    visible: false,
  };
  return shown.some(({ type }) => type === hidden.type) ? shown : [hidden, ...shown];
}

function windows(handset: Handset, listed = listedWindows(handset)): string[] {
  const { display, showsSecureWindow } = handset.system;
  const whole: Bounds = [0, 0, display.size.width, display.size.height];
  const describe = ({ name, packageName, type, bounds, visible }: Listed, at: number): string[] => {
    const isKeyboard = type === 'input-method';
    // The keyboard's frame is nearly the whole display. Only its insets and touchable region tell where the keys are.
    const frame: Bounds = isKeyboard ? [0, Math.round(STATUS_BAR_DP * display.pxPerDp), whole[2], whole[3]] : bounds;
    const inset = isKeyboard && visible ? bounds[1] - frame[1] : 0;
    return [
      `  Window #${at} ${windowName(handset, name)}:`,
      '    mDisplayId=0 rootTaskId=1',
      `    mOwnerUid=10100 showForAllUsers=false package=${packageName} appop=NONE`,
      `    mAttrs={(0,0)(fillxfill) sim={adjust=${isKeyboard ? 'pan' : 'resize'}} ty=${WINDOW_TYPES[type]} fmt=TRANSLUCENT`,
      `      fl=${windowFlags(handset.system, type === 'application' && showsSecureWindow)}`,
      '      bhv=DEFAULT}',
      `    mViewVisibility=0x${visible ? 0 : 8} mHaveFrame=true mObscured=false`,
      `    mGivenContentInsets=[0,${inset}][0,0] mGivenVisibleInsets=[0,${inset}][0,0]`,
      ...(isKeyboard ? [`    touchable region=SkRegion(${visible ? `(${bounds.join()})` : ''})`] : []),
      `    mFullConfiguration=${configuration(handset.system)}`,
      `    mHasSurface=${visible} isReadyForDisplay()=${visible} mWindowRemovalAllowed=false`,
      `    Frames: parent=${shortString(whole)} display=${shortString(whole)} frame=${shortString(frame)} last=${shortString(frame)} insetsChanged=false`,
      `    isOnScreen=${visible}`,
      `    isVisible=${visible}`,
    ];
  };
  return ['WINDOW MANAGER WINDOWS (dumpsys window windows)', ...listed.flatMap(describe)];
}
