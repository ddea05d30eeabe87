import type { Size } from '../geometry';

export interface SystemState {
  /** Absent in the middle of an app switch. */
  packageName?: string;
  activity?: string;
  keyboardShown: boolean;
  screenOn: boolean;
  locked: boolean;
  /** Set when the window in front forbids pictures of itself, which then come out black. */
  isSecure?: boolean;
  /** In the current rotation. */
  size: Size;
  densityDpi: number;
  /** The weekday, date, time and zone by the phone's own clock. Absent if it does not tell. */
  now?: string;
}

/** What a phone and its link can do, and the time there. */
export interface Abilities {
  /** As in `SystemState`. */
  now?: string;
  canPinch: boolean;
  /** For `copy` and `paste`. */
  canUseClipboard: boolean;
}

export interface MediaSession {
  packageName: string;
  state: 'none' | 'stopped' | 'paused' | 'playing' | 'buffering' | 'error';
  description?: string;
}

export interface Contact {
  name: string;
  number: string;
}

export interface App {
  packageName: string;
  /** The name under its icon, where the phone can tell. */
  name?: string;
}

/** What a developer needs to know of a phone and of one app on it. */
export interface Versions {
  manufacturer: string;
  model: string;
  android: string;
  sdk: number;
  /** Absent where the phone does not list the app. */
  app?: { code: string; name?: string };
}

export interface LogFilter {
  packageName?: string;
  minLevel?: (typeof LOGCAT_LEVELS)[number];
  text?: string;
  /** The newest lines to return, counted after filtering. */
  limit?: number;
}

export const LOGCAT_LEVELS = ['V', 'D', 'I', 'W', 'E'] as const;
