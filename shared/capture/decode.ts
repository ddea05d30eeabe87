function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // Every capture starts in ASCII, so without a byte order mark the zero bytes give UTF-16 away.
  if (first !== 0 && second === 0 && bytes[3] === 0) return 'utf-16le';
  if (first === 0 && second !== 0 && bytes[2] === 0) return 'utf-16be';
  return 'utf-8';
}

/** The text of a file, with its line ends as they are. */
export function textOf(input: Uint8Array | string): string {
  const text = typeof input === 'string' ? input : new TextDecoder(encodingOf(input)).decode(input);
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}

/** A terminal turns `\n` into `\r\n`, and Windows does so once more. */
export function withPlainLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r+\n?/g, '\n') : text;
}

export function decodeText(input: Uint8Array | string): string {
  return withPlainLineEnds(textOf(input));
}
