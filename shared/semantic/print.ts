import { heightOf, onSameRow, widthOf } from '../geometry';
import { isPassword } from './fields';
import { isPlain, type Entry } from './outline/entry';
import type { SemanticNode, Span } from './screen';
import type { Situation } from './situation';
import { cleanText, quote, shorten } from './words';

const MAX_INDENT = 24;

function scrollingOf({ view, children }: Entry): string {
  const [first, last] = [children[0]?.view.box, children.at(-1)?.view.box];
  const isStrip =
    first && last && first !== last && onSameRow(first, last) && widthOf(view.box) > 2 * heightOf(view.box);
  const sideways = isStrip || /Horizontal|ViewPager/.test(view.kind);
  const actions = view.raw.attributes.actions ?? '';
  const [back, on] = [actions.includes('SCROLL_BACKWARD'), actions.includes('SCROLL_FORWARD')];
  if (back === on) return sideways ? 'scrolls sideways' : 'scrolls';
  return `scrolls ${sideways ? (on ? 'right' : 'left') : on ? 'down' : 'up'}`;
}

function valueWords({ value, state, role }: SemanticNode): string | undefined {
  if (state.password) return state.filled ? 'password filled' : 'password empty';
  if (value === undefined) return undefined;
  return value === '' && role === 'input' ? 'empty' : `= ${quote(shorten(cleanText(value)))}`;
}

function describe(entry: Entry, node: SemanticNode): string {
  const { state, overlaps } = node;
  const { raw } = entry.view;
  const error = isPassword(raw) && raw.text && raw.attributes.error?.includes(raw.text) ? '' : raw.attributes.error;
  const words = [
    !isPlain(entry) && node.id,
    node.unlabeled ? node.role !== 'list' && `(${node.label})` : quote(node.label),
    valueWords(node),
    node.role === 'list' && scrollingOf(entry),
    state.checked !== undefined && (state.checked ? 'on' : 'off'),
    state.selected && 'selected',
    state.focused && 'focused',
    state.disabled && 'disabled',
    error && `error ${quote(shorten(error))}`,
    overlaps && `overlaps ${overlaps.slice(0, 2).join(' ')}`,
  ];
  return words.filter(Boolean).join(' ');
}

function shareALine(a: Entry, b: Entry): boolean {
  if (!isPlain(a) || !isPlain(b)) return false;
  const heights = [heightOf(a.view.box), heightOf(b.view.box)];
  const isRow = onSameRow(a.view.box, b.view.box) && Math.max(...heights) < 6 * Math.min(...heights);
  return a.line === b.line && a.line !== undefined ? true : isRow && (a.line === undefined || b.line === undefined);
}

export function printOutline(outline: Entry[], nodes: Map<Entry, SemanticNode>): Span[][] {
  const lines: Span[][] = [];
  const print = (entries: Entry[], depth: number): void => {
    let previous: Entry | undefined;
    for (const entry of entries) {
      const node = nodes.get(entry);
      if (!node) continue;
      const span = { text: describe(entry, node), id: node.id };
      const sameItem = previous?.item === entry.item;
      if (previous && sameItem && shareALine(previous, entry)) {
        lines.at(-1)?.push({ text: ' ' }, span);
      } else {
        const margin = ' '.repeat(Math.min(depth, MAX_INDENT)) + (entry.item ? (sameItem ? '  ' : '- ') : '');
        lines.push(margin === '' ? [span] : [{ text: margin }, span]);
      }
      print(entry.children, depth + (entry.item ? 3 : 1));
      previous = entry;
    }
  };
  print(outline, 0);
  return lines;
}

export function printHeading(
  { app, dialog, keyboard, canvas, webContentMissing, otherDisplay }: Situation,
  isBlank: boolean,
): string[] {
  const lines = [
    `app ${app || 'unknown'}`,
    otherDisplay && 'another display is not shown',
    dialog && 'dialog in front',
    keyboard && 'keyboard shown',
    webContentMissing && 'web content not loaded yet',
    (canvas || (isBlank && !webContentMissing)) && 'mostly canvas: needs a screenshot',
  ];
  return lines.filter((line) => typeof line === 'string');
}
