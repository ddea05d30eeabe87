import type { Capture } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { withoutPackage } from '../capture/short-names';
import { publicNodesOf } from '../redaction/without-passwords';
import { searchable } from '../semantic/find-text';
import { semanticOf } from '../semantic/semantic';

/** A label that was copied from code or from the semantic text, with its quotes. */
const QUOTED = /^["'“]([^"'“”][^"“”]*)["'”]$/;

const wordsOf = perCapture((capture) =>
  publicNodesOf(capture).map((node) => [node.text, node.description, node.hint].map(searchable)),
);

export function matchesOfId(capture: Capture, name: string): number[] {
  return capture.nodes.filter(({ resourceId }) => withoutPackage(resourceId) === name).map(({ index }) => index);
}

/** A whole label is matched before a part of one, and that before the name of a resource id. */
export function matchesOfText(capture: Capture, text: string): number[] {
  const named = semanticOf(capture).nodes.find(({ id }) => id === text.trim());
  if (named) return named.raw.slice(0, 1);
  const wanted = searchable(text);
  if (wanted === '') return [];
  const having = (fits: (words: string) => boolean): number[] =>
    wordsOf(capture).flatMap((words, raw) => (words.some(fits) ? [raw] : []));
  const whole = having((words) => words === wanted);
  const said = whole.length > 0 ? whole : having((words) => words.includes(wanted));
  if (said.length > 0) return said;
  const quoted = QUOTED.exec(text.trim())?.[1];
  return quoted ? matchesOfText(capture, quoted) : matchesOfId(capture, text.trim());
}
