import type { Bounds, Size } from '../geometry';
import type { Source } from '../recording/source';
import type { Bitmap, Canvas, MediaHost, Reel } from './host';
import { paintCovers, type Screen } from './paint-phone';
import type { Picture } from './story';

/** Solid boxes, in the pixels of a display of that size, or `hold` to go on showing the last picture that was safe. */
export type Cover = { boxes: Bounds[]; display: Size } | 'hold';

/** A recording as it is to be shared. */
export interface Shared extends Source {
  /** Asked for each picture before it is painted. `atMs` is the time of a video frame itself, and a screenshot has its `file`. */
  coverAt?: (shown: { atMs: number; file?: string }) => Cover | Promise<Cover>;
}

export interface Shown {
  picture: Screen['picture'];
  /** The same for two that look the same. */
  key: string;
  /** It is an earlier picture than the one asked for. */
  isHeld?: boolean;
}

/** Gives a recording's pictures with their covers on, one at a time. Each is valid until the next call, and calls must not overlap. */
export class Pictures {
  private reel?: Reel;
  private still?: { file: string; bitmap: Bitmap & { close?(): void } };
  private covered?: Canvas;
  private safe?: Shown;

  constructor(
    private readonly source: Shared,
    private readonly host: MediaHost,
  ) {}

  async get(picture: Picture, atMs: number): Promise<Shown> {
    if (picture.kind === 'card') return { picture: picture.why, key: picture.why };
    if (picture.kind === 'still') return this.cover(await this.stillOf(picture.file), { atMs, file: picture.file });
    const frame = await (this.reel ??= this.host.openReel?.(this.source))?.frameAt(atMs);
    return frame ? this.cover(frame, { atMs: frame.atMs }) : { picture: 'missing', key: 'missing' };
  }

  close(): void {
    this.reel?.close();
    this.still?.bitmap.close?.();
    [this.reel, this.still] = [undefined, undefined];
  }

  private async stillOf(file: string): Promise<Bitmap> {
    if (this.still?.file === file) return this.still.bitmap;
    const bitmap = await this.host.decodePicture(await this.source.read(file));
    this.still?.bitmap.close?.();
    this.still = { file, bitmap };
    return bitmap;
  }

  /** Covers go on at the picture's own size, so that no scaling can blend what is under them into their edges. */
  private async cover(bitmap: Bitmap, shown: { atMs: number; file?: string }): Promise<Shown> {
    const name = shown.file ?? String(shown.atMs);
    const cover = await this.source.coverAt?.(shown);
    if (!cover) return { picture: bitmap, key: name };
    if (cover === 'hold') return { ...(this.safe ?? { picture: 'hidden', key: 'hidden' }), isHeld: true };
    const key = `${name} ${cover.boxes.join()}`;
    if (this.safe?.key === key) return this.safe;
    const { size } = bitmap;
    if (this.covered?.size.width !== size.width || this.covered.size.height !== size.height)
      this.covered = this.host.createCanvas(size);
    this.covered.context.clearRect(0, 0, size.width, size.height);
    this.covered.context.drawImage(bitmap.image, 0, 0, size.width, size.height);
    paintCovers(this.covered.context, cover.boxes, cover.display, size);
    return (this.safe = { picture: this.covered, key });
  }
}
