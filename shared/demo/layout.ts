import { type Bounds, heightOf, isLandscape, type Point, type Size, widthOf } from '../geometry';
import type { Shape } from './shapes';
import { clamp } from './style';

export const FRAME_SIZES: Record<Shape, Size> = {
  square: { width: 1080, height: 1080 },
  portrait: { width: 1080, height: 1920 },
  wide: { width: 1920, height: 1080 },
};

/** For a recording that tells of no display at all. */
export const USUAL_DISPLAY: Size = { width: 1080, height: 2400 };

/** Where things go in a frame. The phone is on the stage, and the words are either beside it, or above and below. */
export interface Layout {
  size: Size;
  isStacked: boolean;
  stage: Bounds;
  title: Bounds;
  steps: Bounds;
  notes: Bounds;
  /** The size of a caption's letters, which the other sizes follow. */
  textPx: number;
}

const STAGE_MARGIN = 64;
/**
 * `stageShare` is how much of the stage's width a screen takes close up. The rest is for its frame, and a little background.
 * A screen that is too wide to grow by `least` in that room grows by `cropped`, and loses its sides.
 */
const ZOOM = { least: 1.1, most: 1.8, cropped: 1.25, stageShare: 0.89 };

export function layoutOf(shape: Shape, display: Size, hasNotes: boolean): Layout {
  const size = FRAME_SIZES[shape];
  const { width, height } = size;
  if (shape === 'portrait' || (isLandscape(display) && shape === 'square')) {
    const textPx = shape === 'portrait' ? 46 : 34;
    const [top, margin] = [textPx * 4.6, textPx * 1.5];
    const notesTop = height - (hasNotes ? textPx * 5.6 : 0);
    const bottom = notesTop - textPx * (hasNotes ? 3.6 : 4.6);
    const band = (from: number, to: number): Bounds => [margin, from, width - margin, to];
    const stage: Bounds = [0, Math.round(top), width, Math.round(bottom)];
    return {
      size,
      isStacked: true,
      stage,
      title: band(0, top),
      steps: band(bottom, notesTop),
      notes: band(notesTop, height - textPx / 2),
      textPx,
    };
  }
  const [textPx, margin, left] = shape === 'square' ? [29, 52, 470] : [40, 110, isLandscape(display) ? 760 : 900];
  const column = (from: number, to: number): Bounds => [margin, from, left - margin * 0.6, to];
  const notesTop = height - 64 - (hasNotes ? textPx * 8.4 : 0);
  return {
    size,
    isStacked: false,
    stage: [left, 0, width, height],
    title: column(84, 84 + textPx * 7.5),
    steps: column(84, notesTop),
    notes: column(notesTop, height - 64),
    textPx,
  };
}

export function fitted({ width, height }: Size, within: Size): Size {
  const scale = Math.min(within.width / width, within.height / height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** The view as it eases in on a control, from 0 to 1. */
export interface Zoom {
  target: Point;
  share: number;
}

/** Where the phone's screen lies. Close up it still shows its whole width where it can, since a control's row names it. */
export function screenBoxOf({ stage }: Layout, display: Size, zoom?: Zoom): Bounds {
  const room = { width: widthOf(stage) - 2 * STAGE_MARGIN, height: heightOf(stage) - 2 * STAGE_MARGIN };
  const whole = fitted(display, room);
  const fitting = (widthOf(stage) * ZOOM.stageShare) / whole.width;
  const close = fitting < ZOOM.least ? ZOOM.cropped : Math.min(fitting, ZOOM.most);
  const share = zoom?.share ?? 0;
  const axis = (at: 0 | 1, side: keyof Size): [number, number] => {
    const [from, to, length] = [stage[at], stage[at + 2]!, whole[side]];
    const centred = (span: number): number => (from + to - span) / 2;
    const aim = zoom ? zoom.target[at] / display[side] : 0.5;
    const span = length * close;
    const aimed = clamp((from + to) / 2 - aim * span, to - STAGE_MARGIN * 2 - span, from + STAGE_MARGIN * 2);
    const start = centred(length) + ((span <= to - from ? centred(span) : aimed) - centred(length)) * share;
    return [start, start + length + (span - length) * share];
  };
  const [[left, right], [top, bottom]] = [axis(0, 'width'), axis(1, 'height')];
  return [left, top, right, bottom];
}
