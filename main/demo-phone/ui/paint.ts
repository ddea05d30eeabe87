import type { SKRSContext2D } from '@napi-rs/canvas';
import { areaOf, heightOf, widthOf } from '../../../shared/geometry';
import { inset, type Placed } from './layout';
import { drawIcon, fillBox, traceBox } from './shapes';
import { drawText, textWidth } from './text';
import { TextBlock } from './text-block';
import { COLOR } from './theme';
import type { Font } from './view';

/** What is drawn besides the views themselves. */
export interface Marks {
  pressedKey?: string;
  mirrorsSliders?: boolean;
  editing?: { id: string; start: number; end: number; caretShown: boolean };
}

export function paintViews(context: SKRSContext2D, placed: Placed, marks: Marks = {}): void {
  const { view, box } = placed;
  if (areaOf(placed.shown) === 0) return;
  context.save();
  if (view.disabled) context.globalAlpha *= 0.4;
  if (view.background) fillBox(context, box, view.background, view.radius);
  if (view.border) {
    traceBox(context, inset(box, 0.5), view.radius);
    context.strokeStyle = view.border;
    context.lineWidth = 1;
    context.stroke();
  }
  if (view.scroll || view.draw || view.field) {
    traceBox(context, box, view.radius);
    context.clip();
  }
  if (view.draw) {
    context.save();
    context.translate(box[0], box[1]);
    if (view.range && marks.mirrorsSliders) context.transform(-1, 0, 0, 1, widthOf(box), 0);
    view.draw(context, { width: widthOf(box), height: heightOf(box) });
    context.restore();
  }
  if (view.icon) {
    const [left, top, right, bottom] = inset(box, view.padding);
    drawIcon(context, view.icon.path, [(left + right) / 2, (top + bottom) / 2], view.icon.size, view.icon.color);
  }
  if (view.font) paintText(context, placed, view.font, marks);
  for (const child of placed.children) paintViews(context, child, marks);
  if (placed.key === marks.pressedKey) fillBox(context, box, 'rgba(120, 128, 150, 0.22)', view.radius);
  context.restore();
}

function paintText(context: SKRSContext2D, placed: Placed, font: Font, { editing }: Marks): void {
  const { field, id } = placed.view;
  const block = new TextBlock(placed, font);
  const selection = field && editing?.id === id ? editing : undefined;
  block.lines.forEach(({ text, start }, row) => {
    const top = block.top + row * block.lineHeight;
    if (selection && selection.end > selection.start) {
      const xOf = (offset: number): number => block.left + textWidth(text.slice(0, Math.max(0, offset - start)), font);
      fillBox(context, [xOf(selection.start), top, xOf(selection.end), top + block.lineHeight], '#b7c8fb');
    }
    const color = field?.value === '' ? '#7b7f8d' : font.color;
    drawText(context, text, { ...font, color }, block.left, top + block.lineHeight / 2);
  });
  if (selection?.caretShown) {
    const [x, y] = block.caretAt(selection.end);
    fillBox(context, [x, y, x + 2, y + block.lineHeight], COLOR.primary);
  }
}
