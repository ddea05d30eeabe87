import type { Capture } from '../capture/capture';
import { evaluateQuery } from './evaluate';
import { type Locator, locatorsFor, queryOf } from './locators';
import { type SnippetFormat, snippetFor } from './snippets';

export interface ListedLocator extends Locator {
  /** What is shown and copied. `matches` is what this text finds when it is pasted back. */
  text: string;
}

/** A node's locators, bare or as code. Code numbers a locator that has several matches, and so has one itself. */
export function listedLocators(capture: Capture, rawIndex: number, format?: SnippetFormat): ListedLocator[] {
  return locatorsFor(capture, rawIndex).map((locator) => {
    // A resource id tells itself from plain text, and a description does not.
    if (!format) return { ...locator, text: locator.strategy === 'id' ? locator.value : queryOf(locator) };
    const text = snippetFor(capture, rawIndex, locator, format);
    const isOnlyComment = text.split('\n').every((line) => /^(#|\/\/) /.test(line));
    const matches = isOnlyComment ? 0 : (evaluateQuery(capture, text)?.length ?? 0);
    return { ...locator, text, matches, positional: locator.positional || locator.matches > 1 };
  });
}
