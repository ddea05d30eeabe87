import { withoutPackage } from '../capture/short-names';
import { searchable } from '../semantic/find-text';
import { shorten } from '../semantic/words';

const SHOWN_CHARACTERS = 100;
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Z}\ufe0f\ufffc]/gu;
/** Characters that pass for others. */
const NAMES: Record<string, string> = {
  '\n': 'a line break',
  '\r': 'a carriage return',
  '\t': 'a tab',
  '\u00a0': 'a no-break space',
  '\u00ad': 'a soft hyphen',
  '\u2009': 'a thin space',
  '\u200a': 'a hair space',
  '\u200b': 'a zero-width space',
  '\u200e': 'a left-to-right mark',
  '\u200f': 'a right-to-left mark',
  '\u2011': 'a no-break hyphen',
  '\u2013': 'an en dash',
  '\u2019': 'a curly apostrophe',
  '\u2026': 'an ellipsis in one character',
  '\u202f': 'a narrow no-break space',
};

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

export const hasUnseen = (text: string): boolean => text.search(UNSEEN) >= 0;

/** A text on one line, with each character that cannot be seen written as its code, such as `<U+00A0>`. */
export function spelledOut(text: string, limit = SHOWN_CHARACTERS): string {
  return shorten(text, limit).replace(UNSEEN, (character) => `<${codeOf(character)}>`);
}

/** Such as `text="Keep<U+00A0>reading"`. */
export function attributeText(name: string, value: string): string {
  return `${name}=${JSON.stringify(spelledOut(value))}`;
}

function oddCharacterIn(text: string, other: string): string | undefined {
  const odd = [...text].find((one) => !other.includes(one) && (NAMES[one] ?? hasUnseen(one)));
  return odd && `${NAMES[odd] ?? 'an invisible character'} (${codeOf(odd)})`;
}

/** What sets apart two names that look the same, as a sentence. Empty where anyone can see it. */
export function hiddenDifference(wanted: string, held: string): string {
  if (wanted === held) return '';
  if (held.includes(':id/') && withoutPackage(wanted) === withoutPackage(held))
    return wanted.includes(':id/') ? 'Only the package differs.' : 'The package is part of the id.';
  if (wanted.includes('&amp;') && held.includes('&') && !held.includes('&amp;'))
    return 'A file writes & as &amp;, and a locator does not.';
  if (!searchable(held).includes(searchable(wanted))) return '';
  const [onScreen, inLocator] = [oddCharacterIn(held, wanted), oddCharacterIn(wanted, held)];
  if (onScreen ?? inLocator) return onScreen ? `The screen has ${onScreen}.` : `The locator has ${inLocator}.`;
  const spaced = (text: string): string => text.trim().replace(/ +/g, ' ');
  if (wanted.trim() === held.trim()) return 'They differ by a space at one end.';
  if (spaced(wanted) === spaced(held)) return 'They differ by a doubled space.';
  if (wanted.normalize() === held.normalize()) return 'One has an accent as a character of its own (Unicode NFD).';
  return held.toLowerCase().includes(wanted.toLowerCase()) && !held.includes(wanted) ? 'The case differs.' : '';
}
