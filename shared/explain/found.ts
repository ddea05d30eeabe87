import type { Capture } from '../capture/capture';
import { ancestorsOf, isOffScreen, nodeAt } from '../capture/tree';
import { centreOf } from '../geometry';
import { controlAt } from '../semantic/hit-test';
import { semanticNodeOf, semanticOf } from '../semantic/semantic';
import { takesTouches } from '../semantic/view';
import { excerpt } from '../semantic/words';
import type { Cause, Explanation } from './explanation';
import { nameOfNode, sentences } from './naming';

export type Obstacle = Pick<Explanation, 'cause' | 'message'>;

/** Why a node is not there to be seen, if so. */
export function whyUnseen(capture: Capture, raw: number): Obstacle | undefined {
  const outcome = semanticOf(capture).fates[raw];
  if (outcome?.kind !== 'dropped') return undefined;
  if (isOffScreen(nodeAt(capture, raw), capture)) return { cause: 'off-screen', message: outcome.why };
  return outcome.rule === 'covered' ? { cause: 'covered', message: outcome.why } : undefined;
}

/** Why a test that finds this node would tap it in vain, if so. Test tools tap a node's middle. */
export function whyOutOfReach(capture: Capture, raw: number): Obstacle | undefined {
  const control = semanticNodeOf(capture, raw);
  if (!control) return whyUnseen(capture, raw);
  if (control.state.disabled) return { cause: 'disabled', message: 'It is disabled, so a tap does nothing.' };
  if (!control.actions.includes('tap')) return undefined;
  const reached = controlAt(capture, centreOf(nodeAt(capture, raw).bounds));
  if (reached === control) return undefined;
  const there = reached ? `${reached.id} ${excerpt(reached.label)}` : 'no control';
  const message = `Tests tap the middle of a node, and ${there} takes a tap there. ${control.id} takes one at ${control.tap.join(', ')}.`;
  return { cause: 'covered', message };
}

function takesInput(capture: Capture, raw: number): boolean {
  const node = nodeAt(capture, raw);
  if (semanticNodeOf(capture, raw)?.actions.length || controlAt(capture, centreOf(node.bounds))) return true;
  return [node, ...ancestorsOf(capture, node)].some(takesTouches);
}

/** Whether a tap on a node that has been found would reach it. */
export function explainFound(capture: Capture, raw: number): Explanation {
  const found = { raw, candidates: [raw], locator: null };
  const obstacle = whyOutOfReach(capture, raw);
  if (obstacle) return { cause: obstacle.cause, ...found, message: obstacle.message };
  const one = `It matches one node, ${nameOfNode(capture, raw)}.`;
  if (takesInput(capture, raw)) return { cause: 'ok', ...found, message: one };
  const message = `${one} Neither it nor anything around it says that it takes taps, so a tap may do nothing.`;
  return { cause: 'not-tappable', ...found, message };
}

export const UNSEEN_WORDS: Partial<Record<Cause, string>> = { covered: 'covered', 'off-screen': 'off screen' };

/** `taking` says what the tool does with several. */
export function explainSeveral(capture: Capture, matches: number[], taking = ''): Explanation {
  const obstacles = new Map(matches.map((raw) => [raw, whyUnseen(capture, raw)]));
  const having = (cause?: Cause): number[] => matches.filter((raw) => obstacles.get(raw)?.cause === cause);
  const [seen, covered] = [having(), having('covered')];
  const candidates = [...seen, ...covered, ...having('off-screen')];
  const answer = { raw: null, candidates, locator: null };
  const count = `It matches ${matches.length} nodes`;
  const best = obstacles.get(candidates[0] ?? -1);
  if (best) return { cause: best.cause, ...answer, message: `${count}, and none can be reached. ${best.message}` };
  const first = matches[0]!;
  const unseen = UNSEEN_WORDS[obstacles.get(first)?.cause ?? 'ok'];
  const which = `The first is ${nameOfNode(capture, first)}${unseen ? `, which is ${unseen}` : ''}.`;
  return { cause: 'several', ...answer, message: sentences(`${count}.`, taking, which) };
}
