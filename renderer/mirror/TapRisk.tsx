import type { ReactNode } from 'react';
import type { Risk } from '../../shared/agent/policy/approval';
import type { Size } from '../../shared/geometry';
import { semanticNodeOf } from '../../shared/semantic/semantic';
import { useCapture } from '../inspector/screen-store';
import { useSelection } from '../inspector/selection-store';
import { useRisks } from './use-risks';
import type { Viewport } from './viewport';

const TIP_GAP_PX = 8;
const TIP_ROOM_PX = 100;

/** Whether a tap would be held, and why. */
export function TapRisk({ risk }: { risk: Risk | undefined }): ReactNode {
  return (
    <>
      <span className="badge" data-tone={!risk ? 'plain' : risk.kind === 'risky' ? 'bad' : 'warn'}>
        {risk ? 'held' : 'not held'}
      </span>{' '}
      {risk?.why ?? 'A tap here is not judged to be risky.'}
    </>
  );
}

/** The reason for the node under the pointer, above or below that node, while the overlay's layer is Held. */
export function RiskTip({ pane, viewport }: { pane: Size; viewport: Viewport }): ReactNode {
  const capture = useCapture();
  const risks = useRisks();
  const hovered = useSelection((state) => risks && state.hovered);
  const node = capture && hovered !== undefined ? semanticNodeOf(capture, hovered) : undefined;
  if (!node || !risks?.has(node.id)) return null;
  const top = viewport.top + node.bounds[1] * viewport.scale;
  const bottom = viewport.top + node.bounds[3] * viewport.scale;
  const place =
    bottom + TIP_ROOM_PX < pane.height
      ? { top: Math.max(0, bottom) + TIP_GAP_PX }
      : { bottom: (top > TIP_ROOM_PX ? Math.max(0, pane.height - top) : 0) + 2 * TIP_GAP_PX };
  return (
    <p className="risk-tip" role="tooltip" style={place}>
      <TapRisk risk={risks.get(node.id)} />
    </p>
  );
}
