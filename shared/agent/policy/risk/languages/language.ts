/** What a risky control may do. Each completes the sentence "It may ...". */
export const EFFECTS = {
  money: 'spend money',
  loss: 'delete or lose data',
  send: 'send or publish something',
  call: 'place or answer a call',
  install: 'install software',
  grant: 'grant access or agree to terms',
  account: 'change an account or cut the phone off',
} as const;
export type Effect = keyof typeof EFFECTS;

export type Script = 'Latin' | 'Cyrillic' | 'Arabic' | 'Devanagari' | 'Hangul' | 'Han';

/**
 * Words and phrases, with commas between them. Case, accents and punctuation do not matter. `*` stands for the
 * rest of a word, and `#` for a number. In Chinese, Japanese and Korean an entry also matches within a word. One that
 * starts with `=` must be the whole phrase.
 */
export type WordList = string;

/** The words by which controls in one language are judged. */
export interface Language {
  /** As in a locale. */
  code: string;
  /** Kana count as Han. */
  script: Script;
  /** Where a command has its verb. */
  verb: 'first' | 'last' | 'either';
  /** Where the name of a page has its main noun: "call history", "historial de llamadas". */
  noun: 'first' | 'last';
  /**
   * Commands. One marked `~` is also an everyday noun or has a harmless sense, as "share" and "order" do, so it does
   * not count in a headline or in the name of a page.
   */
  commands: Record<Effect, WordList>;
  /** Alone, it dismisses. With an object, it cancels that. */
  cancel: WordList;
  /** What a question says of a risk, besides the commands: "will be deleted", "cannot be undone". */
  warnings: WordList;
  /** Phrases that hold a command and are none: "fast forward". */
  harmless: WordList;
  /** The minus of a stepper: "remove one". */
  decrease: WordList;
  /** A command just after one of these is none: "don't", "how to". */
  notAfter: WordList;
  /** Nor is one just before these. */
  notBefore: WordList;
  /** What brings in a second verb: "and", "tap to". */
  joins: WordList;
  /** Words in the verb's place by which a control only shows something. */
  shows: WordList;
  /** Nouns that make a label the name of a page: "history", "settings". */
  pages: WordList;
  /** Verbs that empty a field as well as a history. */
  clear: WordList;
  /** Search, and its filters. */
  search: WordList;
  /** Names of fields for several lines, which are never sent by Enter. */
  note: WordList;
  /** Answers that go ahead with whatever was asked. */
  yes: WordList;
  /** Whole labels that turn a question down. The first is the plain "no". */
  no: WordList;
  /** Verbs that store an edit. */
  save: WordList;
  /** Everyday words of its apps that the languages most like it spell otherwise. They tell it on a screen of few words. */
  common: WordList;
}
