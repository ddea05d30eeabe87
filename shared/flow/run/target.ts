// Finding the control that a step names.
import type { Observation } from '../../device/phones';
import { maskFigures } from '../../diff/figures';
import { explainSelector } from '../../explain/explain';
import { containsPoint } from '../../geometry';
import { searchable } from '../../semantic/find-text';
import { hasId, type SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { findAsWritten, hasWords, isWholeLabel, ownTextsOf } from '../../target/find-as-written';
import { describeSelector, type WrittenSelector } from '../../target/selector';
import { describeItem } from '../describe';
import type { StepFailure } from '../result';
import { type FlowRun, StepFailed } from './flow-run';
import { listsOn, type Patience, seek, type Sighting } from './seek';

/** So many characters name one thing, be they only the beginning of its text. */
const LONG_LABEL = 30;

/** What a step needs its target to be. A switch often shares its label with a heading, and a field with its caption. */
const USES = {
  touch: { noun: 'control', fits: ({ role }: SemanticNode) => role !== 'list' },
  field: { noun: 'field', fits: ({ role }: SemanticNode) => role === 'input' },
  toggle: { noun: 'switch', fits: ({ state }: SemanticNode) => state.checked !== undefined },
  slider: { noun: 'slider', fits: ({ role }: SemanticNode) => role === 'slider' },
  list: { noun: 'list', fits: ({ role }: SemanticNode) => role === 'list' },
  any: { noun: 'control', fits: () => true },
};
export type Use = keyof typeof USES;

/** Thrown for a target that does not show at all, which is what an optional step allows for. */
export class TargetAbsent extends StepFailed {}

/** The nodes that a selector means for a use. With no selector it is the field in focus, or else every field. */
export function matchesFor(selector: WrittenSelector | undefined, use: Use, capture: Observation): SemanticNode[] {
  const { nodes } = semanticOf(capture);
  const able = nodes.filter(USES[use].fits);
  if (!selector) return able.some(({ state }) => state.focused) ? able.filter(({ state }) => state.focused) : able;
  const found = findAsWritten(selector, nodes);
  if (found.length === 1 && able.includes(found[0]!)) return found;
  const named = findAsWritten(selector, able);
  if (named.length > 0) return named;
  // A dump gives an empty field's hint as its text, so a field also answers to what it shows.
  const asShown: SemanticNode[] = able.map((node) => ({
    ...node,
    texts: node.role === 'input' ? [node.value ?? ''] : [],
  }));
  return findAsWritten(selector, asShown).map((node) => able[asShown.indexOf(node)]!);
}

/** Whether a match is by part of a label, on a page that may have the whole label further on. */
function mayBeBettered({ label, nth }: WrittenSelector, node: SemanticNode, capture: Observation): boolean {
  if (!label || label.length > LONG_LABEL || nth || capture.facts.keyboardShown) return false;
  const lists = listsOn(capture);
  const isLoose = hasId(node) ? lists.some(({ bounds }) => containsPoint(bounds, node.tap)) : lists.length > 0;
  return isLoose && node.role !== 'input' && !isWholeLabel(node, label);
}

/** A note for a control that has words beyond its selector's label, and so may not be the one meant. Figures do not count. */
export function noteOnPartOfLabel({ label }: WrittenSelector, node: SemanticNode): string | undefined {
  const lettersOf = (text: string): string => searchable(maskFigures(text)).replace(/\P{L}/gu, '');
  if (!label || label.length > LONG_LABEL) return undefined;
  const having = ownTextsOf(node).filter((text) => hasWords(text, label));
  if (having.length === 0 || having.some((text) => lettersOf(text) === lettersOf(label))) return undefined;
  return `It matched part of ${excerpt(having.at(-1)!)}.`;
}

/** Searches the page for a whole label, so that what is meant does not depend on how much of it the display shows. */
async function seekWholeLabel(run: FlowRun, selector: WrittenSelector, use: Use): Promise<void> {
  const label = selector.label!;
  const partly = new Set<string>();
  const probe = (capture: Observation): Sighting => {
    const found = matchesFor(selector, use, capture);
    if (found.some((node) => isWholeLabel(node, label))) return 'found';
    for (const node of found.filter(hasId)) partly.add(ownTextsOf(node).findLast((text) => hasWords(text, label))!);
    return 'absent';
  };
  const { isFound, capture } = await seek(run, { seconds: 0, searches: true, what: describeSelector(selector), probe });
  if (isFound || partly.size < 2) return;
  const message = `${excerpt(label)} is part of ${describeItem([...partly].slice(0, 3))}, so none was touched. Give the whole label.`;
  throw new StepFailed({ kind: 'target', code: 'ambiguous', selector, message, capture });
}

/** Waits and scrolls until a selector means one control that can be used. Several are never chosen among. */
export async function findTarget(
  run: FlowRun,
  selector: WrittenSelector | undefined,
  use: Use,
  patience: Patience,
): Promise<{ node: SemanticNode; capture: Observation }> {
  const probe = (capture: Observation): Sighting => {
    const [node, other] = matchesFor(selector, use, capture);
    if (!node) return 'absent';
    return other || (node.state.disabled && use !== 'any') ? 'pending' : 'found';
  };
  const what = selector ? describeSelector(selector) : 'a field';
  const texts = selector?.label ? [selector.label] : [];
  let sought = await seek(run, { ...patience, what, texts, probe });
  const [first] = sought.isFound && patience.searches ? matchesFor(selector, use, sought.capture) : [];
  if (selector && first && mayBeBettered(selector, first, sought.capture)) {
    await seekWholeLabel(run, selector, use);
    sought = await seek(run, { ...patience, what, texts, probe });
  }
  const { isFound, capture, views } = sought;
  const found = matchesFor(selector, use, capture);
  if (isFound) return { node: found[0]!, capture };

  const failure = { kind: 'target', selector } as const;
  if (!selector) {
    const message = found.length > 0 ? 'No field is in focus. Name one with "into:".' : 'The screen has no field.';
    throw new (found.length > 0 ? StepFailed : TargetAbsent)({ ...failure, code: 'no-field', message, capture });
  }
  const it = what.replace(/^./, (letter) => letter.toUpperCase());
  if (found.length === 0) {
    const isOtherKind = findAsWritten(selector, semanticOf(capture).nodes).length > 0;
    const { why, ...evidence } = whyAbsent(selector, capture, views);
    const message = isOtherKind ? `${it} is no ${USES[use].noun}.` : `${it} was not found. ${why}`.trim();
    throw new TargetAbsent({ ...failure, code: 'not-found', message, ...(isOtherKind ? { capture } : evidence) });
  }
  const explanation = explainSelector(
    capture,
    selector,
    found.map(({ raw }) => raw[0]!),
  );
  if (found.length === 1) throw new StepFailed({ ...failure, message: `${it} stayed disabled.`, capture, explanation });
  const message = `${it} fits ${found.length} controls, so none was touched. Add "in:", "role:", "id:" or "nth:".`;
  throw new StepFailed({ ...failure, code: 'ambiguous', message, capture, explanation });
}

/** The explainer's cause for something that was not found, from the view of its page that tells the most. */
export function whyAbsent(
  selector: WrittenSelector,
  capture: Observation,
  views: Observation[],
): Pick<StepFailure, 'capture' | 'explanation'> & { why: string } {
  if (capture.readFailure) return { capture, why: `The screen could not be read. ${capture.readFailure}` };
  const explained = [capture, ...views].map((view) => ({
    capture: view,
    explanation: explainSelector(view, selector, []),
  }));
  const best = explained.find(({ explanation }) => explanation.cause !== 'absent') ?? explained[0]!;
  return { ...best, why: best.explanation.message };
}
