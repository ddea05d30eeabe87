import type { Capture } from '../../capture/capture';
import { shorten } from '../../semantic/words';
import { siteOf } from '../prompt/memory';
import type { Finding, Source } from '../proof';
import type { Turn } from '../run-state';
import { findQuote, hasQuote } from './quotes';
import type { TypedWords } from './typed-words';

const NOTE_CHARS = 300;
const QUOTE_CHARS = 500;

/** What the model had before it as it replied. */
export interface Sight {
  capture: Capture;
  /** The run's turns, of which the last is the reply's own. */
  turns: Turn[];
  typedWords: TypedWords;
}

/** Where a quote was seen: on the screen, or in what a step has read. Words that the run itself typed were not seen. */
export function sourceOf(quote: string, { capture, turns, typedWords }: Sight): Source | undefined {
  if (typedWords.explain({ appears: quote })) return undefined;
  const onScreen = findQuote(quote, capture);
  if (onScreen) return { ...onScreen, site: siteOf(capture), turn: turns.length };
  const reading = turns.findLast(({ read }) => read && hasQuote(read.text, quote));
  return reading && { quote, turn: reading.number };
}

/** Marks each of a reply's findings as seen or as unsupported. */
export function checkFindings(given: { note: string; quote?: string }[], sight: Sight): Finding[] {
  return given.map(({ note, quote = '' }) => {
    const source = sourceOf(quote, sight);
    const kept = { note: shorten(note, NOTE_CHARS), quote: shorten(quote, QUOTE_CHARS) };
    return { turn: sight.turns.length, ...source, ...kept, isSeen: source !== undefined };
  });
}
