// A flow's checks in the terms of other tools, which know raw nodes and their exact letters.
import type { Capture, RawNode } from '../../capture/capture';
import type { FlowCheck, FlowStep } from '../../flow/flow';
import { hasWithheld } from '../../flow/withheld';
import type { SemanticNode } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { findAsWritten, hasWords, withinItem } from '../../target/find-as-written';
import { findLikely } from '../../target/find-likely';
import type { WholeStep } from '../source';

/** A raw node, from which each tool's locator is made. */
export interface Element {
  capture: Capture;
  raw: number;
}

export type State = 'checked' | 'selected' | 'enabled';

export type Assertion =
  /** `isWhole`: the text is all that its node says. */
  | { kind: 'shows' | 'gone'; text: string; isWhole: boolean }
  | { kind: 'app'; app: string }
  | { kind: 'state'; element: Element; state: State; is: boolean }
  | { kind: 'text'; element: Element; text: string }
  /** Such as a change of the picture. */
  | { kind: 'unsupported' };

const rawsOf = (capture: Capture, nodes: SemanticNode[]): RawNode[] =>
  nodes.flatMap(({ raw }) => raw.flatMap((index) => capture.nodes[index] ?? []));

/** `before` and `after` are the recorded screens on either side of the check. */
export function assertionFor(check: FlowCheck, before: Capture | undefined, after: Capture | undefined): Assertion {
  if ('app' in check) return { kind: 'app', app: check.app };
  if ('gone' in check) return { kind: 'gone', ...asWritten(check.gone, before) };
  if ('appears' in check) return inItem(check, after) ?? { kind: 'shows', ...asWritten(check.appears, after) };
  const [node] = 'control' in check && after ? findAsWritten(check.control, semanticOf(after).nodes) : [];
  return ('control' in check && node && after && stateOf(check, node, after)) || { kind: 'unsupported' };
}

/** What a step promises with no check being written: the app is in front, the field holds the text, the switch is set. */
export function ownAssertions(step: FlowStep, node: SemanticNode | undefined, origin: WholeStep): Assertion[] {
  const { before, after } = origin;
  if (step.type === 'launch') return [{ kind: 'app', app: step.app }];
  if (step.type === 'open_link') return after && appOf(after) ? [{ kind: 'app', app: appOf(after) }] : [];
  const later = node && before && after && findLikely(semanticOf(before), node.id, semanticOf(after));
  if (!later) return [];
  const isTyped = (step.type === 'type' || step.type === 'paste') && !later.state.password;
  const state = step.type === 'set' && step.checked !== undefined ? { checked: step.checked } : isTyped && {};
  const assertion = state && stateOf(state, later, after);
  return assertion ? [assertion] : [];
}

/** With no state given, it is the node's text that is asserted. */
export function stateOf(
  wanted: Partial<Record<State, boolean>> & { value?: string },
  node: SemanticNode,
  capture: Capture,
): Assertion | undefined {
  const raws = rawsOf(capture, [node]);
  const elementOf = (raw = raws[0]): Element => ({ capture, raw: raw?.index ?? 0 });
  const holders = {
    checked: raws.find(({ checkable }) => checkable),
    selected: raws.find(({ selected }) => selected),
    enabled: raws[0],
  };
  for (const state of ['checked', 'selected', 'enabled'] as const) {
    const is = wanted[state];
    if (is !== undefined) return { kind: 'state', element: elementOf(holders[state]), state, is };
  }
  const text = node.value && raws[0]?.text;
  return text && !hasWithheld(text) ? { kind: 'text', element: elementOf(), text } : undefined;
}

/** The very node that shows a text in an item, so that the same words elsewhere do not pass for it. */
function inItem(check: { appears: string; in?: string[] }, capture: Capture | undefined): Assertion | undefined {
  if (!check.in || !capture) return undefined;
  const { nodes } = semanticOf(capture);
  const raws = rawsOf(capture, nodes);
  const holders = raws.filter(({ text }) => hasWords(text, check.appears) && !hasWithheld(text));
  const own = rawsOf(capture, withinItem(nodes, check.in));
  // Plain texts in one line, as a total and its caption are, belong to no item.
  const isBeside = ({ bounds: [, top, , bottom] }: RawNode): boolean =>
    raws.some(({ text, bounds }) => hasWords(text, check.in?.[0] ?? '') && bounds[1] < bottom && top < bounds[3]);
  const found = holders.findLast(isBeside) ?? holders.findLast((raw) => own.includes(raw));
  return found && { kind: 'text', element: { capture, raw: found.index }, text: found.text };
}

/** A check is matched by words, in any case, against labels that join several nodes. A tool needs one node's letters. */
export function asWritten(text: string, capture: Capture | undefined): { text: string; isWhole: boolean } {
  const raws = capture ? rawsOf(capture, semanticOf(capture).nodes) : [];
  const texts = raws.flatMap((raw) => [raw.text, raw.description]).filter((raw) => raw && !hasWithheld(raw));
  const [holder] = texts.filter((raw) => hasWords(raw, text)).sort((a, b) => a.length - b.length);
  // As a part of a text, "₹29" would be found in "₹290".
  const isPart = holder !== text && holder?.includes(text) && !/^\p{Nd}|\p{Nd}$/u.test(text);
  const whole = isPart ? undefined : (holder ?? texts.find((raw) => /\p{L}/u.test(raw) && hasWords(text, raw)));
  return { text: whole ?? text, isWhole: whole !== undefined };
}
