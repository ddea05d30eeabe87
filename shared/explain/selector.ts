import type { Capture } from '../capture/capture';
import { withoutPackage } from '../capture/short-names';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import { findAsWritten, ownTextsOf } from '../target/find-as-written';
import { contextPartsOf } from '../target/identity';
import type { WrittenSelector } from '../target/selector';
import type { Explanation } from './explanation';
import { explainFound, explainSeveral, whyUnseen } from './found';
import { type Lead, MOST_ALIKE, NONE_WITH_THE_REST, weighLeads } from './leads';
import { costOfId, costOfText } from './likeness';
import { matchesOfId, matchesOfText } from './text-matches';
import { nameOfNode, sentences } from './naming';
import { hiddenDifference } from './spelling';
import { explainText } from './text';

type Key = keyof WrittenSelector;

/** What a node has in place of one part of a selector, and how far that is from it. */
function compare(selector: WrittenSelector, key: Key, node: SemanticNode): { cost: number; has: string } {
  const { label = '', id = '', in: item = [] } = selector;
  const isAimed = (['label', 'id', 'in'] as const).some((other) => other !== key && selector[other]?.length);
  const nearest = (wanted: string, texts: string[]): number =>
    Math.min(...texts.map((text) => costOfText(wanted, text)));
  switch (key) {
    case 'label': {
      const cost = Math.min(nearest(label, ownTextsOf(node)), id ? 0.6 : Infinity);
      return { cost, has: hiddenDifference(label, node.label) };
    }
    case 'id': {
      const cost = Math.min(costOfId(id, node.resourceId ?? ''), isAimed ? 0.4 : Infinity);
      return { cost, has: node.resourceId ? `Its id is ${excerpt(node.resourceId)}.` : 'It has no id.' };
    }
    case 'in': {
      // Another size of the same product is another item, so a likeness of items is never an answer by its numbers.
      const texts = [...contextPartsOf(node), ...ownTextsOf(node)];
      const costs = item.map((words) => nearest(words, texts) + (/\d/.test(words) && !texts.includes(words) ? 0.5 : 0));
      return { cost: Math.max(0.2, ...costs), has: '' };
    }
    case 'role':
      return { cost: isAimed ? 0.2 : Infinity, has: `Its role is ${node.role}.` };
    case 'nth':
      return { cost: 0.25, has: '' };
  }
}

function leadsOf(capture: Capture, selector: WrittenSelector): Lead[] {
  const keys = (['label', 'id', 'in', 'role', 'nth'] as const).filter((key) => selector[key] !== undefined);
  const isTooFew =
    keys.includes('nth') && findAsWritten({ ...selector, nth: undefined }, semanticOf(capture).nodes).length > 0;
  return keys
    .filter((key) => (key === 'nth') === isTooFew)
    .flatMap((key) => {
      const part = `${key}: ${JSON.stringify(selector[key])}`;
      const rest = { ...selector, [key]: undefined, nth: undefined };
      const fitting = semanticOf(capture).nodes.filter((node) => findAsWritten(rest, [node]).length > 0);
      return fitting.map((node): Lead => {
        const { cost, has } = compare(selector, key, node);
        const subject = keys.length > 1 ? 'The control that satisfies the rest' : 'The nearest control';
        const finding = (raw: number): string =>
          cost > MOST_ALIKE ? NONE_WITH_THE_REST : sentences(`${subject} is ${nameOfNode(capture, raw)}.`, has);
        return { part, raws: node.raw.slice(0, 1), cost: Math.min(cost, key === 'in' ? 1 : 1.1), finding };
      });
    });
}

/** The raw nodes that a selector names, if all that have one of its names are covered or off screen. */
export function unseenOf(capture: Capture, { label, id, in: item = [] }: WrittenSelector): number[] {
  const names = [...item, ...(label ? [label] : [])].map((words) => matchesOfText(capture, words));
  const all = id && !label ? [...names, matchesOfId(capture, withoutPackage(id))] : names;
  // A label that is off screen says nothing of an item that is not there at all.
  if (all.some(({ length }) => length === 0)) return [];
  return all.find((raws) => raws.every((raw) => whyUnseen(capture, raw))) ?? [];
}

export function explainWritten(capture: Capture, selector: WrittenSelector, found: number[]): Explanation {
  const [first, second] = found.length > 0 ? found : unseenOf(capture, selector);
  if (first !== undefined && found.length === 0) {
    const unseen = explainFound(capture, first);
    const message = `${nameOfNode(capture, first)} is in the tree, and cannot be reached. ${unseen.message}`;
    return { ...unseen, message, ...(second === undefined ? {} : { raw: null }) };
  }
  if (second !== undefined) return explainSeveral(capture, found, 'Say which with "in" or "nth".');
  if (first !== undefined) return explainFound(capture, first);
  const answer = weighLeads(capture, leadsOf(capture, selector));
  if (answer.candidates.length > 0 || !selector.label || matchesOfText(capture, selector.label).length > 0)
    return answer;
  const byText = explainText(capture, selector.label);
  return { ...byText, part: `label: ${JSON.stringify(selector.label)}`, ...(selector.in?.length ? { raw: null } : {}) };
}
