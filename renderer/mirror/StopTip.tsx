import type { ReactNode } from 'react';
import { readingOrderOf } from '../../shared/audit/reading-order';
import { isWithin, nodeAt } from '../../shared/capture/tree';
import { excerpt } from '../../shared/semantic/words';
import { useCapture } from '../inspector/screen-store';
import { useSelection } from '../inspector/selection-store';
import { useMirror } from './mirror-store';
import { NodeTip, type TipPlace } from './NodeTip';

/** What a screen reader would say at the node under the pointer, while the overlay's layer is Reading order. */
export function StopTip(place: TipPlace): ReactNode {
  const capture = useCapture();
  const isOn = useMirror(({ layer }) => layer === 'order');
  const hovered = useSelection((state) => (isOn ? capture?.nodes[state.hovered ?? -1] : undefined));
  const stop =
    capture && hovered && readingOrderOf(capture).findLast(({ raw }) => isWithin(hovered, nodeAt(capture, raw)));
  if (!stop) return null;
  return (
    <NodeTip {...place} bounds={nodeAt(capture, stop.raw).bounds}>
      <span className="badge" data-tone="accent">
        {stop.number}
      </span>{' '}
      {excerpt(stop.says, 200)}
    </NodeTip>
  );
}
