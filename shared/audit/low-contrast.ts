import { sum } from 'd3-array';
import type { Capture, RawNode } from '../capture/capture';
import { ancestorsOf, subtreeOf } from '../capture/tree';
import { areaOf, type Bounds, boundsOf, intersect, overlaps, scaleBetween, toDp } from '../geometry';
import { hasRange, isPassword } from '../semantic/fields';
import { semanticOf } from '../semantic/semantic';
import { quoted } from './controls';
import type { Finding } from './finding';
import { measureText, type Pixels } from './measure-text';

const MIN_RATIO = 4.5;
const MIN_RATIO_LARGE = 3;
/** Text counts as large from 18 sp. The estimate of its size may be one short. */
const LARGE_SP = 17;
/** Text with nothing that hangs below the line, and no accent above it. */
const ON_THE_LINE = /^[A-PR-Za-fhik-or-xz\d\s.:%°+-]*$/;
/** So many strokes across a row show that it is writing, however long the text. */
const MOST_STROKES = 8;
/** How many times over the picture may be measured. The texts of a real screen cover it about once at most. */
const MOST_LAYERS = 8;
const LETTER = /[\p{L}\p{N}]/gu;

/** Text that is drawn and on show. Disabled controls are exempt, and a picture's text is only its description. */
function textsOf(capture: Capture): RawNode[] {
  const { fates } = semanticOf(capture);
  const { keyboardBounds } = capture.facts;
  return capture.nodes.filter((node) => {
    if (node.text.search(LETTER) < 0 || fates[node.index]?.kind === 'dropped') return false;
    if (isPassword(node) || hasRange(node) || /(Image|ImageView|ImageButton|WebView|Switch)$/.test(node.className))
      return false;
    if (keyboardBounds && overlaps(keyboardBounds, node.bounds)) return false;
    const isSummary = subtreeOf(capture, node).some((part) => part !== node && part.text !== '');
    return !isSummary && [node, ...ancestorsOf(capture, node)].every((part) => part.enabled);
  });
}

function fontSizeOf(text: string, lettersHeight: number): number {
  return lettersHeight / (ON_THE_LINE.test(text) ? 0.74 : 0.95);
}

const hex = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;

/** One piece of the picture to measure. Texts with the same box, and as many letters, share one. */
function patchOf(
  { bounds: [left, top, right, bottom], text }: RawNode,
  pixels: Pixels,
): { key: string; box: Bounds; strokes: number } {
  const { x, y } = scaleBetween(pixels.display, pixels);
  const scaled: Bounds = [Math.ceil(left * x), Math.ceil(top * y), Math.floor(right * x), Math.floor(bottom * y)];
  const [box, strokes] = [intersect(scaled, boundsOf(pixels)), Math.min(text.match(LETTER)?.length ?? 0, MOST_STROKES)];
  return { key: `${box.join()} ${strokes}`, box, strokes };
}

/** With no density the size of text is unknown, so all of it is held to the lower ratio of large text. */
export function lowContrast(
  capture: Capture,
  pixels: Pixels,
  densityDpi: number | undefined,
): Finding[] | { why: string } {
  const texts = textsOf(capture).map((node) => ({ node, ...patchOf(node, pixels) }));
  const patches = [...new Map(texts.map((patch) => [patch.key, patch])).values()].filter(({ box }) => areaOf(box) > 0);
  if (sum(patches, ({ box }) => areaOf(box)) > MOST_LAYERS * areaOf(boundsOf(pixels)))
    return {
      why: `The texts cover the screen more than ${MOST_LAYERS} times over, so their ink cannot be told apart.`,
    };
  const inks = new Map(patches.map(({ key, box, strokes }) => [key, measureText(pixels, box, strokes)]));
  const { y } = scaleBetween(pixels.display, pixels);
  return texts.flatMap(({ node, key }): Finding[] => {
    const ink = inks.get(key);
    if (!ink) return [];
    const isSmall = densityDpi !== undefined && toDp(fontSizeOf(node.text, ink.lineHeight / y), densityDpi) < LARGE_SP;
    const needed = isSmall ? MIN_RATIO : MIN_RATIO_LARGE;
    if (ink.ratio >= needed) return [];
    const ratio = (Math.floor(ink.ratio * 10) / 10).toFixed(1);
    const colours = `${hex(ink.foreground)} on ${hex(ink.background)}`;
    const message = `The text ${quoted(node.text)} has a contrast of ${ratio}:1 (${colours}). It needs at least ${needed}:1.`;
    return [{ rule: 'low-contrast', raw: node.index, message }];
  });
}
