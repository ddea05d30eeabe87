import { homedir } from 'node:os';

/** Takes serials, addresses and paths out of a message, since a report is meant to be posted in public. */
export function anonymize(message: string, names: string[]): string {
  const home = homedir();
  let text = home.length > 1 ? message.replaceAll(home, '/home') : message;
  for (const name of names.filter((each) => each.trim()).sort((a, b) => b.length - a.length)) {
    text = text.replaceAll(name, '<hidden>');
  }
  return text
    .replace(/"[^"]*[/\\][^"]*"/g, '<path>')
    .replace(/(?<=^|[\s('])(?:[A-Za-z]:|~|\.{1,2})?[/\\][^\s)',]*[^\s)',.:]/g, '<path>')
    .replace(/\b\d{1,3}(\.\d{1,3}){3}(:\d+)?\b/g, '<address>');
}
