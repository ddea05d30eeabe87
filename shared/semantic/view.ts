import type { RawNode } from '../capture/capture';
import type { Bounds } from '../geometry';
import type { Phrase } from './phrases';
import type { Role } from './screen';

/** Which named rule fired, and why in words for the user. */
export interface Reason {
  rule: string;
  why: string;
}

/** A raw node that has pixels on the screen, with what the rules have learned about it. */
export interface View {
  raw: RawNode;
  /** The nearest ancestor that is itself on the screen. */
  parent: View | undefined;
  children: View[];
  /** Its bounds, cut to the display. */
  box: Bounds;
  /** What the scrolling containers around it let through. */
  viewport: Bounds;
  /** The box of its window. */
  frame: Bounds;
  web: boolean;
  kind: string;
  /** Its own words. A field's content is not among them. */
  phrases: Phrase[];
  /** How many views in its subtree have words, itself included. */
  textCount: number;
  /** How many of its descendants are controls or lists. */
  controls: number;
  /** Set on controls and lists. */
  role?: Role;
  roleReason?: Reason;
  /** Set when something lies over it. */
  cover?: Reason;
}

export function takesTouches(raw: RawNode): boolean {
  return raw.clickable || raw.longClickable || raw.editable;
}

/** A list scrolls, and takes a tap only if it says so. */
export function isControl(view: View): boolean {
  return view.role !== undefined && (view.role !== 'list' || takesTouches(view.raw));
}

export function encloses(ancestor: View, view: View): boolean {
  return ancestor.raw.index <= view.raw.index && view.raw.index <= ancestor.raw.last;
}

export function related(a: View, b: View): boolean {
  return encloses(a, b) || encloses(b, a);
}

export function closest(view: View | undefined, test: (view: View) => boolean): View | undefined {
  let found = view;
  while (found && !test(found)) found = found.parent;
  return found;
}

/** The first view of a subtree, in document order, that passes a test. */
export function findWithin(view: View, test: (view: View) => boolean): View | undefined {
  if (test(view)) return view;
  for (const child of view.children) {
    const found = findWithin(child, test);
    if (found) return found;
  }
  return undefined;
}
