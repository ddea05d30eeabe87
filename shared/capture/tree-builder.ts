import type { Bounds, Size } from '../geometry';
import type { Capture, CaptureFacts, CaptureFormat, RawNode } from './capture';
import { windowsOnOtherDisplays } from './displays';
import { MAX_DEPTH, MAX_NODES, tooLarge } from './limits';
import { empty } from './refusals';
import { extentOf, windowsOf } from './windows';

/** What a format's reader knows of one node. */
export type NodeFields = Omit<RawNode, 'index' | 'parent' | 'last' | 'depth' | 'window'>;

export interface CaptureDetails {
  size?: Size;
  rotation?: number;
  toasts?: string[];
  facts?: CaptureFacts;
}

const BOUNDS = /^[^\d-]*(-?\d{1,10})[^\d.-]+(-?\d{1,10})[^\d.-]+(-?\d{1,10})[^\d.-]+(-?\d{1,10})\D*$/;

/** Reads `[l,t][r,b]` and `l, t, r, b` alike. Bounds that cannot be read are empty, so that the node keeps its place. */
export function parseBounds(text: string): Bounds {
  const match = BOUNDS.exec(text);
  return match ? [Number(match[1]), Number(match[2]), Number(match[3]), Number(match[4])] : [0, 0, 0, 0];
}

/** Whole pixels, from the fractions that some formats give. What is no number counts as 0. */
export function roundedBounds([left = 0, top = 0, right = 0, bottom = 0]: number[]): Bounds {
  const pixel = (value: number): number => Math.round(Math.max(-1e9, Math.min(1e9, value))) || 0;
  return [pixel(left), pixel(top), pixel(right), pixel(bottom)];
}

export function isScrollingClass(className: string): boolean {
  return /(ScrollView|RecyclerView|ListView|GridView|ViewPager)$/.test(className);
}

export function isFieldClass(className: string): boolean {
  return className.endsWith('EditText') || className.endsWith('AutoCompleteTextView');
}

/** Numbers the nodes of any format and holds them to the limits. Add them in document order. */
export class TreeBuilder {
  private readonly nodes: RawNode[] = [];
  private roots = 0;

  add(fields: NodeFields, parent: RawNode | undefined): RawNode {
    const index = this.nodes.length;
    const depth = parent ? parent.depth + 1 : 0;
    if (index >= MAX_NODES) throw tooLarge('nodes');
    if (depth >= MAX_DEPTH) throw tooLarge('depth');
    const window = parent ? parent.window : this.roots++;
    const node = Object.assign(fields, { index, parent: parent ? parent.index : -1, last: index, depth, window });
    this.nodes.push(node);
    return node;
  }

  finish(format: CaptureFormat, details: CaptureDetails = {}): Capture {
    const { nodes } = this;
    const { size, rotation = 0, toasts = [], facts = {} } = details;
    if (nodes.length === 0 && toasts.length === 0) throw empty('has no nodes with bounds');
    for (const node of nodes.toReversed()) {
      const parent = node.parent < 0 ? undefined : nodes[node.parent];
      if (parent && parent.last < node.last) parent.last = node.last;
    }
    const elsewhere = windowsOnOtherDisplays(nodes);
    if (elsewhere.size > 0) for (const node of nodes) node.visible &&= !elsewhere.has(node.window);
    const windows = windowsOf(nodes);
    const extent = extentOf(nodes, windows);
    return {
      format,
      nodes,
      windows,
      size: { width: Math.max(extent.width, size?.width || 0), height: Math.max(extent.height, size?.height || 0) },
      rotation: rotation === 1 || rotation === 2 || rotation === 3 ? rotation : 0,
      toasts,
      facts,
    };
  }
}
