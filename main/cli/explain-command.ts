import type { Capture } from '../../shared/capture/capture';
import { TapscopeError } from '../../shared/errors';
import { explain } from '../../shared/explain/explain';
import { explanationText } from '../../shared/explain/report';
import { loadCapture } from '../storage/capture-input';

export interface ExplainOptions {
  json?: boolean;
  serial?: string;
}

async function readScreen(file: string | undefined, options: ExplainOptions): Promise<Capture> {
  if (file !== undefined) return (await loadCapture(file)).capture;
  const { withPhone } = await import('./with-app');
  return withPhone(options, (api, phone) => api.call('phone.capture', { phone, screenshot: false }));
}

/** `words` are QUERY, or FILE and QUERY. */
export async function explainCommand(words: string[], options: ExplainOptions): Promise<void> {
  const [query = '', file] = words.toReversed();
  if (words.length > 2 || query.trim() === '')
    throw new TapscopeError('usage', 'Give a text or a locator in quotes, after the file if there is one.');
  const capture = await readScreen(file, options);
  const explanation = explain(capture, query);
  console.log(options.json ? JSON.stringify(explanation) : explanationText(capture, explanation));
}
