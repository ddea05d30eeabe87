import type { Capture } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { areaOf, type Bounds, type Size } from '../geometry';
import { flatten } from './outline/entry';
import { outlineOf } from './outline/outline';
import { actionsOf } from './outline/state';
import type { SemanticNode } from './screen';

/** As much of a capture as its boxes need: a few kB, where a large tree has hundreds. */
export interface Sketch {
  size: Size;
  semantic: Pick<SemanticNode, 'id' | 'role' | 'bounds' | 'actions'>[];
  raw: { bounds: Bounds; clickable: boolean }[];
}

export const sketchOf = perCapture((capture: Capture): Sketch => ({
  size: capture.size,
  semantic: flatten(outlineOf(capture)).map((entry) => ({
    id: entry.id,
    role: entry.role,
    bounds: entry.view.raw.bounds,
    actions: actionsOf(entry),
  })),
  raw: capture.nodes.filter(({ bounds }) => areaOf(bounds) > 0).map(({ bounds, clickable }) => ({ bounds, clickable })),
}));
