import { describe, expect, test } from 'vitest';
import { appNamed, parseAppNames, parseComponents } from '../../../main/device/facts/apps';
import { parseContacts } from '../../../main/device/facts/contacts';
import { parseDisplay, parseWm, readFocus } from '../../../main/device/facts/display';
import { isRightToLeftWindow, isSecureWindow, parseFocus } from '../../../main/device/facts/focus';
import { parseKeyboardInsets, parseKeyboardWindow } from '../../../main/device/facts/keyboard';
import { localeIn } from '../../../main/device/facts/window-dump';
import { filterLog } from '../../../main/device/facts/logcat';
import { parseMediaSessions } from '../../../main/device/facts/media';
import { parseWorkProfiles } from '../../../main/device/facts/profiles';
import { parseMainPanel, pngIn } from '../../../main/device/facts/screenshot';
import { parseLocked, parseScreenOn } from '../../../main/device/facts/system';
import { mainDisplayIn } from '../../../main/device/facts/window-dump';
import { installFailure } from '../../../main/device/adb/install-apk';
import { isChooser, startFailure } from '../../../main/device/input/launching';
import { parseOtherReaders } from '../../../main/device/tree/other-readers';
import { linkSaying } from './helpers';

describe('focus', () => {
  const MENU = 'mCurrentFocus=Window{8f1328e u0 PopupWindow:53a5957}\n';

  test.each([
    'mCurrentFocus=Window{5e9b13b u0 com.example/com.example.MainActivity}',
    'mCurrentFocus=Window{5e9b13b u10 com.example/com.example.MainActivity}',
    'mCurrentFocus=null\nmFocusedApp=null\nmCurrentFocus=Window{5e9b13b u0 com.example/com.example.MainActivity}',
    `${MENU}mFocusedApp=ActivityRecord{a646676 u0 com.example/.MainActivity t285}`,
    `${MENU}mFocusedApp=ActivityRecord{d9b8281 u0 com.example/.MainActivity} t57}`,
    `${MENU}mFocusedApp=AppWindowToken{38600b56 token=Token{9ea1171 ActivityRecord{2c7c4318 u0 com.example/.MainActivity t181}}}`,
  ])('names the app in %j', (dump) => {
    expect(parseFocus(dump)).toMatchObject({ packageName: 'com.example', activity: 'com.example.MainActivity' });
  });

  test('is unknown in a transition, and the system’s under the shade', () => {
    const app = '\nmFocusedApp=ActivityRecord{a646676 u0 com.example/.MainActivity t285}';
    expect(parseFocus(`mCurrentFocus=null${app}`)).toEqual({});
    expect(parseFocus(`mCurrentFocus=Window{1a2b3c u0 NotificationShade}${app}`).packageName).toBe(
      'com.android.systemui',
    );
  });

  const APP = 'mFocusedApp=ActivityRecord{a646676 u0 com.example/.MainActivity t285}';

  test.each([
    ['Window{1a u0 Application Error: com.example}', 'android'],
    ['Window{1a u10 Application Not Responding: com.example:remote}', 'android'],
    ['Window{android:1a u0 Application Error: com.example type=2003 }', 'android'],
    ['Window{1a u0 Bouncer}', 'com.android.systemui'],
    ['Window{com.vivo.upslide:1a u0 ControlCenter type=2014 }', 'com.vivo.upslide'],
    ['Window{com.example:1a u0 PopupWindow:53a5957 type=1000 }', 'com.example'],
    ['Window{1a u0 Bouncer.game/Bouncer.game.Main}', 'Bouncer.game'],
  ])('%s is owned by %s', (window, owner) => {
    expect(parseFocus(`mCurrentFocus=${window}\n${APP}`).packageName).toBe(owner);
  });

  test.each([
    ['BiometricPrompt', 'com.android.systemui', { packageName: 'com.android.systemui' }],
    ['PopupWindow:53a5957', 'com.example', { packageName: 'com.example', activity: 'com.example.MainActivity' }],
  ])('a window called %s is looked up, to learn whose it is', async (title, owner, expected) => {
    const windows = `  Window #1 Window{0b u0 StatusBar}:\n    mOwnerUid=1 package=com.other appop=NONE
  Window #2 Window{1a u0 ${title}}:\n    mOwnerUid=2 package=${owner} appop=NONE`;
    const displays = `mCurrentFocus=Window{1a u0 ${title}}\n${APP}`;
    const link = linkSaying((command) => (command.endsWith('displays') ? displays : windows));
    expect(await readFocus(link)).toEqual({ ...expected, windowId: '1a', isAsleep: false });
  });

  test('is the main display’s, wherever that is listed and whichever has the focus', () => {
    const other = (focus: string) => `  Display: mDisplayId=2\n  mCurrentFocus=${focus}
  mFocusedApp=ActivityRecord{77 u0 com.tv/.Player t9}\n`;
    const main = (focus: string) => `  Display: mDisplayId=0 (organized)\n  mCurrentFocus=${focus}\n  ${APP}\n`;
    const player = 'Window{77 u0 com.tv/com.tv.Player}';
    expect(parseFocus(other(player) + main('null')).packageName).toBe('com.example');
    expect(parseFocus(other(player) + main('Window{1a u0 PopupWindow:1}')).packageName).toBe('com.example');
    expect(parseFocus(other('null') + main('null'))).toEqual({});
  });

  test.each([
    ['fl=81812100', true],
    ['fl=2000\r', true],
    ['fl=a1810100', false],
    ['fl=0x2100', true],
    ['fl=DIM_BEHIND SECURE', true],
    ['fl=DIM_BEHIND', false],
    ['fl=1810100\n      pfl=2000', false],
  ])('secure, under an id such as vivo’s: %j', (flags, secure) => {
    const window = 'Window{com.bank:5e u0 PinPad type=2 }';
    const { windowId } = parseFocus(`mCurrentFocus=${window}`);
    expect(isSecureWindow(`  Window #3 ${window}:\n      ${flags}\n`, windowId!)).toBe(secure);
  });

  test('a window’s direction is its own app’s, which may not be the phone’s', () => {
    const dump = `  Window #1 Window{aa u0 StatusBar}:
    mFullConfiguration={1.0 ?mcc?mnc [en_GB,ar_EG] ldltr sw411dp}
  Window #2 Window{bb u0 com.news/.Main}:
    mFullConfiguration={1.0 ?mcc?mnc [iw_IL] ldrtl sw411dp}`;
    expect(['aa', 'bb', undefined].map((id) => isRightToLeftWindow(dump, id))).toEqual([false, true, undefined]);
  });

  test.each([
    ['overrideConfig={1.0 310mcc260mnc [pt_BR,en_US] ldltr sw411dp winConfig={ mBounds=Rect(0, 0 - 1, 1) }}', 'pt-BR'],
    ['mFullConfiguration={1.0 ?mcc?mnc [zh_CN_#Hans] ldltr}', 'zh-CN'],
    ['overrideConfig={0.0 ?mcc?mnc ?localeList ?layoutDir}\n mFullConfiguration={1.0 ?mcc?mnc [de] ldltr}', 'de'],
    ['mDisplayId=0', undefined],
  ])('the locale in %s is %s', (section, locale) => {
    expect(localeIn(section)).toBe(locale);
  });

  test('a secure window is told from its neighbours, by named flags or by hex', () => {
    const dump = `  Window #1 Window{aa u0 com.bank/.Pin}:
    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=LAYOUT_IN_SCREEN SECURE SPLIT_TOUCH
  Window #2 Window{bb u0 com.shop/.Main}:
    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=LAYOUT_IN_SCREEN SPLIT_TOUCH
  Window #3 Window{cc u0 com.old/.Pin}:
    mAttrs=WM.LayoutParams{(0,0)(fillxfill) ty=1 fl=#81812100 pfl=0x20000}`;
    expect(['aa', 'bb', 'cc', 'dd'].map((id) => isSecureWindow(dump, id))).toEqual([true, false, true, false]);
  });
});

describe('display', () => {
  test('is the main one, with its override, though the mirror’s virtual display is listed first', () => {
    const dump = `WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  Display: mDisplayId=6
    init=1280x576 1dpi cur=1280x576 app=1280x576
    mCurrentRotation=ROTATION_0
  Display: mDisplayId=0 (organized)
    init=1440x3200 560dpi mMinSizeOfResizeableTaskDp=220 base=1080x2400 420dpi cur=2400x1080 app=2400x1017
    mCurrentRotation=ROTATION_90`;
    expect(parseDisplay(mainDisplayIn(dump))).toEqual({
      size: { width: 2400, height: 1080 },
      densityDpi: 420,
      rotation: 1,
    });
  });

  test('by wm: the override wins, and is turned with the phone', () => {
    const output = 'Physical size: 1440x3200\nOverride size: 1080x2400\nPhysical density: 560\nOverride density: 420';
    expect(parseWm(output, 3)).toMatchObject({ size: { width: 2400, height: 1080 }, densityDpi: 420 });
    expect(parseWm("cmd: Can't find service: window", 0)).toBeUndefined();
  });

  test.each([
    ['mWakefulness=Awake', true],
    ['mWakefulness=Asleep', false],
    ['getWakefulnessLocked()=Dozing', false],
  ])('%s', (dump, on) => expect(parseScreenOn(dump)).toBe(on));

  test.each([
    ['mShowingLockscreen=true mShowingDream=false', true],
    ['mShowingDream=false mDreamingLockscreen=true', true],
    ['KeyguardStateMonitor\n        mIsShowing=true\n        mSimSecure=false', true],
    ['KeyguardStateMonitor\n        mIsShowing=false\n  Other\n  mIsShowing=true', false],
  ])('locked: %j', (dump, locked) => expect(parseLocked(dump)).toBe(locked));

  test('a panel’s id keeps every digit', () => {
    const displays = `Displays:
Display id 1: DisplayInfo{"Cover", displayId 1, state OFF, uniqueId "local:4619827677550801152", app 1080 x 2092}
Display id 0: DisplayInfo{"Inner", displayId 0, state ON, uniqueId "local:4619827677550801153", app 2208 x 1840}`;
    expect(parseMainPanel(displays)).toBe('4619827677550801153');
  });

  test('a PNG is cut out of the text around it, and one that is cut short is not a picture', () => {
    const png = Buffer.from('89504e470d0a1a0a' + '0d0a00' + '49454e44ae426082', 'hex');
    const warning = Buffer.from('[Warning] Multiple displays were found, but no display id was specified!\n');
    expect(pngIn(Buffer.concat([warning, png, warning]))).toEqual(png);
    expect(pngIn(png.subarray(0, -1))).toBeUndefined();
  });
});

describe('keyboard', () => {
  test.each([
    'InsetsSource type=ITYPE_IME frame=[0,1398][1080,2220] visibleFrame=[0,1398][1080,2220] visible=true',
    'InsetsSource id=3 type=ime frame=[0,1398][1080,2220] visible=true flags= sideHint=BOTTOM',
  ])('shown: %s', (line) => {
    expect(parseKeyboardInsets(line)).toEqual({ shown: true, bounds: [0, 1398, 1080, 2220] });
  });

  test('hidden is not the same as untold', () => {
    const hidden = 'InsetsSource id=3 type=ime frame=[0,0][0,0] visibleFrame=[0,1332][1080,2340] visible=false';
    expect(parseKeyboardInsets(hidden)).toEqual({ shown: false });
    expect(parseKeyboardInsets('InsetsSource id=1 type=statusBars frame=[0,0][1080,75] visible=true')).toBeUndefined();
  });

  test.each([
    ['touchable region=SkRegion((359,1269,1040,1912)(0,2088,1080,2220))', [359, 1269, 1040, 1912]],
    ['mGivenContentInsets=[0,1399][0,0]\n mFrame=[0,142][1080,2424] last=[0,142][1080,2424]', [0, 1541, 1080, 2424]],
    ['mFrame=[0,142][1080,2424]', undefined],
  ])('its window: %j', (dump, bounds) => expect(parseKeyboardWindow(dump)).toEqual(bounds));
});

test('media: each state goes with its own package, and stale sessions are left out', () => {
  const dump = `  Sessions Stack - have 4 sessions:
      package=com.old.player
      active=false
      state=PlaybackState {state=3, position=1, buffered position=0, speed=1.0, updated=1}
      package=com.spotify.music
      active=true
      state=PlaybackState {state=2, position=3209, buffered position=0, speed=1.0, updated=65749}
      metadata: size=3, description=Title, Artist, null
      package=com.radio
      active=true
      state=PlaybackState {state=PLAYING(3), position=3209}
      metadata: size=0, description=null, null, null
      package=com.idle
      active=true
      state=null`;
  expect(parseMediaSessions(dump)).toEqual([
    { packageName: 'com.spotify.music', state: 'paused', description: 'Title, Artist' },
    { packageName: 'com.radio', state: 'playing' },
    { packageName: 'com.idle', state: 'none' },
  ]);
});

test('contacts: a name may hold the separators, and a person synced twice is listed once', () => {
  const output = `Row: 0 display_name=Ana, data1=+52 1
Row: 1 display_name=Ana, data1=+521
Row: 2 display_name=Lee, Jr., data1=x, data1=555`;
  expect(parseContacts(output)).toEqual([
    { name: 'Ana', number: '+52 1' },
    { name: 'Lee, Jr., data1=x', number: '555' },
  ]);
});

describe('logcat', () => {
  const lines = [
    '--------- beginning of main',
    '07-22 06:15:16.870   600   610 I ActivityManager: Start proc 170:com.shop/u0a1 for activity',
    '07-22 06:15:16.871   170   170 D Cart    : loaded',
    '07-22 06:15:16.872   170   170 E AndroidRuntime: FATAL EXCEPTION: main',
    '07-22 06:15:16.873   200   200 E Other   : unrelated',
    '07-22 06:15:16.874 17064 17086 E appium  : Setting text hunter2',
    '07-22 06:15:16.875   300   300 W Cart    : restarted',
  ];
  const log = lines.join('\n');

  test('an app’s lines include those of its process that died', () => {
    expect(filterLog(log, { packageName: 'com.shop', minLevel: 'W' }, ['300'])).toEqual([lines[3], lines[6]]);
  });

  test('the limit counts after filtering, and the reader’s own lines never show', () => {
    expect(filterLog(log, { text: 'CART', limit: 1 }, [])).toEqual([lines[6]]);
    expect(filterLog(log, { text: 'hunter2' }, [])).toEqual([]);
    expect(filterLog(log, { limit: 0 }, [])).toEqual([]);
  });
});

describe('apps', () => {
  test('a work profile is told from other users by its flag, whatever it is called', () => {
    const users = ['0:Owner:c13', '10:Guest:404', '11:Job: Acme:1030', '12:Work profile:410', '13:null:30'];
    expect(parseWorkProfiles(users.map((user) => `\tUserInfo{${user}} running\n`).join(''))).toEqual([11, 13]);
  });

  test('components are read from resolving and from querying', () => {
    const match = 'priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false';
    expect(parseComponents(`${match}\ncom.coloros.calculator/com.android.calculator2.Calculator\n`)).toEqual([
      'com.coloros.calculator/com.android.calculator2.Calculator',
    ]);
    expect(parseComponents(`1 activities found:\n  Activity #0:\n    ${match}\n    a.b/.Shell$Home\n`)).toEqual([
      'a.b/.Shell$Home',
    ]);
    expect(parseComponents('No activity found\n')).toEqual([]);
  });

  test.each([
    ['android/com.android.internal.app.ResolverActivity', true],
    ['com.huawei.android.internal.app/.HwResolverActivity', true],
    ['com.example/.LinkResolverActivity', false],
  ])('chooser: %s', (component, chooser) => expect(isChooser(component)).toBe(chooser));

  test.each([
    ['Warning: Activity not started, its current task has been brought to the front', undefined],
    ['Warning: Activity not started, intent has been delivered to currently running top-most instance.', undefined],
    ['Status: ok\nLaunchState: COLD\nActivity: com.example/.ErrorActivity\nComplete', undefined],
    ['Error: Activity not started, unable to resolve Intent { }', /unable to resolve/],
    ['Error type 3\nError: Activity class {pkg/cls} does not exist.', /does not exist/],
    ['java.lang.SecurityException: Permission Denial: starting Intent\n\tat com.android', /Permission Denial/],
  ])('am start: %j', (said, failure) => {
    const found = startFailure(`Starting: Intent { cmp=com.android.settings/.Settings }\n${said}\n`);
    expect(found).toEqual(failure && expect.stringMatching(failure));
  });

  test('names are read from scrcpy’s list, long ones too', () => {
    const output = `[server] INFO: List of apps:
 * Settings                       com.android.settings
 - A name of thirty or more characters
                                  com.example.long
 - Firefox                        org.mozilla.firefox
`;
    expect([...parseAppNames(output)]).toEqual([
      ['com.android.settings', 'Settings'],
      ['com.example.long', 'A name of thirty or more characters'],
      ['org.mozilla.firefox', 'Firefox'],
    ]);
  });

  test('a whole name beats part of one, and several matches are never a guess', () => {
    const apps = [
      { packageName: 'com.google.android.youtube', name: 'YouTube' },
      { packageName: 'com.google.android.apps.youtube.music', name: 'YouTube Music' },
      { packageName: 'com.apple.android.music', name: 'Apple Music' },
      { packageName: 'org.mozilla.firefox' },
    ];
    expect(appNamed(apps, 'youtube')).toBe(apps[0]);
    expect(appNamed(apps, 'Firefox')).toBe(apps[3]);
    expect(() => appNamed(apps, 'music')).toThrow(/YouTube Music .* or Apple Music/);
    expect(() => appNamed(apps, 'tube')).toThrow(/No app on the phone is called "tube"/);
    expect(() => appNamed(apps, ' ')).toThrow(/No app/);
  });
});

test('the tools that may hold the reader are named from the process list', () => {
  const processes = `  PID ARGS
  812 com.android.systemui
 9001 dev.mobile.maestro
 9100 app_process / com.wetest.uia2.Main
`;
  expect(parseOtherReaders(processes)).toEqual([
    { tool: 'Maestro', stop: ['am', 'force-stop', 'dev.mobile.maestro'] },
    { tool: 'openatx uiautomator2', stop: ['kill', '9100'] },
  ]);
});

test('an install that the phone restricts names the switch', () => {
  expect(installFailure('Failure [INSTALL_FAILED_USER_RESTRICTED: Install canceled by user]', 'it').message).toMatch(
    /INSTALL_FAILED_USER_RESTRICTED.*"Install via USB"/,
  );
});
