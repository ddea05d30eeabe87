import { excerpt, shorten } from '../../../semantic/words';
import type { Risk } from '../approval';
import { anyHas, type Command, ENGLISH, type Vocabulary } from './vocabulary';
import { countWords, plainWords } from './word-list';

export const risky = (why: string): Risk => ({ kind: 'risky', why });
export const unknown = (why: string): Risk => ({ kind: 'unknown', why });

/**
 * What a text is to its control. A `button` is on a real button or a checkbox. An `only` text is all that some other
 * view says. A `title` names a link or a row of several texts, and may be a headline. A `detail` follows the title.
 */
export type Part = 'button' | 'only' | 'title' | 'detail';

/**
 * The most words that a clause may have for a command in it to count: anywhere, or in the verb's place. Longer ones
 * are sentences that only speak of it.
 */
const MAX_WORDS: Record<Part, Record<'strong' | 'weak', { anywhere: number; asVerb: number }>> = {
  button: { strong: { anywhere: 14, asVerb: Infinity }, weak: { anywhere: 6, asVerb: 12 } },
  only: { strong: { anywhere: 6, asVerb: Infinity }, weak: { anywhere: 3, asVerb: 12 } },
  title: { strong: { anywhere: 4, asVerb: Infinity }, weak: { anywhere: 3, asVerb: 6 } },
  detail: { strong: { anywhere: 2, asVerb: 12 }, weak: { anywhere: 0, asVerb: 1 } },
};
/** In a longer sentence, what follows "and" is no second command. */
const MAX_WORDS_JOINED = 10;
const CLAUSE_END = /[.,:;!?](?:\s|$)|\s[-–—/]\s|[|·•()，。：；！？、（）،؟।\n]/u;

export function clausesOf(text: string): string[] {
  return shorten(text).replaceAll('&', ' and ').split(CLAUSE_END).map(plainWords).filter(Boolean);
}

function withoutHarmless(plain: string, vocabularies: Vocabulary[]): string {
  return vocabularies.reduce((rest, vocabulary) => vocabulary.withoutHarmless(rest), plain);
}

/** Whether a clause only shows or finds something, as "View deleted items" does and "Review and pay" does not. */
export function onlyShows(clause: string, vocabularies: Vocabulary[]): boolean {
  return vocabularies.some(
    (it) => it.has('shows', clause, it.language.verb === 'first' ? 'start' : 'end') && !it.has('joins', clause),
  );
}

/** "Clear search" loses nothing, but "Clear search history" does. */
function clearsSearch(clause: string, vocabulary: Vocabulary): boolean {
  const verb = vocabulary.find('clear', clause);
  if (!verb || !vocabulary.has('search', clause) || vocabulary.has('pages', clause)) return false;
  return countWords(clause) <= 4 && vocabulary.commandsIn(clause.replace(verb, '_')).every(({ isWeak }) => isWeak);
}

function isOrdered(command: Command, clause: string, part: Part, vocabulary: Vocabulary): boolean {
  const { verb, noun } = vocabulary.language;
  const [before, after] = [clause.slice(0, command.start).trim(), clause.slice(command.end).trim()];
  if (vocabulary.has('notAfter', before, 'end') || vocabulary.has('notBefore', after, 'start')) return false;
  // "Confirm my order" is no page of orders.
  const isWeak = command.isWeak && !vocabulary.has('yes', `${before} _ ${after}`);
  const isPage = noun === 'first' ? vocabulary.has('pages', before, 'start') : vocabulary.has('pages', after, 'end');
  if (isPage && (isWeak || (verb === 'last' && countWords(after) <= 2))) return false;

  const words = countWords(clause);
  const isVerb =
    (verb !== 'last' && before === '') ||
    (verb !== 'first' && countWords(after) <= (verb === 'last' ? 1 : 0)) ||
    vocabulary.has('joins', before, words <= MAX_WORDS_JOINED ? 'end' : 'whole');
  const limits = MAX_WORDS[part][isWeak ? 'weak' : 'strong'];
  return words <= (isVerb ? limits.asVerb : limits.anywhere);
}

/** The command that a text gives, if it gives one. */
export function commandIn(text: string, part: Part, vocabularies: Vocabulary[]): Command | undefined {
  const clauses = clausesOf(text);
  // "Languages, time, backup, reset" lists what a page holds.
  if (part === 'detail' && clauses.length > 2 && clauses.every((clause) => countWords(clause) <= 2)) return undefined;
  for (const [at, whole] of clauses.entries()) {
    if (vocabularies.some((it) => clearsSearch(whole, it))) continue;
    const clause = withoutHarmless(whole, vocabularies);
    const isAside = at > 0 && part !== 'button' && countWords(clauses.slice(0, at).join(' ')) > 3;
    for (const vocabulary of vocabularies) {
      // English "Filter" does not excuse "Filter verwijderen", but "Ver" excuses "Ver post".
      if (onlyShows(whole, vocabulary === ENGLISH ? vocabularies : [vocabulary])) continue;
      const found = vocabulary
        .commandsIn(clause)
        .find((it) => isOrdered(it, clause, isAside ? 'detail' : part, vocabulary));
      if (found) return found;
    }
  }
  return undefined;
}

/** Each command that a text holds, wherever it stands. */
export function mentionsIn(text: string, vocabularies: Vocabulary[]): Command[] {
  const plain = withoutHarmless(plainWords(text), vocabularies);
  return vocabularies.flatMap((vocabulary) => vocabulary.commandsIn(plain));
}

export function riskOfCommand(where: string, command: Command | undefined): Risk | undefined {
  return command && risky(`${where} says ${excerpt(command.word)}, so it may ${command.effect}.`);
}

export function mentionRisk(where: string, text: string, vocabularies: Vocabulary[]): Risk | undefined {
  return riskOfCommand(where, mentionsIn(text, vocabularies)[0]);
}

/** Whether a label goes ahead with whatever was asked: "OK", "Yes, please", but not "Continue shopping". */
export function isAffirmative(label: string, vocabularies: Vocabulary[]): boolean {
  const [first = ''] = clausesOf(label);
  return countWords(first) <= 5 && anyHas(vocabularies, 'yes', withoutHarmless(first, vocabularies));
}
