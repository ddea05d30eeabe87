import delay from 'delay';
import type { Size } from '../geometry';
import type { Job } from '../recording/export/job';
import type { Timeline } from './timeline';

export const VIDEO_FPS = 30;
/** A window stays alive, and a cancel is heard, if the work lets go this often. */
const BREATH_MS = 80;
/** Enough for sharp text while the view eases in. A picture that stands still takes far less. */
const BITS_PER_PIXEL = 0.14;

export const bitrateOf = ({ width, height }: Size): number => Math.round(width * height * VIDEO_FPS * BITS_PER_PIXEL);

export function frameCountOf({ durationMs }: Pick<Timeline, 'durationMs'>, fps: number): number {
  return Math.max(1, Math.ceil((durationMs * fps) / 1000));
}

/** The time of each frame of a demo. Between them it reports progress and checks for a cancel. */
export async function* frameTimes(
  timeline: Pick<Timeline, 'durationMs'>,
  fps: number,
  job: Pick<Job, 'progress' | 'signal'>,
): AsyncGenerator<number> {
  const count = frameCountOf(timeline, fps);
  let breathedMs = performance.now();
  for (let at = 0; at < count; at++) {
    if (performance.now() - breathedMs > BREATH_MS) {
      job.progress?.(at / count);
      await delay(0);
      breathedMs = performance.now();
    }
    job.signal?.throwIfAborted();
    yield (at * 1000) / fps;
  }
}
