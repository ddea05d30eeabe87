import type { ReactNode } from 'react';
import type { Bounds, Size } from '../../shared/geometry';
import type { Viewport } from './viewport';

const TIP_GAP_PX = 8;
const TIP_ROOM_PX = 100;

export interface TipPlace {
  pane: Size;
  viewport: Viewport;
}

/** A note on the mirror, below the bounds that it is about, or above them where there is no room. */
export function NodeTip({
  pane,
  viewport,
  bounds,
  children,
}: TipPlace & { bounds: Bounds; children: ReactNode }): ReactNode {
  const top = viewport.top + bounds[1] * viewport.scale;
  const bottom = viewport.top + bounds[3] * viewport.scale;
  const place =
    bottom + TIP_ROOM_PX < pane.height
      ? { top: Math.max(0, bottom) + TIP_GAP_PX }
      : { bottom: (top > TIP_ROOM_PX ? Math.max(0, pane.height - top) : 0) + 2 * TIP_GAP_PX };
  return (
    <p className="node-tip" role="tooltip" style={place}>
      {children}
    </p>
  );
}
