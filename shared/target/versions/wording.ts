import { withoutPackage } from '../../capture/short-names';
import { maskFigures } from '../../diff/figures';
import { fold, wordsOf } from '../../semantic/words';

const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;
const NEGATION = /^(no|not|non|don|dont|never|without|nicht|kein|keine|pas|sans|não|sin|не|нет|不|未|无|非)$/;

/** Words of a resource id that say what kind of view it is, and nothing of what it is for. */
const WIDGET_WORDS = new Set(
  `action bar btn button card cb checkbox container content edit et fab field frame holder ib ic icon id image img input
  item iv label layout ll main menu nav navigation rl root row switch text title toolbar tv txt view wrapper`.split(
    /\s+/,
  ),
);

/** The words of a text, without case, punctuation or a plural's s. Chinese and Japanese characters count one by one. */
export function termsOf(text: string): string[] {
  return wordsOf(fold(text))
    .flatMap((word) => word.split(UNSPACED).filter(Boolean))
    .map((word) => word.replace(/(?<=\p{L}{3})s$/u, ''));
}

/** What two spellings of one text have in common. A text of signs alone, such as "+", stays as it is. */
export const spellingOf = (text: string): string => termsOf(text).join('') || fold(text);

/** What a resource id says of a control's purpose: `language` and `choice`, of `action_language_choice`. */
export function idTermsOf(resourceId: string): string[] {
  const words = withoutPackage(resourceId).replace(/(?<=\p{Ll})(?=\p{Lu})|\d+/gu, ' ');
  return termsOf(words).filter((term) => term.length > 2 && !WIDGET_WORDS.has(term));
}

/** The share of their terms that two lists have in common, from 0 to 1. */
export function overlapOf(a: string[], b: string[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  const shared = [...first].filter((term) => second.has(term)).length;
  return shared && (2 * shared) / (first.size + second.size);
}

export const holdsAll = (whole: string[], part: string[]): boolean =>
  part.length > 0 && part.every((term) => whole.includes(term));

/** Whether one is the other with a few words added, as "Pay now" is "Pay". "Don't allow" is not "Allow". */
export function isReworded(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const isNegated = long.some((term) => NEGATION.test(term) && !short.includes(term));
  const hasWord = short.some((term) => /\p{L}/u.test(term));
  return hasWord && holdsAll(long, short) && long.length <= 3 * short.length && !isNegated;
}

/** The parts of an item's words that tell it from other items. Prices and times change, so they do not. */
export function itemTermsOf(parts: string[]): string[][] {
  return parts.map((part) => termsOf(maskFigures(part, ['amount', 'time']))).filter((terms) => terms.length > 0);
}

/** Whether two controls may belong to one item: its title and most of its other words are kept, or one has no item. */
export function itemsAgree(a: string[][], b: string[][]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const isKept = (part: string[]): boolean =>
    long.some((other) => other.join() === part.join() || isReworded(part, other));
  return !short[0] || (isKept(short[0]) && short.filter(isKept).length > short.length / 2);
}
