import type { Capture, RawNode } from '../capture/capture';
import { containsPoint } from '../geometry';
import { isPassword, rangeOf } from './fields';
import { layoutOf } from './layout';
import { semanticOf } from './semantic';
import { takesTouches } from './view';
import { cleanText, fold, MAX_SHOWN_CHARACTERS, wordsOf } from './words';

export interface Share {
  kept: number;
  total: number;
}

/** Of what is on the screen and not covered. */
export interface Coverage {
  /** Texts and descriptions whose every word is in the semantic text. Of a long one, the words before the cut. */
  labels: Share;
  /** Enabled nodes that take touches, and that an id in the text can tap. */
  targets: Share;
  /** Texts and descriptions left out of `labels` because something lies over them. */
  coveredLabels: number;
}

function labelsOf(raw: RawNode): string[][] {
  const range = rangeOf(raw);
  const text = isPassword(raw) ? '' : range?.source === 'text' ? range.value : raw.text;
  return [text, raw.description]
    .map((label) => {
      const clean = cleanText(label);
      const words = wordsOf(fold(clean.slice(0, MAX_SHOWN_CHARACTERS)));
      return clean.length > MAX_SHOWN_CHARACTERS ? words.slice(0, -1) : words;
    })
    .filter((words) => words.length > 0);
}

/** Measures how many of the raw nodes' labels and tap targets are in the finished text. */
export function coverageOf(capture: Capture): Coverage {
  const { text, nodes } = semanticOf(capture);
  const { all } = layoutOf(capture);
  const shown = all.filter((view) => !view.cover).map((view) => view.raw);
  const folded = fold(text);
  const printed = new Set(wordsOf(folded));
  const ids = new Set(text.match(/\w+/g));
  const taps = new Map(
    nodes
      .filter((node) => node.actions.length > 0 && ids.has(node.id))
      .flatMap((node) => node.raw.map((raw) => [raw, node.tap] as const)),
  );
  const labels = shown.flatMap(labelsOf);
  const targets = shown.filter((raw) => raw.enabled && takesTouches(raw));
  const isPrinted = (word: string): boolean => printed.has(word) || folded.includes(word);
  const isReached = ({ index, bounds }: RawNode): boolean => containsPoint(bounds, taps.get(index) ?? [NaN, NaN]);
  return {
    labels: { kept: labels.filter((words) => words.every(isPrinted)).length, total: labels.length },
    targets: { kept: targets.filter(isReached).length, total: targets.length },
    coveredLabels: all.filter((view) => view.cover).flatMap((view) => labelsOf(view.raw)).length,
  };
}
