import type { Capture } from '../capture/capture';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import { contextPartsOf, titleOf } from '../target/identity';
import { UNSEEN_WORDS, whyUnseen } from './found';
import { sentences, wordsOfNode } from './naming';
import { unseenOf } from './selector';
import { explainText } from './text';

const MOST_NAMED = 3;

/**
 * Why a step that looked for a text found nothing that it can reach. `scroll` advises scrolling, and is left out where
 * that cannot help. It names no semantic id, since a client may have ids of its own.
 */
export function whyNotFound(capture: Capture, text: string, scroll = ''): string {
  const { cause, candidates, message } = explainText(capture, text);
  const [raw] = candidates;
  if (raw === undefined) return sentences(message, scroll);
  const outcome = semanticOf(capture).fates[raw];
  const isThere = cause !== 'absent' && cause !== 'near-miss';
  if (isThere && outcome?.kind === 'dropped') {
    const state = UNSEEN_WORDS[cause] ? `is ${UNSEEN_WORDS[cause]}` : 'cannot be reached';
    return sentences(`${excerpt(text)} ${state}.`, outcome.why, cause === 'off-screen' && scroll);
  }
  const nearest = new Set(candidates.slice(0, MOST_NAMED).map((one) => excerpt(wordsOfNode(capture, one), 60)));
  const lead = `Nothing on this screen says just ${excerpt(text)}. The nearest: ${[...nearest].join(', ')}.`;
  const obstacle = whyUnseen(capture, raw);
  return sentences(lead, obstacle?.message, obstacle?.cause !== 'covered' && scroll);
}

/** For a control of an earlier capture: why it cannot be reached on this one, if it is still in the tree. */
export function whyHidden(capture: Capture, node: SemanticNode): string | undefined {
  const [label, item] = [titleOf(node), contextPartsOf(node)];
  const isWhole = (raw: number): boolean => [label, ...item].includes(wordsOfNode(capture, raw));
  const raw = label ? unseenOf(capture, { label, in: item }).find(isWhole) : undefined;
  const obstacle = raw === undefined ? undefined : whyUnseen(capture, raw);
  return obstacle && `is ${UNSEEN_WORDS[obstacle.cause]}. ${obstacle.message}`;
}
