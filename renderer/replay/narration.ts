import { readTakes } from '../../shared/recording/media';
import type { Source } from '../../shared/recording/source';

/** When the voice drifts further than this from the picture, it jumps to catch up. */
const DRIFT_SECONDS = 0.3;

/** The audio player for a recording's voice. It follows the playback's time and speed. */
export class Narration {
  private takes: { startMs: number; endMs: number; audio: HTMLAudioElement }[] = [];

  async load(source: Source, parent: HTMLElement): Promise<void> {
    this.takes = (await readTakes(source)).map(({ startMs, endMs, webm }) => {
      const audio = new Audio(URL.createObjectURL(new Blob([webm], { type: 'audio/webm' })));
      return { startMs, endMs, audio: parent.appendChild(audio) };
    });
  }

  /** A speed of 0 is silence. */
  follow(atMs: number, speed: number): void {
    for (const { startMs, endMs, audio } of this.takes) {
      const seconds = (atMs - startMs) / 1000;
      if (speed === 0 || atMs < startMs || atMs >= endMs || seconds >= audio.duration) {
        audio.pause();
        continue;
      }
      audio.playbackRate = speed;
      if (!audio.seeking && Math.abs(audio.currentTime - seconds) > DRIFT_SECONDS * speed) audio.currentTime = seconds;
      // A pause that comes before playing has begun rejects this.
      if (audio.paused && !audio.ended) audio.play().catch(() => undefined);
    }
  }

  close(): void {
    for (const { audio } of this.takes.splice(0)) {
      audio.remove();
      URL.revokeObjectURL(audio.src);
    }
  }
}
