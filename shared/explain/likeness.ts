import { distance } from 'fastest-levenshtein';
import { withoutPackage } from '../capture/short-names';
import { searchable } from '../semantic/find-text';
import { says, wordsOf } from '../semantic/words';

// How far a name on the screen is from the one that was asked for, as a lead's cost. Infinity means unlike.

const SPELLING = 0.05;
const PUNCTUATION = 0.12;
const SLIP = 0.15;
const NUMBERS = 0.26;
const PER_DOUBLING = 0.06;
const MOST_EDITS = 32;
const LONGEST_COMPARED = 400;
/** Words of an id that only say what kind of view it is. */
const KINDS = /^(btn|button|tv|txt|text|view|iv|img|image|icon|ic|et|edit|layout|ll|fl|rl|id|new|old|v?\d+)$/;

const withoutNumbers = (text: string): string => text.replace(/\d(?:[\d.,]*\d)?/g, '0');
const lettersOf = (text: string): string => text.normalize('NFD').replace(/[^\p{L}\p{N}]/gu, '');
const lengthOf = (words: string[]): number => words.join('').length;

const sortedLetters = (word: string): string => [...word].sort().join('');

/** A slip of a letter or two. "Sign in" and "Sign up" differ by a word, and "Item 7" and "Item 8" by a number. */
function isSlip(a: string, b: string): boolean {
  const longest = Math.max(a.length, b.length);
  // Two letters that have changed places count as two edits.
  const most = longest > 7 || sortedLetters(a) === sortedLetters(b) ? 2 : 1;
  const isNear = longest > 3 && Math.abs(a.length - b.length) <= most;
  return a === b || (isNear && !/\d/.test(a + b) && distance(a, b) <= most);
}

/** For a name that is this share of the other. */
const costOfShare = (share: number): number => 0.6 - 0.4 * share;

function costOfWords(wanted: string[], held: string[]): number {
  const [fewer, more] = wanted.length <= held.length ? [wanted, held] : [held, wanted];
  const left = [...more];
  const shared = fewer.filter((word) => {
    const at = left.includes(word) ? left.indexOf(word) : left.findIndex((other) => isSlip(word, other));
    return at >= 0 && left.splice(at, 1);
  });
  if (lengthOf(shared) < 2) return Infinity;
  if (shared.length === more.length) return SLIP;
  const share = (Math.min(1, lengthOf(shared) / lengthOf(more)) + shared.length / more.length) / 2;
  const isExact = shared.every((word) => more.includes(word));
  // A label more often grows at its end.
  if (shared.length === fewer.length && isExact) return costOfShare(share) - (fewer[0] === more[0] ? 0.1 : 0);
  return share >= 0.4 ? 0.85 - 0.3 * share : Infinity;
}

/** Of two names that are alike in the same way, the one that takes half the keystrokes to reach is the likelier. */
function withEdits(cost: number, wanted: string, held: string): number {
  if (cost === Infinity) return cost;
  const edits = distance(wanted.slice(0, LONGEST_COMPARED), held.slice(0, LONGEST_COMPARED));
  return cost + PER_DOUBLING * Math.log2(Math.min(MOST_EDITS, Math.max(1, edits)));
}

function kinshipOfTexts(wantedText: string, heldText: string, isPartial: boolean): number {
  const [wanted, held] = [searchable(wantedText), searchable(heldText)];
  if (wanted === '' || held === '') return Infinity;
  if (wanted === held || (isPartial && held.includes(wanted))) return SPELLING;
  const [a, b] = [wanted, held].map((text) => text.slice(0, LONGEST_COMPARED)) as [string, string];
  const hasLetters = /\p{L}{2}/u.test(a);
  if (hasLetters && lettersOf(a) === lettersOf(b)) return PUNCTUATION;
  if (hasLetters && withoutNumbers(a) === withoutNumbers(b)) return NUMBERS;
  const [wantedWords, heldWords] = [wordsOf(a), wordsOf(b)];
  // The rest of a long text is no fault, where only a part was asked for.
  const compared = isPartial ? heldWords.filter((word) => wantedWords.some((other) => isSlip(word, other))) : heldWords;
  const isAllThere = compared.length >= wantedWords.length;
  const byWords = isPartial && isAllThere && hasLetters ? 0.3 : costOfWords(wantedWords, heldWords);
  // Scripts with no spaces have no words to count, and a text may be cut within a word.
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const isWithin = lettersOf(short) !== '' && (says(long, short) || (short.length > 3 && long.startsWith(short)));
  return Math.min(byWords, isWithin && byWords > costOfShare(0) ? costOfShare(short.length / long.length) : Infinity);
}

function wordsOfId(id: string): string[] {
  return wordsOf(id.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase());
}

function kinshipOfIds(wanted: string, held: string, isPartial: boolean): number {
  if (wanted === held || (isPartial && held.toLowerCase().includes(wanted.toLowerCase()))) return SPELLING;
  const [a, b] = [wanted, held].map((id) => wordsOfId(id.slice(0, LONGEST_COMPARED))) as [string[], string[]];
  if (a.length === 0 || b.length === 0) return Infinity;
  if (a.join('') === b.join('')) return PUNCTUATION;
  const [ownA, ownB] = [a, b].map((words) => words.filter((word) => !KINDS.test(word))) as [string[], string[]];
  if (ownA.length === 0 || ownB.length === 0) return isSlip(a.join(''), b.join('')) ? 0.3 : costOfWords(a, b) + 0.1;
  return Math.min(costOfWords(a, b), costOfWords(ownA, ownB) + 0.05);
}

/** `isPartial` says that the locator asks only for a part of the text. */
export function costOfText(wanted: string, held: string, isPartial = false): number {
  if (wanted === held) return 0;
  const cost = kinshipOfTexts(wanted, held, isPartial);
  // One number is no nearer to another for sharing its digits.
  return cost === NUMBERS || (isPartial && cost === SPELLING) ? cost : withEdits(cost, wanted, held);
}

export function costOfId(wantedId: string, heldId: string, isPartial = false): number {
  const [wanted, held] = [withoutPackage(wantedId), withoutPackage(heldId)];
  return withEdits(kinshipOfIds(wanted, held, isPartial), wanted, held);
}
