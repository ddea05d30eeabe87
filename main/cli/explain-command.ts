import { TapscopeError } from '../../shared/errors';
import { explainAcross } from '../../shared/explain/across-versions';
import { explain } from '../../shared/explain/explain';
import { explanationText } from '../../shared/explain/report';
import { decodeVersions, type Pictured } from '../pictures/pixels';
import { readScreenshotBeside } from '../storage/capture-file';
import { loadCapture } from '../storage/capture-input';

export interface ExplainOptions {
  json?: boolean;
  serial?: string;
  /** The file of the screen on which the query worked. */
  was?: string;
}

async function readScreen(file: string | undefined, options: ExplainOptions): Promise<Pictured> {
  if (file !== undefined) {
    const { capture, screenshot } = await loadCapture(file);
    return { capture, screenshot: screenshot ?? (await readScreenshotBeside(file)) };
  }
  const { withPhone } = await import('./with-app');
  const screenshot = options.was !== undefined;
  const capture = await withPhone(options, (api, phone) => api.call('phone.capture', { phone, screenshot }));
  return { capture, screenshot: capture.screenshot };
}

/** `words` are QUERY, or FILE and QUERY. */
export async function explainCommand(words: string[], options: ExplainOptions): Promise<void> {
  const [query = '', file] = words.toReversed();
  if (words.length > 2 || query.trim() === '')
    throw new TapscopeError('usage', 'Give a text or a locator in quotes, after the file if there is one.');
  const was = options.was === undefined ? undefined : await readScreen(options.was, options);
  const now = await readScreen(file, options);
  const explanation = was ? explainAcross(...(await decodeVersions(was, now)), query) : explain(now.capture, query);
  console.log(options.json ? JSON.stringify(explanation) : explanationText(now.capture, explanation));
}
