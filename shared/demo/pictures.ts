import type { Source } from '../recording/source';
import type { Edits } from './edits';
import type { Bitmap, MediaHost, Reel } from './host';
import type { Screen } from './paint-phone';
import type { Span } from './spans';
import type { Picture } from './story';

/** A recording as it is to be shared. */
export interface Shared extends Source {
  /** Set while something is hidden. The video is shown only during these, and screenshots stand for the rest. */
  safeVideo?: Span[];
  /** Takes what is hidden out of later edits, so that a preview need not prepare the recording again for each. */
  scrubEdits?: (edits: Edits) => Edits;
  /** What its sharer should know of what was hidden, left out or damaged. */
  notes?: string[];
}

export interface Shown {
  picture: Screen['picture'];
  /** The same for two that look the same. */
  key: string;
}

/** Gives a recording's pictures, one at a time. Each is valid until the next call, and calls must not overlap. */
export class Pictures {
  private reel?: Reel;
  private still?: { file: string; bitmap: Bitmap & { close?(): void } };

  constructor(
    private readonly source: Shared,
    private readonly host: MediaHost,
  ) {}

  async get(picture: Picture, atMs: number): Promise<Shown> {
    if (picture.kind === 'card') return { picture: picture.why, key: picture.why };
    if (picture.kind === 'still') return { picture: await this.stillOf(picture.file), key: picture.file };
    const frame = await (this.reel ??= this.host.openReel?.(this.source))?.frameAt(atMs);
    return frame ? { picture: frame, key: String(frame.atMs) } : { picture: 'missing', key: 'missing' };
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
}
