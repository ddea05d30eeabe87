import type { Risk } from '../../shared/agent/policy/approval';
import type { Capture } from '../../shared/capture/capture';
import type { SemanticId } from '../../shared/semantic/screen';
import { useCapture } from '../inspector/screen-store';
import { attempt } from '../platform/notices-store';
import { useLoaded } from '../ui/use-loaded';
import { useMirror } from './mirror-store';

/** The gate's verdict on a tap, for each node that takes one. It is undefined where the tap is harmless. */
export type Risks = Map<SemanticId, Risk | undefined>;

/** The judge brings the word lists, so it is loaded only when the layer is first chosen. */
async function loadJudge(isWanted: boolean): Promise<((capture: Capture) => Risks) | undefined> {
  return isWanted ? (await attempt(() => import('../../shared/agent/policy/risk/tap-risk')))?.tapRisksOf : undefined;
}

/** The risks of the capture on show, while the overlay's layer is Held. Under any other, nothing is judged. */
export function useRisks(): Risks | undefined {
  const isWanted = useMirror(({ layer }) => layer === 'held');
  const capture = useCapture();
  const judge = useLoaded(isWanted, loadJudge).value;
  return isWanted && capture ? judge?.(capture) : undefined;
}
