import type { Priority } from '../system/log';
import type { System } from '../system/system';
import type { View } from '../ui/view';

export const ACTION_MAIN = 'android.intent.action.MAIN';
export const ACTION_VIEW = 'android.intent.action.VIEW';
export const ACTION_CALL = 'android.intent.action.CALL';
export const CATEGORY_LAUNCHER = 'android.intent.category.LAUNCHER';
export const CATEGORY_DEFAULT = 'android.intent.category.DEFAULT';
export const CATEGORY_HOME = 'android.intent.category.HOME';

export interface Intent {
  action?: string;
  data?: string;
  categories?: string[];
  packageName?: string;
  /** A full class name. With it, the intent is not matched against filters. */
  className?: string;
  /** The user whose apps it is matched against. The phone's owner, unless told. */
  user?: number;
}

export interface Activity {
  /** The class name. One that starts with a dot is in the app's package. */
  name: string;
  /** Called for every frame, touch and read of the tree. The view lies under the status bar. */
  render: () => View;
  /** The window's colour, which also shows behind the navigation bar. */
  background?: string | View['draw'];
  /** Whether the system bars need light icons: both, or only the status bar. */
  dark?: boolean | 'top';
  /** The id of a field that takes focus at the start. */
  focus?: string;
  /** True when it has dealt with Back itself. */
  onBack?: () => boolean;
  /** True while it shows something that changes by the second. */
  ticking?: () => boolean;
  /** The time between the changes that its own timer makes to its text. */
  changesEveryMs?: () => number;
}

/** An activity that the manifest declares. */
export interface Entry {
  name: string;
  /** The category under which it answers ACTION_MAIN. */
  category?: string;
  handles?: (intent: Intent) => boolean;
  /** A site that is verified for the app, so that its links open the app with no chooser. */
  verifiedHost?: string;
  unexported?: boolean;
  open: (intent: Intent) => Activity;
}

export interface App<State = unknown> {
  packageName: string;
  label: string;
  icon: string;
  color: string;
  system: boolean;
  entries: Entry[];
  state: State;
  /** The parts of its state that its server holds, which clearing its data leaves alone. */
  onServer?: string[];
  /** The runtime permissions that its manifest asks for. */
  permissions?: string[];
  onForceStop?: () => void;
}

/** What an app may ask of the system. All of it applies to the task in front. */
export interface Host {
  readonly system: System;
  push(activity: Activity): void;
  finish(): void;
  start(intent: Intent): unknown;
  showDialog(render: () => View): void;
  dismissDialog(): void;
  hideKeyboard(): void;
  toast(text: string): void;
  log(priority: Priority, tag: string, message: string): void;
  /** The app dies of an uncaught exception, given with its stack. */
  crash(trace: string): void;
}

export function fullName(packageName: string, name: string): string {
  return name.startsWith('.') ? packageName + name : name;
}

/** ComponentName.flattenToShortString(). */
export function shortComponent(packageName: string, name: string): string {
  return `${packageName}/${name.startsWith(`${packageName}.`) ? name.slice(packageName.length) : name}`;
}

/** The link that an intent asks to view, if it has one of these beginnings. */
export function linkOf({ action, data }: Intent, ...prefixes: string[]): string | undefined {
  const isViewed = action === undefined || action === ACTION_VIEW;
  return isViewed && prefixes.some((prefix) => data?.startsWith(prefix)) ? data : undefined;
}

export function decodeLinkPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
