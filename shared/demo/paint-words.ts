import { type Bounds, heightOf, widthOf } from '../geometry';
import type { Context } from './host';
import type { Layout } from './layout';
import { linesOf, paintLines, titleLinesOf } from './paint-text';
import type { AgentNotes } from './story';
import { COLORS, fontOf } from './style';

/** All that is written around the phone. */
export interface Words {
  title: string;
  captions: string[];
  /** An agent's last word, once it is reached. It follows the captions, with a tick for its number. */
  ending?: string;
  /** The index of the caption in force: -1 before the first, and their count at the ending. */
  current: number;
  notes: AgentNotes;
}

const LEADING = 1.28;
const VERDICTS = {
  verified: { heading: 'VERIFIED', color: COLORS.good },
  failed: { heading: 'FAILED', color: COLORS.bad },
  uncertain: { heading: 'UNCERTAIN', color: COLORS.warn },
};

export function paintWords(context: Context, layout: Layout, words: Words): void {
  const bottom = paintTitle(context, layout, words.title);
  if (layout.isStacked) paintCaption(context, layout, words);
  else paintList(context, layout, words, bottom + layout.textPx * (words.title ? 1.5 : 0));
  paintNotes(context, layout, words.notes);
}

/** A long title is set smaller. Returns where it ends. */
function paintTitle(context: Context, { title: box, textPx, isStacked }: Layout, title: string): number {
  if (!title) return box[1];
  const leading = 1.14;
  let [sizePx, lines] = [0, ['']];
  for (const scale of isStacked ? [1.35, 1.1] : [1.7, 1.4, 1.15]) {
    sizePx = Math.round(textPx * scale);
    context.font = fontOf(sizePx, 'bold');
    lines = titleLinesOf(context, title, widthOf(box), isStacked ? 2 : Math.floor(heightOf(box) / sizePx / leading));
    if (!lines.at(-1)?.endsWith('…')) break;
  }
  const heightPx = lines.length * sizePx * leading;
  Object.assign(context, { fillStyle: COLORS.ink, textAlign: isStacked ? 'center' : 'left' });
  const [x, y] = isStacked ? [(box[0] + box[2]) / 2, (box[1] + box[3] - heightPx) / 2] : box;
  paintLines(context, lines, x, y, sizePx, leading);
  context.textAlign = 'left';
  return y + heightPx;
}

const rowsOf = ({ captions, ending }: Words): string[] => (ending === undefined ? captions : [...captions, ending]);

/** The steps as a list. Where they do not all fit, the earliest make room for the one in force. */
function paintList(context: Context, { steps: box, textPx }: Layout, words: Words, top: number): void {
  context.font = fontOf(textPx, 'bold');
  const gapPx = textPx * 0.95;
  const shown: { at: number; lines: string[]; heightPx: number }[] = [];
  let roomPx = box[3] - textPx / 2 - top + gapPx;
  for (const [at, text] of rowsOf(words).entries()) {
    const lines = linesOf(context, text, widthOf(box) - textPx * 2.1, 3);
    const heightPx = lines.length * textPx * LEADING + gapPx;
    if (heightPx > roomPx && at > words.current && shown.length > 0) break;
    while (heightPx > roomPx && shown.length > 0) roomPx += shown.shift()!.heightPx;
    shown.push({ at, lines, heightPx });
    roomPx -= heightPx;
  }
  let y = top;
  for (const { at, lines, heightPx } of shown) {
    paintRow(context, words, at, lines, [box[0], y], textPx);
    y += heightPx;
  }
}

/** The one step in force, centred. */
function paintCaption(context: Context, { steps: box, textPx }: Layout, words: Words): void {
  const text = rowsOf(words)[words.current];
  if (text === undefined) return;
  context.font = fontOf(textPx, 'bold');
  const lines = linesOf(context, text, widthOf(box) - textPx * 2.1, 2);
  const widthPx = Math.max(...lines.map((line) => context.measureText(line).width)) + textPx * 2.1;
  const place = [(box[0] + box[2] - widthPx) / 2, (box[1] + box[3] - lines.length * textPx * LEADING) / 2] as const;
  paintRow(context, words, words.current, lines, place, textPx);
}

function paintRow(
  context: Context,
  { current, captions }: Words,
  at: number,
  lines: string[],
  [x, y]: readonly [number, number],
  textPx: number,
): void {
  const [isCurrent, isEnding] = [at === current, at === captions.length];
  const [radius, middle] = [textPx * 0.76, y + (textPx * LEADING) / 2];
  const color = isCurrent ? COLORS.ink : at < current ? COLORS.muted : COLORS.faint;
  context.beginPath();
  context.arc(x + radius, middle, radius, 0, 2 * Math.PI);
  context.fillStyle = isEnding ? COLORS.good : isCurrent ? COLORS.accent : COLORS.tint;
  context.fill();
  if (isEnding) {
    Object.assign(context, { strokeStyle: COLORS.white, lineWidth: radius * 0.2, lineCap: 'round', lineJoin: 'round' });
    context.beginPath();
    context.moveTo(x + radius * 0.58, middle + radius * 0.04);
    context.lineTo(x + radius * 0.88, middle + radius * 0.33);
    context.lineTo(x + radius * 1.42, middle - radius * 0.3);
    context.stroke();
  } else {
    const sizePx = Math.round(textPx * (at < 99 ? 0.78 : 0.6));
    Object.assign(context, {
      fillStyle: isCurrent ? COLORS.white : color,
      font: fontOf(sizePx, 'bold'),
      textAlign: 'center',
    });
    context.fillText(String(at + 1), x + radius, middle + sizePx * 0.35);
  }
  Object.assign(context, { fillStyle: color, font: fontOf(textPx, isCurrent ? 'bold' : 'regular'), textAlign: 'left' });
  paintLines(context, lines, x + textPx * 2.1, y, textPx, LEADING);
}

/** Each note has a place of its own, so that none moves as the next comes. */
function paintNotes(
  context: Context,
  { notes: box, textPx, isStacked }: Layout,
  { reason, approval, verdict }: AgentNotes,
): void {
  const sizePx = Math.round(textPx * (isStacked ? 0.62 : 0.72));
  const notes = [
    reason && { heading: 'WHY', color: COLORS.accent, text: reason, most: 3 },
    approval && { heading: 'APPROVED', color: COLORS.warn, text: approval, most: 1 },
    verdict && { ...VERDICTS[verdict.kind], text: verdict.why, most: 2 },
  ];
  let y = box[1];
  for (const note of notes) {
    if (!note) continue;
    const place: Bounds = isStacked ? [box[0] + sizePx * 5.6, y, box[2], y] : [box[0], y + sizePx * 1.05, box[2], y];
    Object.assign(context, { fillStyle: note.color, font: fontOf(Math.round(sizePx * 0.76), 'bold') });
    context.fillText(note.heading, box[0], y + sizePx * (isStacked ? 0.95 : 0.8));
    Object.assign(context, { fillStyle: COLORS.muted, font: fontOf(sizePx) });
    const lines = linesOf(context, note.text, widthOf(place), note.most);
    paintLines(context, lines, place[0], place[1], sizePx, LEADING);
    y = place[1] + sizePx * (lines.length * LEADING + (isStacked ? 0.25 : 0.5));
  }
}
