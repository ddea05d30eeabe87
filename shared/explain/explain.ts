import type { Capture } from '../capture/capture';
import { isOffScreen, nodeAt } from '../capture/tree';
import { locatorsFor, queryOf } from '../locator/locators';
import { nearMissOf } from '../locator/near-miss';
import { whyOutOfReach } from '../locator/out-of-reach';
import { semanticNodeOf, semanticOf } from '../semantic/semantic';
import { findAsWritten } from '../target/find-as-written';
import type { Selector } from '../target/selector';
import type { Explanation } from './explanation';
import { matchesOf } from './matches';

/** Whether a tap on a node that has been found would reach it. */
export function explainNode(capture: Capture, raw: number): Explanation {
  const found = { raw, candidates: [raw], locator: null };
  const node = nodeAt(capture, raw);
  const why = whyOutOfReach(capture, node);
  if (why) return { cause: isOffScreen(node, capture) ? 'off-screen' : 'covered', ...found, message: why };
  if (semanticNodeOf(capture, raw)?.state.disabled) return { cause: 'disabled', ...found, message: 'It is disabled.' };
  return { cause: 'ok', ...found, message: 'It matches one node.' };
}

/** What a text, a semantic id or a locator finds, or why it finds nothing. Throws for a malformed locator. */
export function explain(capture: Capture, query: string): Explanation {
  const matches = matchesOf(capture, query);
  const none = { raw: null, candidates: matches, locator: null };
  if (matches.length > 1) return { cause: 'several', ...none, message: `It matches ${matches.length} nodes.` };
  if (matches[0] !== undefined) return explainNode(capture, matches[0]);
  const miss = nearMissOf(capture, query);
  if (!miss) return { cause: 'absent', ...none, message: 'Nothing on this screen is like it.' };
  const [best] = locatorsFor(capture, miss.raw);
  const message = `Nothing matches. The nearest node has ${miss.has}.`;
  return { cause: 'near-miss', raw: miss.raw, candidates: [miss.raw], message, locator: best ? queryOf(best) : null };
}

/** Why a selector found no control, or several. `found` are the raw nodes that the caller's own matching gave. */
export function explainSelector(
  capture: Capture,
  selector: Selector,
  found = findAsWritten(selector, semanticOf(capture).nodes).flatMap(({ raw }) => raw.slice(0, 1)),
): Explanation {
  if (found.length === 1) return explainNode(capture, found[0]!);
  if (found.length === 0) return explain(capture, selector.label ?? `id=${selector.id}`);
  return {
    cause: 'several',
    raw: null,
    candidates: found,
    locator: null,
    message: `It matches ${found.length} nodes.`,
  };
}
