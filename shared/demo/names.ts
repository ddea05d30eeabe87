import type { Capture } from '../capture/capture';
import { heightOf, widthOf } from '../geometry';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { cleanText } from '../semantic/words';

const LONGEST = { characters: 36, words: 6 };
const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });
/** An icon is at most this share of the display's shorter side: about 48 dp on a phone. */
const ICON_SHARE = 1 / 8;
/** What some apps add to a tab's name for a screen reader. */
const TAB_POSITION = /\s*\bTab \d+ of \d+$/;

/** A mail address, a long number such as a phone's or a card's, a postcode, or a number beside a word for a street or a home. */
const PERSONAL = [
  /\S@\S/,
  /\d(?:[ ().-]{0,2}\d){4}|[•*]{2} ?\d/,
  /\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b/,
  /\d.*\b(?:st|street|rd|road|ave|avenue|lane|ln|drive|way|blvd|boulevard|court|place|terrace|square|marg|nagar|floor|rue)\b/i,
  /\b(?:flat|apt|apartment|suite|house|plot|sector|block|calle|rua|via|avenida)\b.*\d|(?:stra(?:ß|ss)e|str\.|weg|platz|straat) \d/i,
  /\p{L} (?:Street|Road|Avenue|Lane|Boulevard|Marg|Nagar)\b/u,
  /\d ?(?:号|號|丁目|番地|번지)/,
];

const isPersonal = (text: string): boolean => PERSONAL.some((pattern) => pattern.test(text));
/** `{{` begins the mark that stands for a secret or a hidden text. */
const isPrivate = (text: string): boolean => text.includes('{{') || isPersonal(text);

/** The text itself, if it is short and impersonal enough to stand in a caption. */
export function quotable(text: string): string | undefined {
  const clean = cleanText(text);
  const isShort = clean.length <= LONGEST.characters && clean.split(' ').length <= LONGEST.words;
  return isShort && /[\p{L}\p{N}]/u.test(clean) && !isPrivate(clean) ? clean : undefined;
}

/** Like `quotable`, but a long text is cut after its first words. */
export function briefly(text: string): string | undefined {
  const clean = cleanText(text);
  if (isPrivate(clean)) return undefined;
  const starts = Array.from(WORDS.segment(clean.slice(0, 2 * LONGEST.characters)))
    // A hyphen or an apostrophe joins two words into one.
    .filter(({ isWordLike, index, segment }) => isWordLike && !/[-'’]/.test(clean.charAt(index + segment.length)))
    .map(({ index, segment }) => `${clean.slice(0, index + segment.length)}…`);
  return quotable(clean) ?? starts.findLast(quotable);
}

export const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

/** A package's last part is the nearest that it has to a name. */
export function appNameOf(app: string): string | undefined {
  return quotable(/^\w+(\.\w+)+$/.test(app) ? capitalised(app.split('.').at(-1)!) : app);
}

export function phrasesOf(...texts: string[]): string[] {
  return texts.flatMap((text) => text.split(/, | [·•|–—-] |\n|\. (?=\p{Lu})/u)).filter(Boolean);
}

/**
 * What to call a thing that has these phrases: its first with a word in it. Where another is personal, the first may
 * be part of the same address, and only one plain word such as "Home" is taken for a name.
 */
export function nameAmong(phrases: string[]): string | undefined {
  const first = phrases.find((phrase) => /\p{L}{2}/u.test(phrase)) ?? phrases[0] ?? '';
  return phrases.some(isPersonal) && !/^[\p{L}\p{M}]+$/u.test(first) ? undefined : briefly(first);
}

export function phrasesOfNode({ unlabeled, texts, label }: SemanticNode): string[] {
  return unlabeled ? [] : phrasesOf(...(texts?.length ? texts : [label]).map((text) => text.replace(TAB_POSITION, '')));
}

/** What to call the item that a control stands in. The labels of icons, such as a heart or a colour's swatch, do not name it. */
export function itemNameOf(node: SemanticNode | undefined, screen: Capture | undefined): string | undefined {
  if (!node?.context) return undefined;
  const ofIcons = screen ? phrasesOf(...iconLabelsOn(screen)) : [];
  return nameAmong(phrasesOf(node.context).filter((phrase) => !ofIcons.includes(phrase)));
}

function iconLabelsOn(screen: Capture): string[] {
  const mostPx = Math.min(screen.size.width, screen.size.height) * ICON_SHARE;
  return semanticOf(screen)
    .nodes.filter(({ role, bounds }) => role === 'button' && Math.max(widthOf(bounds), heightOf(bounds)) <= mostPx)
    .map(({ label }) => label);
}
