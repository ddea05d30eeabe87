/** Longer strings are cut in the text. `SemanticNode.texts` and `value` keep them whole. */
export const MAX_SHOWN_CHARACTERS = 500;

/** Icon fonts live in the private use areas. */
const NOT_TEXT = /[\p{Co}\p{Cc}\p{Cs}\ufffc\s]+/gu;
/** Direction marks and the like. The two joiners stay: they shape emoji, and Persian and Indic words. */
const INVISIBLE = /(?![\u200c\u200d])\p{Cf}/gu;
const NEEDS_CLEANING = /[^ -~]| {2}|^ | $/;
const WORD = /[\p{L}\p{N}\p{M}]+(?:[.,:]\p{N}+)*/gu;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** One line of what a person would read. */
export function cleanText(text: string): string {
  if (!NEEDS_CLEANING.test(text)) return text;
  return text.replace(INVISIBLE, '').replace(NOT_TEXT, ' ').trim();
}

export function shorten(text: string, limit = MAX_SHOWN_CHARACTERS): string {
  if (text.length <= limit) return text;
  const characters = Array.from(text.slice(0, 2 * limit + 2));
  return characters.length <= limit ? text : `${characters.slice(0, limit).join('')}…`;
}

/** Puts screen text in quotes, escaped so that it cannot close them or start a line. */
export function quote(text: string): string {
  return JSON.stringify(cleanText(text));
}

export function fold(text: string): string {
  return cleanText(text).normalize('NFKC').toLowerCase();
}

export function wordsOf(folded: string): string[] {
  return folded.match(WORD) ?? [];
}

function splitsWord(text: string, at: number): boolean {
  const pair = [text[at - 1] ?? '', text[at] ?? ''];
  const inNumber = /\d[.,:]\d/.test(text.slice(Math.max(0, at - 2), at + 2));
  return inNumber || pair.every((character) => WORD_CHARACTER.test(character) && !UNSPACED.test(character));
}

/** Whether `part` occurs as whole words: "Cart 2 items" says "2", and "20 items" does not. Both strings are folded. */
export function says(whole: string, part: string): boolean {
  for (let at = whole.indexOf(part); at >= 0 && part !== ''; at = whole.indexOf(part, at + 1)) {
    if (!splitsWord(whole, at) && !splitsWord(whole, at + part.length)) return true;
  }
  return false;
}

/** As `quote`, cut to a length that suits a message. */
export function excerpt(text: string, limit = 120): string {
  return quote(shorten(text, limit));
}
