import { describeFailure } from '../../shared/capture/reading';
import { TapscopeError } from '../../shared/errors';
import { explainAcross } from '../../shared/explain/across-versions';
import { explain } from '../../shared/explain/explain';
import { explanationText } from '../../shared/explain/report';
import { printableJson } from '../../shared/text/json';
import { decodeVersions } from '../pictures/pixels';
import { splitScreenAndQuery } from './screen-and-query';
import { readScreen, readScreenFor, tellAbout } from './screen-input';

export interface ExplainOptions {
  json?: boolean;
  serial?: string;
  /** The file of the screen on which the query worked. */
  was?: string;
}

/** `words` are QUERY, FILE and QUERY, or a FILE that names the locator that failed. */
export async function explainCommand(words: string[], options: ExplainOptions): Promise<void> {
  const { file, query: given } = splitScreenAndQuery(words);
  if (words.length > 2 || given?.trim() === '')
    throw new TapscopeError('usage', 'Give a text or a locator in quotes, after the file if there is one.');
  const was = options.was === undefined ? undefined : await readScreen(options.was, options);
  const now = await readScreenFor(file, given, { ...options, screenshot: was !== undefined });
  const query = now.query ?? now.failure?.locator;
  if (query === undefined)
    throw new TapscopeError('usage', `${file} names no locator that failed. Give a text or a locator after it.`);
  if (file && now.failure && given === undefined) tellAbout(file, describeFailure(now.failure));
  const explanation = was ? explainAcross(...(await decodeVersions(was, now)), query) : explain(now.capture, query);
  console.log(options.json ? printableJson(explanation) : explanationText(now.capture, explanation));
}
