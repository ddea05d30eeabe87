import { LANGUAGES } from './languages';
import { english } from './languages/english';
import { type Effect, EFFECTS, type Language } from './languages/language';
import { countWords, entriesOf, patternOf, type Place, plainWords } from './word-list';

type ListName = Exclude<keyof Language, 'code' | 'script' | 'verb' | 'noun' | 'commands'>;

export const CANCELS = 'cancel something';

/** A command found in plain words, from `start` up to `end`. */
export interface Command {
  word: string;
  effect: string;
  /** It is also an everyday noun, or has a harmless sense. */
  isWeak: boolean;
  start: number;
  end: number;
}

/** One language's word lists, ready for matching `plainWords`. Each pattern is made when it is first needed. */
export class Vocabulary {
  private readonly patterns = new Map<string, RegExp>();
  private commands?: { effect: string; isWeak: boolean; pattern: RegExp }[];

  constructor(readonly language: Language) {}

  find(list: ListName, plain: string, place: Place = 'anywhere'): string | undefined {
    return plain.match(this.patternFor(list, place))?.[0];
  }

  has(list: ListName, plain: string, place: Place = 'anywhere'): boolean {
    return this.find(list, plain, place) !== undefined;
  }

  countDistinct(list: ListName, plain: string): number {
    return new Set(plain.match(this.patternFor(list, 'anywhere'))).size;
  }

  /** Puts `_` where a phrase only looks like a command. */
  withoutHarmless(plain: string): string {
    return plain.replace(this.patternFor('harmless', 'anywhere'), '_');
  }

  commandsIn(plain: string): Command[] {
    this.commands ??= this.compileCommands();
    return this.commands.flatMap(({ effect, isWeak, pattern }) =>
      plain.search(pattern) < 0
        ? []
        : [...plain.matchAll(pattern)].map(({ 0: word, index }) => ({
            word,
            effect,
            isWeak,
            start: index,
            end: index + word.length,
          })),
    );
  }

  private compileCommands(): NonNullable<Vocabulary['commands']> {
    const { commands, cancel } = this.language;
    const lists = Object.entries(commands).map(([effect, list]) => ({ effect: EFFECTS[effect as Effect], list }));
    return [false, true].flatMap((isWeak) =>
      [...lists, { effect: CANCELS, list: cancel }].map(({ effect, list }) => {
        const entries = entriesOf(list).filter((entry) => entry.startsWith('~') === isWeak);
        return { effect, isWeak, pattern: patternOf(entries, 'anywhere', 'g') };
      }),
    );
  }

  private patternFor(list: ListName, place: Place): RegExp {
    const key = `${list} ${place}`;
    const pattern = this.patterns.get(key) ?? patternOf(entriesOf(this.language[list]), place, 'g');
    this.patterns.set(key, pattern);
    return pattern;
  }
}

export const ENGLISH = new Vocabulary(english);
export const VOCABULARIES = LANGUAGES.map((language) => (language === english ? ENGLISH : new Vocabulary(language)));

/** Whether any of the languages has a word of that list in the text. */
export function anyHas(vocabularies: Vocabulary[], list: ListName, plain: string, place?: Place): boolean {
  return vocabularies.some((vocabulary) => vocabulary.has(list, plain, place));
}

/** "Save" or "Save changes", in any of the languages. */
export function isSaveLabel(label: string): boolean {
  const plain = plainWords(label);
  if (/\d/.test(plain)) return false;
  return VOCABULARIES.some((vocabulary) => {
    const { verb, script } = vocabulary.language;
    // Chinese for "apply" also means "app", and so starts many a label.
    if (script === 'Han' && verb === 'first')
      return vocabulary.has('save', plain.replace(/(更改|變更|修改)$/, ''), 'whole');
    const word =
      (verb !== 'last' && vocabulary.find('save', plain, 'start')) ||
      (verb !== 'first' && vocabulary.find('save', plain, 'end'));
    return !!word && countWords(plain.replace(word, '')) <= (script === 'Han' ? 2 : 1);
  });
}
