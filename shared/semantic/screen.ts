import type { Bounds, Point } from '../geometry';

/** Such as `button_1`. It means something only within the capture that it came from. */
export type SemanticId = string;

export const ROLES = [
  'button',
  'link',
  'input',
  'switch',
  'checkbox',
  'radio',
  'tab',
  'slider',
  'list',
  'image',
  'text',
] as const;
export type Role = (typeof ROLES)[number];

export type NodeAction = 'tap' | 'long_press' | 'type' | 'scroll' | 'set_progress';

/** Only what departs from the usual is present, except `checked`, which every checkable node has. */
export interface NodeState {
  checked?: boolean;
  disabled?: true;
  selected?: true;
  focused?: true;
  password?: true;
  /** A password field holds something. */
  filled?: true;
}

export interface SemanticNode {
  id: SemanticId;
  role: Role;
  label: string;
  /** Set when the screen gives it no name, so that `label` was made from its resource id or position. */
  unlabeled?: true;
  /** What a field holds or where a slider stands. Never a hint or a password. */
  value?: string;
  /** The text of the item that it belongs to, which tells one "Add" from the next. */
  context?: string;
  /** For a button that belongs to no item: the plain text around it, such as the question that "Delete" answers. */
  surroundings?: string[];
  /** Each text and description that the screen gives it, whole. `label` leaves out repeats and cuts long ones. */
  texts?: string[];
  resourceId?: string;
  /** Controls that share its place, where the capture does not tell which is on top. */
  overlaps?: SemanticId[];
  /** For a list that is partly hidden: the largest part that is not, which is where to swipe. */
  exposed?: Bounds;
  state: NodeState;
  /** Empty for plain text and for disabled controls. */
  actions: NodeAction[];
  bounds: Bounds;
  /** A point where a finger reaches this node, and not a child control or something over it. */
  tap: Point;
  /** Its raw nodes. The first is the one that it stands for; the others were merged into it. */
  raw: number[];
}

/** What became of one raw node, by which named rule, and why in words for the user. */
export type RawNodeOutcome =
  | { kind: 'kept' | 'merged'; id: SemanticId; rule: string; why: string }
  | { kind: 'dropped'; rule: string; why: string };

/** A stretch of the text. One with an id speaks of that semantic node. */
export interface Span {
  text: string;
  id?: SemanticId;
}

export interface SemanticScreen {
  /** The package in front, or '' where the capture does not name one. */
  app: string;
  /** Exactly what a model reads: the spans of each line joined, and the lines joined by newlines. */
  text: string;
  lines: Span[][];
  /** In the order of the text. */
  nodes: SemanticNode[];
  /** One for each raw node, by its index. */
  fates: RawNodeOutcome[];
  /** Set when a dialog, sheet or menu is in front. */
  dialog: boolean;
  /** Set when the capture shows signs of a web page whose content has not arrived, so that a later read may hold more. */
  webContentMissing: boolean;
  /** Set when most of the screen is drawn by a view that the tree does not describe, such as a map. */
  canvas: boolean;
  /** Messages that float over the screen. They have no bounds, and so are not among the nodes. */
  toasts?: string[];
}

/** Whether a node's id is printed in the semantic text. Those of plain text and images are not. */
export function hasId({ role }: SemanticNode): boolean {
  return role !== 'text' && role !== 'image';
}
