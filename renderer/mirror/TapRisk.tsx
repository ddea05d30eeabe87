import type { ReactNode } from 'react';
import type { Risk } from '../../shared/agent/policy/approval';
import { semanticNodeOf } from '../../shared/semantic/semantic';
import { useCapture } from '../inspector/screen-store';
import { useSelection } from '../inspector/selection-store';
import { NodeTip, type TipPlace } from './NodeTip';
import { useRisks } from './use-risks';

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
export function RiskTip(place: TipPlace): ReactNode {
  const capture = useCapture();
  const risks = useRisks();
  const hovered = useSelection((state) => risks && state.hovered);
  const node = capture && hovered !== undefined ? semanticNodeOf(capture, hovered) : undefined;
  if (!node || !risks?.has(node.id)) return null;
  return (
    <NodeTip {...place} bounds={node.bounds}>
      <TapRisk risk={risks.get(node.id)} />
    </NodeTip>
  );
}
