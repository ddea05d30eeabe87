/** Helps to read a matcher as a tool prints it in a failure message. `strings` matches its quoted values. */
export class Printed {
  constructor(private readonly strings: RegExp) {}

  /** The text with its strings, and all that is inside round brackets, blanked out. */
  private outline(text: string): string {
    let depth = 0;
    return text
      .replace(this.strings, (found) => '_'.repeat(found.length))
      .replace(/[^]/g, (character) => {
        if (character === ')') depth--;
        const shown = depth <= 0 ? character : '_';
        if (character === '(') depth++;
        return shown;
      });
  }

  split(text: string, separator: string): string[] {
    let start = 0;
    return this.outline(text)
      .split(separator)
      .map(({ length }) => text.slice(start, (start += length + separator.length) - separator.length).trim());
  }

  /** What is inside the brackets that the text begins with, and what follows them. */
  group(text: string): { inside: string; after: string } | undefined {
    const length = /^\(_*\)/.exec(this.outline(text))?.[0].length;
    return length ? { inside: text.slice(1, length - 1).trim(), after: text.slice(length) } : undefined;
  }
}
