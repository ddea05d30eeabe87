import type { Context } from './host';

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });
const LETTERS = new Intl.Segmenter();

/** Breaks a text into lines in the context's font. What does not fit in `most` lines ends in an ellipsis. */
export function linesOf(context: Context, text: string, widthPx: number, most: number): string[] {
  const fits = (line: string): boolean => context.measureText(line.trimEnd()).width <= widthPx;
  const words: string[] = [];
  let mayBreak = true;
  for (const { segment, isWordLike } of WORDS.segment(text.replace(/\s+/g, ' '))) {
    // Punctuation, and a title's ›, stays with its word. Scripts that use no spaces may break between any two words.
    const isUnspaced = isWordLike === true && /^[^\p{LC}\p{N}]/u.test(segment);
    if ((mayBreak && segment !== '›') || isUnspaced) words.push(segment);
    else words[words.length - 1] += segment;
    mayBreak = segment === ' ';
  }
  const pieces = words.flatMap((word) => (fits(word) ? word : Array.from(LETTERS.segment(word), (it) => it.segment)));
  const lines = [''];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (fits(lines[last] + piece)) lines[last] += piece;
    else if (lines.length < most) lines.push(piece);
    else
      return [
        ...lines.slice(0, last),
        `${[...lines[last]!.trimEnd()].slice(0, fits(`${lines[last]}…`) ? undefined : -1).join('')}…`,
      ];
  }
  return lines.map((line) => line.trimEnd());
}

/** A title such as "Shop › Cart › Pay" that needs several lines gets one for each name, where there is room. */
export function titleLinesOf(context: Context, title: string, widthPx: number, most: number): string[] {
  const lines = linesOf(context, title, widthPx, most);
  const names = title.split(/(?<= ›) /);
  const hasRoom = names.length <= most && names.every((name) => context.measureText(name).width <= widthPx);
  return lines.length > 1 && hasRoom ? names : lines;
}

/** Draws lines whose first has its top at `y`. */
export function paintLines(
  context: Context,
  lines: string[],
  x: number,
  y: number,
  sizePx: number,
  leading: number,
): void {
  lines.forEach((line, at) => context.fillText(line, x, y + sizePx * (leading * (at + 0.5) + 0.35)));
}
