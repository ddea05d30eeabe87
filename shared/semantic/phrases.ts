import { cleanText, fold, says, shorten, wordsOf } from './words';

/** One string that a raw node shows or speaks. */
export interface Phrase {
  whole: string;
  shown: string;
  /** `shown`, folded for comparing. */
  key: string;
  /** Written for a screen reader, and so likely to sum up the text that is drawn. */
  summary: boolean;
}

/** Flutter joins the texts of a merged widget with newlines, and often repeats one, so each line is a phrase. */
export function phrasesOf(text: string, summary: boolean): Phrase[] {
  if (text === '') return [];
  const lines = summary ? text.split('\n') : [text];
  return (lines.length > 8 ? [text] : lines).flatMap((line) => {
    const whole = cleanText(line);
    const shown = shorten(whole);
    return whole === '' ? [] : [{ whole, shown, key: fold(shown), summary }];
  });
}

/** Whether `others` hold every word of a phrase between them. */
export function isSpelledOut(phrase: Phrase, others: Phrase[]): boolean {
  if (others.some((other) => other.key === phrase.key)) return true;
  const words = wordsOf(phrase.key);
  if (words.length === 0 || others.length === 0) return false;
  const known = new Set(others.flatMap((other) => wordsOf(other.key)));
  return words.every((word) => known.has(word));
}

/**
 * Removes repeated phrases. A summary goes if the drawn text spells it out, and drawn text goes if a summary contains
 * it. One drawn text never removes a different one, so "Off" stays under "Turn screen off".
 */
export function withoutRepeats(phrases: Phrase[]): Phrase[] {
  if (phrases.length < 2) return phrases;
  const drawn = phrases.filter((phrase) => !phrase.summary);
  const needed = phrases.filter((phrase) => !phrase.summary || !isSpelledOut(phrase, drawn));
  return needed.filter((phrase, at) =>
    needed.every((other, otherAt) =>
      other.key === phrase.key ? otherAt >= at : !(other.summary && says(other.key, phrase.key)),
    ),
  );
}
