import type { Bounds } from '../../../shared/geometry';

/** An AccessibilityNodeInfo: what both tree readers see of a view. */
export interface AxNode {
  /** The same from one read to the next, while the view stays. */
  key: string;
  /** Its place among its parent's children, hidden ones included. */
  index: number;
  className: string;
  packageName: string;
  resourceId?: string;
  text?: string;
  description?: string;
  hint?: string;
  bounds: Bounds;
  visible: boolean;
  /** False for a view that only lays others out. */
  important: boolean;
  checkable: boolean;
  checked: boolean;
  clickable: boolean;
  longClickable: boolean;
  enabled: boolean;
  focusable: boolean;
  focused: boolean;
  password: boolean;
  scrollable: boolean;
  selected: boolean;
  heading?: boolean;
  scrolls?: { backward: boolean; forward: boolean };
  editing?: { showingHint: boolean; multiline: boolean; selection?: [number, number]; setText: (text: string) => void };
  range?: { value: number; setProgress: (value: number) => void };
  extras?: Record<string, string>;
  children: AxNode[];
}

export interface AxWindow {
  id: number;
  type: 'application' | 'input-method' | 'system';
  title: string;
  /** The window manager's name for it. */
  name: string;
  packageName: string;
  bounds: Bounds;
  active: boolean;
  root: () => AxNode;
}

export function descendantsOf(node: AxNode): AxNode[] {
  return [node, ...node.children.flatMap(descendantsOf)];
}

/** Android's Rect.toShortString(). */
export function shortString([left, top, right, bottom]: Bounds): string {
  return `[${left},${top}][${right},${bottom}]`;
}
