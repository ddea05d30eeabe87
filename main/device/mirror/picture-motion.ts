import { EMPTY_FRAME_BYTES } from '../../../shared/device/mirror';

/** Once the picture rests, scrcpy's encoder repeats its last frame a few times, 100 ms apart. */
const REPEAT_WITHIN_MS = 250;

/** A tracker of when a video's picture last moved. A still screen sends a few repeated frames and then none. */
export class PictureMotion {
  private frameAtMs = -Infinity;
  /** In milliseconds since the epoch. Undefined until there has been a frame. */
  movedAtMs?: number;

  noteFrame(bytes: number, nowMs: number): void {
    // However small it is, a frame that comes after a silence was caused by a change.
    const isRepeat = bytes <= EMPTY_FRAME_BYTES && nowMs - this.frameAtMs < REPEAT_WITHIN_MS;
    if (!isRepeat) this.movedAtMs = nowMs;
    this.frameAtMs = nowMs;
  }
}
