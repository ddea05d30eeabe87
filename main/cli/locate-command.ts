import { TapscopeError } from '../../shared/errors';
import { whyNotFound } from '../../shared/explain/not-found';
import { locatorsFor, type Locator } from '../../shared/locator/locators';
import { javaScriptString } from '../../shared/locator/snippets';
import { findByText } from '../../shared/semantic/find-text';
import type { SemanticNode } from '../../shared/semantic/screen';
import { semanticOf } from '../../shared/semantic/semantic';
import { excerpt } from '../../shared/semantic/words';
import { printableJson } from '../../shared/text/json';
import { splitScreenAndQuery } from './screen-and-query';
import { readScreenFor } from './screen-input';

const SHOWN_CHARACTERS = 60;

function linesOf({ id, label, unlabeled }: SemanticNode, locators: Locator[]): string {
  const rows = locators.map(({ strategy, value, matches, positional }) => {
    const count = `${matches} ${matches === 1 ? 'match' : 'matches'}${positional ? ', by position' : ''}`;
    // Screen text must not move the terminal's cursor.
    return `  ${strategy.padEnd(16)}  ${/\p{Cc}/u.test(value) ? javaScriptString(value) : value}  (${count})`;
  });
  return [`${id} ${unlabeled ? `(${label})` : excerpt(label, SHOWN_CHARACTERS)}`, ...rows].join('\n');
}

export interface LocateOptions {
  json?: boolean;
  serial?: string;
}

/** `words` are FILE, ID, both or neither. */
export async function locateCommand(words: (string | undefined)[], options: LocateOptions): Promise<void> {
  const { file, query } = splitScreenAndQuery(words);
  const { capture, query: id } = await readScreenFor(file, query, options);
  const screen = semanticOf(capture);
  const named = screen.nodes.filter((node) => id === undefined || node.id === id);
  const nodes = id !== undefined && named.length === 0 ? findByText(screen, id) : named;
  if (id !== undefined && nodes.length === 0) {
    throw new TapscopeError(
      'no-such-node',
      `${whyNotFound(capture, id)} Run tapscope inspect${file ? ' on the file' : ''} to see its ids.`,
    );
  }
  const located = nodes.map((node) => ({ node, locators: locatorsFor(capture, node.raw[0] ?? -1) }));
  if (!options.json) {
    return console.log(
      located.map(({ node, locators }) => linesOf(node, locators)).join('\n\n') || 'The screen is empty.',
    );
  }
  const report = located.map(({ node, locators }) => ({
    id: node.id,
    raw: node.raw[0],
    locators: locators.map(({ strategy, value, matches, positional, why }) => ({
      strategy,
      value,
      matches,
      positional,
      why,
    })),
  }));
  console.log(printableJson(report));
}
