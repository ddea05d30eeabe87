import type { Capture } from '../capture/capture';
import { semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import { whyUnseen } from './found';
import { sentences, wordsOfNode } from './naming';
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
    const state = cause === 'covered' ? 'is covered' : cause === 'off-screen' ? 'is off screen' : 'cannot be reached';
    return sentences(`${excerpt(text)} ${state}.`, outcome.why, cause === 'off-screen' && scroll);
  }
  const nearest = new Set(candidates.slice(0, MOST_NAMED).map((one) => excerpt(wordsOfNode(capture, one), 60)));
  const lead = `Nothing on this screen says just ${excerpt(text)}. The nearest: ${[...nearest].join(', ')}.`;
  const obstacle = whyUnseen(capture, raw);
  return sentences(lead, obstacle?.message, obstacle?.cause !== 'covered' && scroll);
}
