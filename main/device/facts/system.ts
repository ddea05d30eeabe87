import type { SystemState } from '../../../shared/device/facts';
import type { Link } from '../adb/link';
import { dumpWindows, readFocus, readWindowState } from './display';
import { isSecureWindow } from './focus';

export function parseScreenOn(powerDump: string): boolean {
  return /(?:mWakefulness|getWakefulnessLocked\(\))=(\w+)/.exec(powerDump)?.[1] === 'Awake';
}

export function parseLocked(policyDump: string): boolean {
  const monitor = /KeyguardStateMonitor\s[^]*?\bmIsShowing=(\w+)/.exec(policyDump);
  return monitor ? monitor[1] === 'true' : /\bm(Showing|Dreaming)Lockscreen=true/.test(policyDump);
}

export async function readSystemState(link: Link, signal?: AbortSignal): Promise<SystemState> {
  const [{ focus, keyboard, size, densityDpi }, power, policy] = await Promise.all([
    readWindowState(link, signal),
    link.text(['dumpsys', 'power'], { signal }),
    link.text(['dumpsys', 'window', 'policy'], { signal }),
  ]);
  return {
    packageName: focus.packageName,
    activity: focus.activity,
    keyboardShown: keyboard.shown,
    screenOn: parseScreenOn(power),
    locked: parseLocked(policy),
    size,
    densityDpi,
  };
}

/** What would make a picture of the screen black. */
export async function readBlackout(
  link: Link,
  signal?: AbortSignal,
): Promise<{ isAsleep: boolean; isSecure: boolean }> {
  const [{ windowId, isAsleep }, windows] = await Promise.all([readFocus(link, signal), dumpWindows(link, signal)]);
  return { isAsleep, isSecure: windowId !== undefined && isSecureWindow(windows, windowId) };
}
