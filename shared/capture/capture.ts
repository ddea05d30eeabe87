import type { Bounds, Size } from '../geometry';

/** One accessibility node, whatever the format it came in. Plain data, so that it crosses to the renderer as it is. */
export interface RawNode {
  /** Its place among the capture's nodes that have bounds, from 0, in document order. */
  index: number;
  /** -1 for a root. */
  parent: number;
  /** The index of its last descendant, or its own: its subtree is `index..last`. */
  last: number;
  depth: number;
  /** An index into `Capture.windows`. */
  window: number;
  /** As reported, so possibly empty, inverted or off screen. */
  bounds: Bounds;
  className: string;
  packageName: string;
  resourceId: string;
  text: string;
  description: string;
  hint: string;
  checkable: boolean;
  checked: boolean;
  clickable: boolean;
  longClickable: boolean;
  editable: boolean;
  enabled: boolean;
  focusable: boolean;
  focused: boolean;
  password: boolean;
  scrollable: boolean;
  selected: boolean;
  /** False only where the file says that the node is not shown. */
  visible: boolean;
  /** Every attribute under the file's own name for it, entities decoded. */
  attributes: Record<string, string>;
}

export interface CaptureWindow {
  /** The index of its first raw node. */
  root: number;
  kind: 'app' | 'keyboard' | 'system';
  /** Higher is nearer the user. Absent where the file does not say. */
  layer?: number;
}

/** What the system says about the moment of a capture. A tree file alone has none of it. */
export interface CaptureFacts {
  packageName?: string;
  activity?: string;
  keyboardShown?: boolean;
  /** Where the keyboard lies, when the system says so: a dump does not list it. */
  keyboardBounds?: Bounds;
  densityDpi?: number;
  /** The phone's first language, as a tag such as `pt-BR`. An app may speak another. */
  locale?: string;
  /** Set where the phone's language runs right to left, and so do its sliders. */
  rightToLeft?: boolean;
  /** The window in front forbids pictures, so a screenshot is black or missing. Known where one was asked for. */
  isSecure?: boolean;
}

/** The formats whose nodes have uiautomator's attributes under uiautomator's names. */
export const XML_FORMATS = ['uiautomator', 'uiautomator-windows', 'openatx', 'appium'] as const;

export const CAPTURE_FORMATS = [
  ...XML_FORMATS,
  'droidbot',
  'maestro',
  'droidrun',
  'espresso',
  'compose',
  'dumpsys',
  'rico',
  'androidworld',
] as const;

export type CaptureFormat = (typeof CAPTURE_FORMATS)[number];

export interface Capture {
  format: CaptureFormat;
  nodes: RawNode[];
  windows: CaptureWindow[];
  /** The display in its current rotation. For a file this is the extent of its windows, which may fall short of it. */
  size: Size;
  /** Quarter turns from the natural orientation. */
  rotation: 0 | 1 | 2 | 3;
  /** Messages that float over the screen and have no bounds. */
  toasts: string[];
  facts: CaptureFacts;
}
