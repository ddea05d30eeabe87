import type { Capture } from '../capture/capture';
import { nodeAt } from '../capture/tree';
import { evaluateQuery } from '../locator/evaluate';
import { type Locator, locatorsFor, queryOf } from '../locator/locators';
import type { Language, Query } from '../locator/query/query';
import { namesOf } from '../locator/routes/traits';
import { javaString, maestroCommand, maestroSelector, type SnippetFormat, snippetFor } from '../locator/snippets';
import type { Explanation } from './explanation';

const FORMATS: Partial<Record<Language, SnippetFormat>> = {
  espresso: 'espresso',
  'ui-automator': 'ui-automator',
};
const COMPOSE_FINDERS: Record<string, string> = {
  'resource-id': 'Tag',
  text: 'Text',
  'content-desc': 'ContentDescription',
};

const CLICK = /\.(click\(\)|perform\(click\(\)\));?$/;

function composeCode(capture: Capture, raw: number): string | undefined {
  return namesOf(capture, nodeAt(capture, raw))
    .toSorted((a, b) => a.risk - b.risk)
    .flatMap(({ traits }) => traits)
    .filter(({ attribute, value }) => attribute in COMPOSE_FINDERS && !value.includes(':id/'))
    .map(
      ({ attribute, value }) => `onNodeWith${COMPOSE_FINDERS[attribute]}(${javaString(value).replaceAll('$', '\\$')})`,
    )
    .find((code) => evaluateQuery(capture, code)?.length === 1);
}

/** A locator as code of a query's own tool, if the query was code. It taps only if that did, so a check stays a check. */
export function codeFor(capture: Capture, raw: number, locator: Locator, query: Query): string | undefined {
  if (query.language === 'compose') return composeCode(capture, raw);
  if (query.language === 'maestro') {
    const [command, key] = query.command ?? ['tapOn'];
    return maestroCommand(command, maestroSelector(capture, raw, locator), key);
  }
  const format = query.client ?? FORMATS[query.language];
  const code = format && snippetFor(capture, raw, locator, format);
  return query.purpose === 'click' ? code : code?.replace(CLICK, '');
}

/** A locator that selects a node alone, of the query's own kind where that is as steady, and code for the query's tool. */
export function fixFor(capture: Capture, raw: number, query?: Query): Pick<Explanation, 'locator' | 'code'> {
  // No test tool has a strategy for text, and a line break does not outlive a terminal.
  const alone = locatorsFor(capture, raw).filter(({ matches, strategy }) => matches === 1 && strategy !== 'text');
  const steady = alone.filter(({ positional, value }) => !positional && !/\p{Cc}/u.test(value));
  const best = steady.find(({ strategy }) => strategy === query?.language) ?? steady[0] ?? alone[0];
  if (!best) return { locator: null };
  const code = query && codeFor(capture, raw, best, query);
  return { locator: queryOf(best), ...(code ? { code } : {}) };
}
