import { isRightToLeft, mainDisplayIn, windowIn } from './window-dump';

/** What is in front on the main display, which is the one that Tapscope shows and touches. */
export interface Focus {
  packageName?: string;
  activity?: string;
  /** The system's id for the focused window. */
  windowId?: string;
  /** The window's title does not tell whose it is, so it is taken for a menu of the app behind it. */
  isOwnerAssumed?: boolean;
  /** The title of the system's dialog about a hung or crashed app, where that is in front. */
  errorDialog?: string;
}

/** vivo puts its owner before the id of a window that is no activity: `Window{com.android.systemui:b3ce339 u0 ...}`. */
const FOCUSED_WINDOW = /mCurrentFocus=Window\{((?:([\w.]+):)?\w+) (?:u\d+ )?(.*?)(?: type=\d+ ?)?\}/;
const COMPONENT = /^([A-Za-z][\w.]*)\/([\w.$]+)/;
/** `Bouncer` is Samsung's PIN pad. */
const SYSTEM_UI = /^(NotificationShade|StatusBar|Keyguard|Bouncer)/;
const ERROR_DIALOG = /^Application (Not Responding|Error): /;

function activityIn(component: string): Focus | undefined {
  const [, packageName, name] = COMPONENT.exec(component) ?? [];
  if (!packageName || !name) return undefined;
  return { packageName, activity: name.startsWith('.') ? packageName + name : name };
}

/** Each display has its own pair of focus lines, and only one display at a time has a focused window. */
export function parseFocus(dump: string): Focus {
  const main = mainDisplayIn(dump);
  const lines = main.includes('mCurrentFocus=') ? main : dump;
  const app = activityIn(/mFocusedApp=.*ActivityRecord\{\S+ (?:u\d+ )?(.*)/.exec(lines)?.[1] ?? '');
  const [, windowId, owner, title] = FOCUSED_WINDOW.exec(lines) ?? [];
  // With the focus on another display, this one's app is still in front. With the focus nowhere, apps are switching.
  if (title === undefined) return FOCUSED_WINDOW.test(dump) ? { ...app } : {};
  const activity = activityIn(title);
  if (activity) return { windowId, ...activity };
  // The system's own windows leave `mFocusedApp` on the app behind them.
  if (ERROR_DIALOG.test(title)) return { windowId, packageName: 'android', errorDialog: title };
  if (SYSTEM_UI.test(title)) return { windowId, packageName: 'com.android.systemui' };
  return owner ? ownedBy(owner, { windowId, ...app }) : { windowId, ...app, isOwnerAssumed: true };
}

function ownedBy(packageName: string, { windowId, ...app }: Focus): Focus {
  return { windowId, packageName, ...(packageName === app.packageName && { activity: app.activity }) };
}

/** Tells an app's own menu from a power menu, a fingerprint prompt or an overlay, by `dumpsys window windows`. */
export function withOwner(focus: Focus, dump: string): Focus {
  const owner = /\bpackage=([\w.]+)/.exec(windowIn(dump, focus.windowId ?? '') ?? '')?.[1];
  return owner && owner !== 'null' ? ownedBy(owner, focus) : focus;
}

const FLAG_SECURE = 0x2000;

/**
 * Whether a window in `dumpsys window windows` forbids pictures of itself. Flags are names, or hex: after `#` or `0x`
 * up to Android 8, and bare on Samsung's phones.
 */
export function isSecureWindow(dump: string, windowId: string): boolean {
  const [, hex, names = ''] = /\bfl=(?:(?:#|0x)?([\da-f]+)\b|(.*))/.exec(windowIn(dump, windowId) ?? '') ?? [];
  return hex ? (parseInt(hex, 16) & FLAG_SECURE) !== 0 : /\bSECURE\b/.test(names);
}

/**
 * Whether a window in `dumpsys window windows` has a right-to-left language, which from Android 13 may be its app's
 * own and not the phone's. Nothing where the dump does not tell.
 */
export function isRightToLeftWindow(dump: string, windowId = ''): boolean | undefined {
  return isRightToLeft(windowIn(dump, windowId) ?? '');
}
