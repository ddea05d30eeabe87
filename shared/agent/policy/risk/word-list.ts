import { fold } from '../../../semantic/words';
import type { WordList } from './languages/language';

/** Accents, Arabic vowel signs and stretching, the Hindi nukta, and the joiners. Writers differ on all of them. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0670|\u0640|\u093c|\u200c|\u200d/g;
const SAME_LETTERS: Record<string, string> = { ı: 'i', ß: 'ss', ة: 'ه', ى: 'ي', '\u0901': '\u0902' };
/** A word, a number, or a run of a script in which a word is found wherever it stands. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]+|(?:(?![\u2e80-\uffff])[\p{L}\p{M}])+|\p{N}+/gu;
const UNSPACED = /[\u2e80-\uffff]/;
const ARABIC = /^[\u0600-\u06ff]/;
/** "And", "so", the article, and the "do" of a polite command, which Arabic joins to the word. */
const ARABIC_PREFIX = '[وف]?(?:ال|بال|لل|قم ب)?';

/** A text as the word lists are matched against it: its words in small letters, with one space between them. */
export function plainWords(text: string): string {
  const bare = fold(text).normalize('NFD').replace(OPTIONAL_MARKS, '').normalize('NFC');
  return (bare.replace(/ı|ß|ة|ى|\u0901/g, (letter) => SAME_LETTERS[letter] ?? letter).match(TOKEN) ?? []).join(' ');
}

/** About how many words plain text has, also where no spaces part them. */
export function countWords(plain: string): number {
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return Math.ceil(count(/[^ \d\u2e80-\ua000]+/g) + count(/[\u3400-\ua000]/g) / 2 + count(/[\u3040-\u30ff]/g) / 5);
}

export function entriesOf(list: WordList): string[] {
  return list.split(', ').filter(Boolean);
}

/** What must stand at an end of an entry, by where in the text it is looked for. */
export type Place = 'anywhere' | 'start' | 'end' | 'whole';

function sourceOf(entry: string, place: Place): string {
  const words = entry
    .split(' ')
    .map((word) => (word === '#' ? '\\d+' : word.split('*').map(plainWords).join('[^ ]*')))
    .join(' ');
  const isWhole = place === 'whole' || entry.startsWith('=');
  const isUnspaced = UNSPACED.test(words);
  const start = isWhole || place === 'start' ? '^' : isUnspaced ? '' : '(?<![^ ])';
  const end = isWhole || place === 'end' ? '$' : isUnspaced ? '' : '(?![^ ])';
  return start + (ARABIC.test(words) ? ARABIC_PREFIX : '') + (isUnspaced ? words.replaceAll(' ', ' ?') : words) + end;
}

/** Matches `plainWords`. Of entries that start together the longest wins. */
export function patternOf(entries: string[], place: Place = 'anywhere', flags = ''): RegExp {
  const sources = [...entries].sort((a, b) => b.length - a.length).map((entry) => sourceOf(entry, place));
  return new RegExp(sources.join('|') || '(?!)', flags);
}
