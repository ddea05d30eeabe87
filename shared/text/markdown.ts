import { cleanText } from '../semantic/words';

/**
 * Screen text as one line of Markdown that stays text. Addresses, mentions and emoji names are escaped too, because
 * GitHub turns them into links and pictures.
 */
export function markdownText(text: string): string {
  return cleanText(text).replace(/[\\`*_[\]<>|~&$@]|:(?=[/a-z])|(?<=www)\./gi, '\\$&');
}

/** A block that shows its text exactly. Its fence is longer than any run of backticks inside. */
export function markdownBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}
