import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point, Size } from '../../../shared/geometry';

/** One length for all sides, `[horizontal, vertical]`, or `[left, top, right, bottom]`. */
export type Edges = number | readonly [number, number] | readonly [number, number, number, number];

export interface Font {
  size: number;
  color: string;
  medium?: boolean;
  centred?: boolean;
  /** Longer text ends in an ellipsis on screen, and stays whole in the tree. */
  maxLines?: number;
}

export interface Field {
  value: string;
  hint: string;
  password?: boolean;
  multiline?: boolean;
  onChange: (value: string) => void;
  onEnter?: () => void;
}

export interface Range {
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export type Child = View | false | undefined;

/** The one tree that is laid out, drawn, hit-tested and dumped. Every length is in dp. */
export interface View {
  /** A bare name is in `android.widget`. */
  className: string;
  /** A bare name is in the app's package. A field or a scrolling view needs one, to keep its state by. */
  id?: string;
  text?: string;
  description?: string;
  /** `false` is a view that is GONE: it takes no room, and leaves a gap in the indexes. */
  children?: Child[];

  /** Children lie on top of each other unless this is set. */
  flow?: 'column' | 'row';
  /** By default a view fills its parent, except along a column, and in a row. */
  width?: number | 'fill' | 'wrap';
  height?: number | 'fill' | 'wrap';
  /** Its share of the room that is left in a row or column. */
  weight?: number;
  /** Where it lies in the room that it does not fill: `[0, 0]` is the top left, `[1, 1]` the bottom right. */
  at?: Point;
  padding?: Edges;
  margin?: Edges;
  /** What becomes of children out of view: hidden, taken out of the tree, or left in it with no size. */
  scroll?: 'hides' | 'recycles' | 'flattens';
  /** Starts scrolled to its end. */
  fromEnd?: boolean;

  background?: string;
  border?: string;
  radius?: number;
  /** Without one, the text is in the tree but is not drawn. */
  font?: Font;
  icon?: { path: string; color: string; size: number };
  draw?: (context: SKRSContext2D, size: Size) => void;

  onTap?: () => void;
  onLongPress?: () => void;
  onDrag?: (delta: Point) => void;
  onDoubleTap?: () => void;
  /** Told by how much the distance between two fingers has grown since it was last told. */
  onPinch?: (factor: number) => void;
  /** A long press picks the view up. `onDrop` is given the key of the view that it is let go on. */
  draggable?: { key: string; onDrop: (onto: string) => void };
  field?: Field;
  range?: Range;
  checked?: boolean;
  selected?: boolean;
  disabled?: boolean;
  heading?: boolean;

  /** Drawn and touched, but in no tree. */
  unlisted?: boolean;
  /** Chromium's role for a node of a web page, whose id is the element's own. */
  web?: { role: string; roleDescription?: string; url?: string };
  /** Asked at each read of the tree. Until it is true, the view seems to have no children. */
  childrenReady?: () => boolean;
}

export type Props = Partial<View>;

export function edgesOf(edges: Edges = 0): readonly [number, number, number, number] {
  if (typeof edges === 'number') return [edges, edges, edges, edges];
  return edges.length === 2 ? [edges[0], edges[1], edges[0], edges[1]] : edges;
}
