import { readTakes } from '../recording/media';
import { joinBytes } from '../recording/source';
import type { Demo } from './composer';
import { SAMPLE_RATE } from './speech';
import type { Sound, Timeline } from './timeline';

type Voiced = Pick<Demo, 'source' | 'host'> & { timeline: Pick<Timeline, 'sounds' | 'durationMs'> };

const samplesIn = (ms: number): number => Math.round((ms * SAMPLE_RATE) / 1000);

function* silence(count: number): Generator<Float32Array<ArrayBuffer>> {
  for (let left = count; left > 0; left -= SAMPLE_RATE) yield new Float32Array(Math.min(left, SAMPLE_RATE));
}

/** Reads stretches of one voice as it is decoded, each later than the one before. */
class VoiceReader {
  private piece: Float32Array = new Float32Array();
  private pieceAt = 0;

  constructor(private readonly pieces: AsyncIterator<Float32Array>) {}

  canReach(from: number): boolean {
    return from >= this.pieceAt;
  }

  /** Gives exactly `count` samples, with silence past the voice's end. */
  async *read(from: number, count: number): AsyncGenerator<Float32Array<ArrayBuffer>> {
    for (let at = from; at < from + count;) {
      const part = this.piece.slice(Math.max(0, at - this.pieceAt), Math.max(0, from + count - this.pieceAt));
      at += part.length;
      if (part.length > 0) yield part;
      if (at >= from + count) return;
      const next = await this.pieces.next();
      if (next.done) {
        yield* silence(from + count - at);
        return;
      }
      [this.pieceAt, this.piece] = [this.pieceAt + this.piece.length, next.value];
    }
  }

  async close(): Promise<void> {
    await this.pieces.return?.();
  }
}

/** The WebM file of each voice that a demo plays. */
export async function voicesOf({
  source,
  timeline,
}: Omit<Voiced, 'host'>): Promise<Map<Sound['voice'], Uint8Array<ArrayBuffer>>> {
  const played = new Set(timeline.sounds.map(({ voice }) => voice));
  const voices = new Map<Sound['voice'], Uint8Array<ArrayBuffer>>();
  for (const { startMs, webm } of await readTakes(source)) if (played.has(startMs)) voices.set(startMs, webm);
  for (const file of played) if (typeof file === 'string') voices.set(file, joinBytes([await source.read(file)]));
  return voices;
}

/** A demo's sound from its start to its end, in pieces of at most a second or so. */
export async function* soundtrackOf(demo: Voiced): AsyncGenerator<Float32Array<ArrayBuffer>> {
  const { host, timeline } = demo;
  const voices = await voicesOf(demo);
  const readers = new Map<Sound['voice'], VoiceReader>();
  let written = 0;
  try {
    for (const { startMs, durationMs, voice, offsetMs } of timeline.sounds) {
      if (!readers.get(voice)?.canReach(samplesIn(offsetMs))) {
        await readers.get(voice)?.close();
        readers.set(voice, new VoiceReader(host.decodeVoice!(voices.get(voice)!)[Symbol.asyncIterator]()));
      }
      const [from, to] = [Math.max(written, samplesIn(startMs)), samplesIn(startMs + durationMs)];
      yield* silence(from - written);
      yield* readers.get(voice)!.read(samplesIn(offsetMs), to - from);
      written = Math.max(from, to);
    }
    yield* silence(samplesIn(timeline.durationMs) - written);
  } finally {
    for (const reader of readers.values()) await reader.close();
  }
}
