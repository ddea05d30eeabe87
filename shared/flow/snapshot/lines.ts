// A screen as the lines of a snapshot. They hold no ids, places or layout, and nothing that depends on how much fits the display.
import type { RawNode } from '../../capture/capture';
import type { WatchedCapture } from '../../capture/live-spot';
import { maskClocks } from '../../diff/clocks';
import { isWithin, keepsChanging, spotsOf } from '../../diff/live';
import { heightOf } from '../../geometry';
import { type Piece, textOf } from '../../reading/pieces';
import { scrollsVertically } from '../../reading/scrolling';
import { PLACEHOLDER } from '../../redaction/matcher';
import { searchable } from '../../semantic/find-text';
import { hasId, type SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { cleanText, quote } from '../../semantic/words';
import { hasWords } from '../../target/find-as-written';

/** Stands for one line, whatever it says. */
export const ANY_LINE = '(left out)';
/** Stands for any number of lines. */
export const ANY_LINES = '(a list, left out)';

export interface Line extends Piece {
  node: SemanticNode;
}

/** Whether a mask covers a text: by whole words of it, or else by all of it with `*` for any part. */
export function isMasked(text: string, masks: string[]): boolean {
  const whole = searchable(text);
  return masks.some((mask) => {
    const [first = '', ...parts] = searchable(mask).split('*');
    const last = parts.pop();
    if (last === undefined) return hasWords(text, mask);
    let at = whole.startsWith(first) ? first.length : Infinity;
    for (const part of parts) at = whole.includes(part, at) ? whole.indexOf(part, at) + part.length : Infinity;
    return whole.endsWith(last) && at <= whole.length - last.length;
  });
}

export const hasMaskedId = ({ resourceId }: RawNode, masks: string[]): boolean =>
  resourceId !== '' && masks.some((mask) => resourceId === mask || resourceId.endsWith(`:id/${mask}`));

/** A line for each text and state, in the order of the semantic text. */
export function linesOn(capture: WatchedCapture, masks: string[]): Line[] {
  // How many of a strip's items show depends on the display's width. Where all fit, it does not call itself scrollable.
  const isStrip = (raw: RawNode): boolean =>
    (/(HorizontalScroll|Recycler)View$/.test(raw.className) ||
      (raw.scrollable && !/Pager|Picker/.test(raw.className))) &&
    !scrollsVertically(capture, raw) &&
    heightOf(raw.bounds) < capture.size.height / 2;
  const isLiveList = ({ index }: RawNode): boolean =>
    capture.live?.some((spot) => spot.raw === index && spot.extent !== 'text' && keepsChanging(spot)) ?? false;
  const leftOut = capture.nodes.filter(
    (raw) => raw.last > raw.index && (hasMaskedId(raw, masks) || isLiveList(raw) || isStrip(raw)),
  );
  const told = new Set<RawNode>();
  return semanticOf(capture).nodes.flatMap((node): Line[] => {
    const around = leftOut.find(({ index }) => isWithin(capture, index, node));
    if (!around) return node.role === 'list' ? [] : linesOf(node, capture, masks);
    if (told.has(around)) return [];
    told.add(around);
    return [{ text: ANY_LINES, box: around.bounds, node }];
  });
}

/** The edge of a list may cut a row anywhere, so each of a row's texts, and its switch, is a line that stands alone. */
function linesOf(node: SemanticNode, capture: WatchedCapture, masks: string[]): Line[] {
  const { role, state, value, label, unlabeled } = node;
  const isLive = spotsOf(capture, node).some(keepsChanging);
  const shown = (text: string): string => quote(maskClocks(text).replace(PLACEHOLDER, '{{secret}}'));
  const line = (raw: RawNode, texts: string[], words: unknown[]): Line => {
    const isLeftOut = isLive || hasMaskedId(raw, masks) || texts.some((text) => isMasked(text, masks));
    const all = [...words, state.selected && 'selected', state.disabled && 'disabled'];
    return { text: isLeftOut ? ANY_LINE : all.filter(Boolean).join(' '), box: raw.bounds, node };
  };
  const raws = node.raw.map((index) => capture.nodes[index]!);
  if (role === 'input' || role === 'slider') {
    // A dump tells no slider's value, and may give an empty field's hint as what it holds. So a line has what shows.
    const words = (role === 'input' && value) || (unlabeled || state.filled ? '' : label);
    return [line(raws[0]!, [label, words], [role, words && shown(words), state.password && 'password'])];
  }
  const kind = !hasId(node) ? '' : state.checked === undefined ? role : 'button';
  const said = new Set<string>();
  return raws.flatMap((raw) => {
    const texts = [...new Set([textOf(raw), raw.description].map(cleanText))].filter(Boolean);
    const fresh = texts.filter((text) => !said.has(text));
    texts.forEach((text) => said.add(text));
    if (raw.checkable && state.checked !== undefined)
      return [line(raw, texts, [role, ...texts.map(shown), raw.checked ? 'on' : 'off'])];
    return fresh.length > 0 ? [line(raw, fresh, [kind, ...fresh.map(shown)])] : [];
  });
}
