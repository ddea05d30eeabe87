import type { Capture, RawNode } from '../capture/capture';
import { isOffScreen } from '../capture/tree';
import { centreOf } from '../geometry';
import { controlAt } from '../semantic/hit-test';
import { semanticNodeOf, semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';

/** Why a test that finds this node would tap it in vain, if so. Test tools tap a node's middle. */
export function whyOutOfReach(capture: Capture, raw: RawNode): string | undefined {
  const outcome = semanticOf(capture).fates[raw.index];
  if (outcome?.kind === 'dropped')
    return outcome.rule === 'covered' || isOffScreen(raw, capture) ? outcome.why : undefined;
  const control = semanticNodeOf(capture, raw.index);
  if (!control?.actions.includes('tap')) return undefined;
  const reached = controlAt(capture, centreOf(raw.bounds));
  if (reached === control) return undefined;
  const there = reached ? `${reached.id} ${excerpt(reached.label)}` : 'no control';
  return `Tests tap the middle of a node, and ${there} takes a tap there. ${control.id} takes one at ${control.tap.join(', ')}.`;
}
