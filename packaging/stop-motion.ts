import { createCanvas, GlobalFonts, loadImage } from '@napi-rs/canvas';
import { fileURLToPath } from 'node:url';
import { GifWriter, paletteOf } from '../shared/demo/export/gif-writer';
import type { Context } from '../shared/demo/host';
import { COLORS, ease } from '../shared/demo/style';
import type { Point, Size } from '../shared/geometry';

const FONT = fileURLToPath(import.meta.resolve('@fontsource/roboto/files/roboto-latin-500-normal.woff2'));
const STRIP_PX = 56;
const MOVE = { frames: 14, frameMs: 40, pressMs: 220 };
/** The outline of a pointer, from its tip. */
const ARROW = { xs: [0, 0, 5, 9, 13, 9, 16, 0], ys: [0, 22, 17, 26, 24, 16, 16, 0] };

interface Frame {
  png: Uint8Array;
  caption: string;
  pointer: Point;
  isPressed?: boolean;
  holdMs: number;
}

/** A GIF of screenshots, with a pointer that moves over them and a caption below. */
export class StopMotion {
  caption = '';
  private readonly frames: Frame[] = [];
  private pointer: Point;

  constructor(private readonly window: Size) {
    this.pointer = [window.width / 10, window.height / 2];
  }

  show(png: Uint8Array, holdMs: number): void {
    this.frames.push({ png, holdMs, caption: this.caption, pointer: this.pointer });
  }

  /** Moves the pointer over the last screenshot, and presses. */
  moveTo(to: Point): void {
    const [from, last] = [this.pointer, { ...this.frames.at(-1)!, caption: this.caption }];
    for (let at = 1; at <= MOVE.frames; at++) {
      const along = (axis: 0 | 1): number => from[axis] + (to[axis] - from[axis]) * ease(at / MOVE.frames);
      this.frames.push({ ...last, pointer: [along(0), along(1)], holdMs: MOVE.frameMs });
    }
    this.pointer = to;
    this.frames.push({ ...last, pointer: to, isPressed: true, holdMs: MOVE.pressMs });
  }

  async toGif(): Promise<Uint8Array> {
    GlobalFonts.registerFromPath(FONT, 'Caption');
    const { width, height } = this.window;
    const canvas = createCanvas(width, height + STRIP_PX);
    const context = canvas.getContext('2d');
    const paint = async (frame: Frame): Promise<Uint8Array> => {
      context.drawImage(await loadImage(frame.png), 0, 0, width, height);
      context.fillStyle = COLORS.ink;
      context.fillRect(0, height, width, STRIP_PX);
      Object.assign(context, { fillStyle: '#fff', font: '24px Caption', textAlign: 'center' });
      context.fillText(frame.caption, width / 2, height + STRIP_PX / 2 + 8);
      paintPointer(context, frame);
      return new Uint8Array(canvas.data());
    };
    const samples: Uint8Array[] = [];
    for (const frame of this.frames) if (frame.holdMs > 1000) samples.push(await paint(frame));
    const gif = new GifWriter(canvas, paletteOf(samples));
    let atMs = 0;
    for (const frame of this.frames) {
      gif.add(await paint(frame), atMs);
      atMs += frame.holdMs;
    }
    return gif.finish(atMs);
  }
}

function paintPointer(context: Context, { pointer: [x, y], isPressed }: Frame): void {
  if (isPressed) {
    context.fillStyle = `${COLORS.accent}55`;
    context.beginPath();
    context.arc(x, y, 20, 0, 2 * Math.PI);
    context.fill();
  }
  Object.assign(context, { fillStyle: COLORS.ink, strokeStyle: '#fff', lineWidth: 3, lineJoin: 'round' });
  context.beginPath();
  ARROW.xs.forEach((dx, at) => context[at === 0 ? 'moveTo' : 'lineTo'](x + dx, y + ARROW.ys[at]!));
  context.stroke();
  context.fill();
}
