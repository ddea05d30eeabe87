import { type Bounds, distanceBetween, heightOf, type Point, scaleBetween, type Size, widthOf } from '../geometry';
import type { Bitmap, Context } from './host';
import { linesOf, paintLines } from './paint-text';
import { clamp, COLORS, ease, fontOf } from './style';
import type { Touch } from './touch';

export const CARDS = {
  withheld: { title: 'Picture withheld', text: 'A secret may have been on the screen.' },
  missing: { title: 'No picture', text: 'A secret was on show, the app forbids pictures, or it was left out.' },
  hidden: { title: 'Picture hidden', text: 'This screen may show something that was hidden.' },
};

/** What is on the phone's screen. */
export interface Screen {
  picture: Bitmap | keyof typeof CARDS;
  /** `share` runs from 0 to 1 as the touch comes in. Without it the mark is drawn for a still picture. */
  mark?: { touch: Touch; share?: number };
}

/** As shares of the screen's shorter side. The bezel is wide enough to cover the picture's square corners. */
const FRAME = { bezel: 0.03, radius: 0.068 };

export const bezelOf = (size: Size): number => Math.min(size.width, size.height) * FRAME.bezel;

/** Fills `size`, from the context's origin. */
export function paintScreen(context: Context, { picture, mark }: Screen, size: Size): void {
  if (typeof picture === 'string') paintCard(context, CARDS[picture], size);
  else paintPicture(context, picture, size);
  if (mark) paintMark(context, mark, size);
}

/** The screen at `box`, in a plain frame. */
export function paintPhone(context: Context, screen: Screen, box: Bounds): void {
  const size = { width: widthOf(box), height: heightOf(box) };
  const [bezel, radius] = [bezelOf(size), Math.min(size.width, size.height) * FRAME.radius];
  const outline = (out: number): void =>
    context.roundRect(-out, -out, size.width + 2 * out, size.height + 2 * out, radius + out);
  context.save();
  context.translate(box[0], box[1]);
  paintScreen(context, { picture: screen.picture }, size);
  context.beginPath();
  outline(bezel);
  outline(-0.5);
  context.fillStyle = COLORS.bezel;
  context.fill('evenodd');
  context.beginPath();
  outline(bezel);
  Object.assign(context, { strokeStyle: COLORS.rim, lineWidth: bezel / 6 });
  context.stroke();
  // On a card it would point at nothing, and cross the card's words.
  if (screen.mark && typeof screen.picture !== 'string') paintMark(context, screen.mark, size);
  context.restore();
}

/** The finer smoothing takes twice as long, and shows only where a picture shrinks by more than a third. */
function paintPicture(context: Context, picture: Bitmap, { width, height }: Size): void {
  const scale = (width * context.getTransform().a) / picture.size.width;
  context.imageSmoothingQuality = scale < 2 / 3 ? 'medium' : 'low';
  context.drawImage(picture.image, 0, 0, width, height);
}

function paintCard(context: Context, { title, text }: { title: string; text: string }, { width, height }: Size): void {
  context.save();
  context.fillStyle = COLORS.card;
  context.fillRect(0, 0, width, height);
  // It is laid out at one size, so that its lines break alike as the view eases in.
  const unit = Math.min(width, height) / 400;
  context.translate(width / 2, height / 2);
  context.scale(unit, unit);
  Object.assign(context, { strokeStyle: COLORS.faint, fillStyle: COLORS.faint, lineWidth: 7, textAlign: 'center' });
  context.beginPath();
  context.arc(0, -100, 17, Math.PI, 0);
  context.stroke();
  context.beginPath();
  context.roundRect(-29, -100, 58, 46, 9);
  context.fill();
  context.font = fontOf(21);
  paintLines(context, linesOf(context, text, 310, 4), 0, 20, 21, 1.35);
  Object.assign(context, { fillStyle: COLORS.white, font: fontOf(30, 'bold') });
  paintLines(context, [title], 0, -32, 30, 1.35);
  context.restore();
}

function paintMark(context: Context, { touch, share }: NonNullable<Screen['mark']>, size: Size): void {
  const { paths, bounds, display } = touch;
  const scale = scaleBetween(display, size);
  const unit = Math.min(display.width, display.height) / 100;
  const arrived = ease((share ?? 1) * 2.5);
  context.save();
  context.scale(scale.x, scale.y);
  Object.assign(context, { strokeStyle: COLORS.mark, fillStyle: COLORS.mark, lineWidth: unit * 0.8, lineCap: 'round' });
  context.globalAlpha = arrived;
  if (bounds) {
    const gap = unit * (0.9 + 2 * (1 - arrived));
    const [left, right] = [bounds[0] - gap, bounds[2] + gap].map((x) => clamp(x, unit / 2, display.width - unit / 2));
    context.beginPath();
    context.roundRect(left!, bounds[1] - gap, right! - left!, heightOf(bounds) + 2 * gap, unit * 3.6);
    context.stroke();
  }
  const finger = (point: Point, radius: number, opacity: number): void => {
    context.beginPath();
    context.arc(...point, radius, 0, 2 * Math.PI);
    context.globalAlpha = opacity;
    context.stroke();
    context.globalAlpha = opacity * 0.3;
    context.fill();
  };
  for (const [from, to] of paths) {
    if (from && to) {
      const gone = ease(share ?? 1);
      const tip: Point = [from[0] + (to[0] - from[0]) * gone, from[1] + (to[1] - from[1]) * gone];
      context.globalAlpha = arrived;
      paintArrow(context, from, tip, unit * 5);
      finger(from, unit * 3, arrived);
    } else if (from && share !== undefined) {
      const pressed = ease(share * 2 - 0.9);
      if (pressed > 0) finger(from, unit * (9 - 4.5 * pressed), pressed);
      // In a still picture, a finger would lie on the very label that is to be read.
    } else if (from && touch.isByPlace) finger(from, unit * 4.5, 1);
  }
  context.restore();
}

function paintArrow(context: Context, from: Point, to: Point, headPx: number): void {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  context.beginPath();
  for (const turn of [0, 0.5, -0.5]) {
    const length = Math.min(distanceBetween(from, to), turn === 0 ? Infinity : headPx);
    context.moveTo(...to);
    context.lineTo(to[0] - length * Math.cos(angle + turn), to[1] - length * Math.sin(angle + turn));
  }
  context.stroke();
}
