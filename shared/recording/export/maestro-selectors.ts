// Targets and assertions in Maestro's selector language.
import { hasWithheld } from '../../flow/withheld';
import { locatorsFor } from '../../locator/locators';
import { type MaestroSelector, maestroSelector } from '../../locator/snippets';
import { maestroLines, maestroPattern, selectByMaestro } from '../../locator/tools/maestro-selector';
import { yamlString } from '../../locator/escape';
import type { Assertion, Element } from './assertions';
import type { Target } from './test-plan';

/** One that needs no variable, if there is any. */
export function selectorFor(target: Target): MaestroSelector | undefined {
  if (!('capture' in target)) return { id: target.id, text: target.label || undefined };
  const { capture, raw } = target;
  const best = maestroSelector(capture, raw).selector;
  if (!best || !hasWithheld(best)) return best;
  const steady = locatorsFor(capture, raw).filter(({ positional, matches }) => !positional && matches === 1);
  const others = steady.map((locator) => maestroSelector(capture, raw, locator).selector);
  return others.find((other) => other && !hasWithheld(other)) ?? best;
}

export function textLine({ text, isWhole }: { text: string; isWhole: boolean }): string {
  return `text: ${yamlString(isWhole ? maestroPattern(text) : `.*${maestroPattern(text)}.*`)}`;
}

/** A tap may go to a label inside a node, or to its place. Neither has the node's state, and a place is always visible. */
function exactSelector(element: Element): MaestroSelector | undefined {
  const selector = selectorFor(element);
  const [found] = selector && !selector.point ? selectByMaestro(element.capture, selector) : [];
  return found?.index === element.raw ? selector : undefined;
}

/** The selector that is visible just when an assertion holds, or for `gone` just when it does not. */
export function linesFor(assertion: Assertion): string[] | undefined {
  switch (assertion.kind) {
    case 'shows':
    case 'gone':
      return [textLine(assertion)];
    case 'state': {
      const selector = exactSelector(assertion.element);
      // Maestro counts only the nodes that have the state, so an index would mean another.
      if (!selector || selector.index !== undefined) return undefined;
      return [...maestroLines(selector), `${assertion.state}: ${assertion.is}`];
    }
    case 'text': {
      const selector = exactSelector(assertion.element);
      const isKept = selector && (selector.index === undefined || selector.text === assertion.text);
      return maestroLines({ ...(isKept ? selector : {}), text: assertion.text });
    }
    case 'app':
    case 'unsupported':
      return undefined;
  }
}
