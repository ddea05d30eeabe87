import { TapscopeError } from '../../../shared/errors';
import type { Size } from '../../../shared/geometry';
import { errorLine } from '../adb/failures';
import type { Link } from '../adb/link';
import { parseFocus, withOwner, type Focus } from './focus';
import { readKeyboard, type Keyboard } from './keyboard';
import { isRightToLeft, localeIn, mainDisplayIn } from './window-dump';

export interface Display {
  /** In the current rotation. */
  size: Size;
  densityDpi: number;
  /** Quarter turns, where the system tells. */
  rotation?: number;
}

/** The display, focus and keyboard at one moment, as the window manager reports them. */
export interface WindowState extends Display {
  focus: Focus;
  keyboard: Keyboard;
  /** Whether the phone's language runs right to left, where the system tells. */
  rightToLeft?: boolean;
  locale?: string;
}

function parseRotation(section: string): number | undefined {
  const [, degrees, quarterTurns] =
    /\bmCurrentRotation=(?:ROTATION_(\d+)|(\d))/.exec(section) ??
    /^\s*mRotation=(?:ROTATION_(\d+)|(\d))/m.exec(section) ??
    [];
  if (degrees) return Number(degrees) / 90;
  return quarterTurns ? Number(quarterTurns) : undefined;
}

/** `init=1440x3200 560dpi base=1080x2400 420dpi cur=2400x1080`, where `base` is there only for an override. */
export function parseDisplay(section: string): Display | undefined {
  const size = /\bcur=(\d+)x(\d+)/.exec(section);
  const density = /\bbase=\S+ (\d+)dpi/.exec(section) ?? /\binit=\S+ (\d+)dpi/.exec(section);
  if (!size || !density) return undefined;
  return {
    size: { width: Number(size[1]), height: Number(size[2]) },
    densityDpi: Number(density[1]),
    rotation: parseRotation(section),
  };
}

/** `wm size` and `wm density`. An override wins, and neither follows rotation. */
export function parseWm(output: string, rotation: number | undefined): Display | undefined {
  const size = /Override size: (\d+)x(\d+)/.exec(output) ?? /Physical size: (\d+)x(\d+)/.exec(output);
  const density = /Override density: (\d+)/.exec(output) ?? /Physical density: (\d+)/.exec(output);
  if (!size || !density) return undefined;
  const [width, height] = (rotation ?? 0) % 2 ? [size[2], size[1]] : [size[1], size[2]];
  return { size: { width: Number(width), height: Number(height) }, densityDpi: Number(density[1]), rotation };
}

async function displayFrom(link: Link, section: string, signal?: AbortSignal): Promise<Display> {
  const told = parseDisplay(section);
  if (told) return told;
  const output = (await Promise.all(['size', 'density'].map((what) => link.text(['wm', what], { signal })))).join('\n');
  const display = parseWm(output, parseRotation(section));
  if (display) return display;
  throw new TapscopeError(
    'read-failed',
    `The phone did not tell its display's size (${errorLine(output)}). If it is still starting up, wait and try again.`,
  );
}

function dumpDisplays(link: Link, signal?: AbortSignal): Promise<string> {
  return link.text(['dumpsys', 'window', 'displays'], { signal });
}

export function dumpWindows(link: Link, signal?: AbortSignal): Promise<string> {
  return link.text(['dumpsys', 'window', 'windows'], { signal });
}

async function focusFrom(link: Link, dump: string, signal?: AbortSignal): Promise<Focus> {
  // Up to Android 9 the focus lines are in another part of the dump.
  const windows = dump.includes('mCurrentFocus=') ? undefined : await dumpWindows(link, signal);
  const focus = parseFocus(windows ?? dump);
  return focus.isOwnerAssumed ? withOwner(focus, windows ?? (await dumpWindows(link, signal))) : focus;
}

export async function readDisplay(link: Link, signal?: AbortSignal): Promise<Display> {
  return displayFrom(link, mainDisplayIn(await dumpDisplays(link, signal)), signal);
}

/** Up to Android 9 the dump does not tell of sleep, and the screen is taken to be on. */
export async function readFocus(link: Link, signal?: AbortSignal): Promise<Focus & { isAsleep: boolean }> {
  const dump = await dumpDisplays(link, signal);
  return { ...(await focusFrom(link, dump, signal)), isAsleep: mainDisplayIn(dump).includes('mAwake=false') };
}

/** Takes only one cheap command on a recent phone with no keyboard up. */
export async function readWindowState(link: Link, signal?: AbortSignal): Promise<WindowState> {
  const dump = await dumpDisplays(link, signal);
  const section = mainDisplayIn(dump);
  const [display, focus, keyboard] = await Promise.all([
    displayFrom(link, section, signal),
    focusFrom(link, dump, signal),
    readKeyboard(link, section, signal),
  ]);
  return { ...display, focus, keyboard, rightToLeft: isRightToLeft(section), locale: localeIn(section) };
}
