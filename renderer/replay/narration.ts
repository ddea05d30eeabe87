import type { Sound } from '../../shared/demo/timeline';

/** When the voice drifts further than this from the picture, it jumps to catch up. */
const DRIFT_SECONDS = 0.3;

/** A WebM file, and the stretches of it that are played. */
export interface Narrated {
  webm: Uint8Array<ArrayBuffer>;
  sounds: Omit<Sound, 'voice'>[];
}

/** The audio player for the voice of a recording or a demo. It follows the playback's time and speed. */
export class Narration {
  private voices: { sounds: Narrated['sounds']; audio: HTMLAudioElement }[] = [];

  load(voices: Narrated[], parent: HTMLElement): void {
    this.voices = voices.map(({ sounds, webm }) => {
      const audio = new Audio(URL.createObjectURL(new Blob([webm], { type: 'audio/webm' })));
      return { sounds, audio: parent.appendChild(audio) };
    });
  }

  /** A speed of 0 is silence. */
  follow(atMs: number, speed: number): void {
    for (const { sounds, audio } of this.voices) {
      const sound = sounds.find(({ startMs, durationMs }) => startMs <= atMs && atMs < startMs + durationMs);
      const seconds = sound ? (sound.offsetMs + atMs - sound.startMs) / 1000 : Infinity;
      if (speed === 0 || !sound || seconds >= audio.duration) {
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
    for (const { audio } of this.voices.splice(0)) {
      const url = audio.src;
      // One that is still loading would fail to find its file.
      audio.removeAttribute('src');
      audio.load();
      audio.remove();
      URL.revokeObjectURL(url);
    }
  }
}
