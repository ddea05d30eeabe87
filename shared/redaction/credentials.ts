import { MASK } from './matcher';

/** Credentials that debug builds commonly log: the headers of HTTP requests, bearer tokens, and JSON web tokens. */
const CREDENTIALS =
  /(?<=\b(?:authorization|cookie|x-api-key)["']?[:=] ?).+|(?<=\bBearer )[\w.~+/=-]{8,}|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/gi;

export function withoutCredentials(line: string): string {
  return line.replace(CREDENTIALS, (found) => (found.startsWith(' ') ? ` ${MASK}` : MASK));
}
