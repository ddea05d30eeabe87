import { getEncoding } from 'encoding-sniffer/sniffer';

/** Six bytes hold a byte order mark, or `<?x` in UTF-16. A charset that the text itself names is often wrong. */
const SNIFFING = { defaultEncoding: 'utf-8', maxBytes: 6 };

/** The text of any file that a user gives us: UTF-8, or UTF-16 in either order. Line ends stay as they are. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getEncoding(bytes, SNIFFING)).decode(bytes);
}

/** A terminal turns `\n` into `\r\n`, and Windows does so once more. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r+\n?/g, '\n');
}
