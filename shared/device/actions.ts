import type { Bounds, Point } from '../geometry';

/** From android.view.KeyEvent. */
export const KEY_CODES = {
  home: 3,
  back: 4,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  volume_up: 24,
  volume_down: 25,
  tab: 61,
  enter: 66,
  delete: 67,
  menu: 82,
  play_pause: 85,
  page_up: 92,
  page_down: 93,
  forward_delete: 112,
  line_start: 122,
  line_end: 123,
  recents: 187,
  sleep: 223,
  wake: 224,
} as const;

export type KeyName = keyof typeof KEY_CODES;
export const KEY_NAMES = Object.keys(KEY_CODES) as KeyName[];

/** Where the view travels through the content: `down` shows what lies below, so the finger moves up. */
export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];
export const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;

export const ZOOMS = ['in', 'out'] as const;
export type Zoom = (typeof ZOOMS)[number];

/** What is undone before an app is launched: all that it has stored, its running process, or nothing. */
export const RESETS = ['data', 'process', 'none'] as const;
export type Reset = (typeof RESETS)[number];

/** `camera` is short for `android.permission.CAMERA`. */
export const permissionNamed = (permission: string): string =>
  permission.includes('.') ? permission : `android.permission.${permission.toUpperCase()}`;

export const ORIENTATIONS = ['portrait', 'landscape'] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

export const DEFAULT_SWIPES = 8;
export const MAX_SWIPES = 20;

/** What can be done to a phone, in display pixels. Targets have been resolved to places by now. */
export type DeviceAction =
  | { type: 'tap'; point: Point }
  | { type: 'long_press'; point: Point }
  | { type: 'double_tap'; point: Point }
  /** Holds until the app has picked the thing up, then moves it. */
  | { type: 'drag'; from: Point; to: Point }
  /** Two fingers spread within `area` to zoom in, or close to zoom out. */
  | { type: 'pinch'; area: Bounds; zoom: Zoom }
  /** Puts `text` on the phone's clipboard. */
  | { type: 'copy'; text: string }
  | { type: 'stop_app'; app: string }
  | { type: 'swipe'; from: Point; to: Point; durationMs: number }
  | { type: 'scroll'; region: Bounds; direction: Direction }
  /** Swipes until `text` shows. Fails with `not-found` at the list's end or after `maxSwipes`. */
  | { type: 'scroll_to'; region: Bounds; direction: Direction; text: string; maxSwipes: number }
  | { type: 'key'; key: KeyName }
  /** Focuses the field at `point`, then types. With `replace` the field is cleared first, so '' only clears it. */
  | { type: 'type'; point: Point; text: string; replace: boolean; isPaste?: boolean }
  /** `percent` is of the slider's length, since Android does not tell a slider's range. */
  | { type: 'set_progress'; slider: Bounds; percent: number }
  /** `app` is a package or the name under its icon, with "(work)" after it for the work profile's copy. */
  | { type: 'launch_app'; app: string; reset?: Exclude<Reset, 'none'>; grant?: string[] }
  | { type: 'grant'; app: string; permissions: string[] }
  /** The display stays so until `Phone.restoreRotation`. */
  | { type: 'rotate'; to: Orientation }
  | { type: 'open_link'; url: string }
  | { type: 'shell'; command: string }
  /** `path` is an APK on this computer. */
  | { type: 'install'; path: string };

/** Reads the raw node `raw`, and scrolls within `region` if one is given. The gate carries it out, swipe by swipe. */
export interface ReadAction {
  type: 'read';
  raw: number;
  region?: Bounds;
  page: number;
}

export type PhoneAction = DeviceAction | ReadAction;

/** One page of what a read found. `isWhole` says that it ends the text, and that nothing is known to be missing. */
export interface ReadText {
  text: string;
  isWhole: boolean;
}

export interface ActionResult {
  read?: ReadText;
  /** The package that `stop_app` stopped, which its step may have given by name. */
  stoppedApp?: string;
  /** What the phone reported back, in words: the slider's value, the swipes it took, the app now in front. */
  note?: string;
}
