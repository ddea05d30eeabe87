import type { Size } from '../geometry';
import type { Source } from '../recording/source';
import type { DecodeVoice } from './story';

/** The part of a 2D context that the painter uses, which a browser's and @napi-rs/canvas's both have. */
export interface Context {
  fillStyle: string | object;
  strokeStyle: string | object;
  lineWidth: number;
  lineCap: string;
  lineJoin: string;
  globalAlpha: number;
  font: string;
  textAlign: string;
  imageSmoothingQuality: string;
  save(): void;
  restore(): void;
  scale(x: number, y: number): void;
  translate(x: number, y: number): void;
  getTransform(): { a: number };
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  roundRect(x: number, y: number, width: number, height: number, radius: number): void;
  clip(): void;
  fill(rule?: 'evenodd' | 'nonzero'): void;
  stroke(): void;
  clearRect(x: number, y: number, width: number, height: number): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number): void;
  measureText(text: string): { width: number };
  drawImage(image: object, x: number, y: number, width: number, height: number): void;
}

/** Something that the host's contexts can draw. */
export interface Bitmap {
  image: object;
  size: Size;
}

export interface Canvas extends Bitmap {
  context: Context;
  /** RGBA, as a copy that later painting leaves alone. */
  pixels(): Uint8Array | Uint8ClampedArray;
  encode(type: 'png' | 'jpeg'): Promise<Uint8Array>;
}

/** A recording's video, decoded on demand. */
export interface Reel {
  /** The last frame up to a time, with its own time. It is valid until the next call, and calls must not overlap. */
  frameAt(atMs: number): Promise<(Bitmap & { atMs: number }) | undefined>;
  close(): void;
}

/** What painting needs from where it runs: a browser or Node. One with no decoders makes silent demos from the screenshots. */
export interface MediaHost {
  /** `isRead` says that its pixels will be read often. */
  createCanvas(size: Size, isRead?: boolean): Canvas;
  decodePicture(png: Uint8Array): Promise<Bitmap & { close?(): void }>;
  openReel?: (source: Source) => Reel;
  decodeVoice?: DecodeVoice;
}
