// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- Each project that imports this file needs those types.
/// <reference path="./gifenc.d.ts" />
import { GIFEncoder, nearestColorIndex, type Palette, quantize } from 'gifenc/dist/gifenc.esm.js';
import type { Size } from '../../geometry';

type Pixels = Uint8Array | Uint8ClampedArray;

const TRANSPARENT = 255;
const KEEP_FRAME = 1;
/** A pixel that differs by no more than this, over its three colours, is the video's noise. */
const NOISE = 9;
const MOST_SAMPLES = 600_000;

/** One palette for a whole GIF, so that nothing flickers, from some of its frames. */
export function paletteOf(frames: Pixels[]): Palette {
  const total = frames.reduce((sum, { length }) => sum + length / 4, 0);
  // An odd stride does not keep to the same columns.
  const stride = Math.ceil(total / MOST_SAMPLES) | 1;
  const samples: number[] = [];
  for (const frame of frames)
    for (let at = 0; at < frame.length; at += 4 * stride) samples.push(frame[at]!, frame[at + 1]!, frame[at + 2]!, 255);
  return quantize(Uint8Array.from(samples), TRANSPARENT);
}

/** A looping GIF in which each frame holds only the pixels that changed, and a still picture is one long frame. */
export class GifWriter {
  private readonly encoder = GIFEncoder();
  /** From six bits of each colour to the palette. */
  private readonly indexes = new Int16Array(2 ** 18).fill(-1);
  /** Each pixel as it was when it was last written. */
  private shown?: Uint8Array;
  private pending?: { indexes: Uint8Array; atMs: number };

  constructor(
    private readonly size: Size,
    private readonly palette: Palette,
  ) {}

  get length(): number {
    return this.encoder.bytesView().length;
  }

  add(pixels: Pixels, atMs: number): void {
    const isFirst = !this.shown;
    const shown = (this.shown ??= new Uint8Array(pixels.length));
    const indexes = new Uint8Array(pixels.length / 4).fill(TRANSPARENT);
    let isChanged = false;
    for (let at = 0; at < pixels.length; at += 4) {
      const red = pixels[at]!;
      const green = pixels[at + 1]!;
      const blue = pixels[at + 2]!;
      const change = Math.abs(red - shown[at]!) + Math.abs(green - shown[at + 1]!) + Math.abs(blue - shown[at + 2]!);
      if (change <= NOISE && !isFirst) continue;
      shown[at] = red;
      shown[at + 1] = green;
      shown[at + 2] = blue;
      const key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
      if (this.indexes[key]! < 0) this.indexes[key] = nearestColorIndex(this.palette, [red, green, blue]);
      indexes[at / 4] = this.indexes[key]!;
      isChanged = true;
    }
    if (!isChanged) return;
    this.flush(atMs);
    this.pending = { indexes, atMs };
  }

  finish(endMs: number): Uint8Array {
    this.flush(endMs);
    this.encoder.finish();
    return this.encoder.bytesView();
  }

  private flush(untilMs: number): void {
    if (!this.pending) return;
    const isFirst = this.length === 0;
    const filler = Array.from({ length: TRANSPARENT + 1 - this.palette.length }, () => [0, 0, 0]);
    this.encoder.writeFrame(this.pending.indexes, this.size.width, this.size.height, {
      palette: isFirst ? [...this.palette, ...filler] : undefined,
      // Browsers slow down a frame that is shorter than two hundredths.
      delay: 10 * Math.max(2, Math.round(untilMs / 10) - Math.round(this.pending.atMs / 10)),
      transparent: !isFirst,
      transparentIndex: TRANSPARENT,
      dispose: KEEP_FRAME,
    });
  }
}
