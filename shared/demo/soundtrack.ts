import { readTakes } from '../recording/media';
import { joinBytes } from '../recording/source';
import type { Demo } from './composer';
import { SAMPLE_RATE } from './speech';

const samplesIn = (ms: number): number => Math.round((ms * SAMPLE_RATE) / 1000);

function* silence(count: number): Generator<Float32Array<ArrayBuffer>> {
  for (let left = count; left > 0; left -= SAMPLE_RATE) yield new Float32Array(Math.min(left, SAMPLE_RATE));
}

/** Reads stretches of one voice as it is decoded, each later than the one before. */
class VoiceReader {
  private piece: Float32Array = new Float32Array();
  private pieceAt = 0;

  constructor(private readonly pieces: AsyncIterator<Float32Array>) {}

  /** Gives exactly `count` samples, with silence past the voice's end. */
  async *read(from: number, count: number): AsyncGenerator<Float32Array<ArrayBuffer>> {
    for (let at = from; at < from + count;) {
      const part = this.piece.slice(Math.max(0, at - this.pieceAt), Math.max(0, from + count - this.pieceAt));
      at += part.length;
      if (part.length > 0) yield part;
      if (at >= from + count) return;
      const next = await this.pieces.next();
      if (next.done) return yield* silence(from + count - at);
      [this.pieceAt, this.piece] = [this.pieceAt + this.piece.length, next.value];
    }
  }

  async close(): Promise<void> {
    await this.pieces.return?.();
  }
}

/** A demo's sound from its start to its end, in pieces of at most a second or so. */
export async function* soundtrackOf({ source, host, timeline }: Demo): AsyncGenerator<Float32Array<ArrayBuffer>> {
  const takes = await readTakes(source);
  const readers = new Map<string | number, VoiceReader>();
  let written = 0;
  try {
    for (const { startMs, durationMs, voice, offsetMs } of timeline.sounds) {
      const webm =
        typeof voice === 'string'
          ? joinBytes([await source.read(voice)])
          : takes.find((take) => take.startMs === voice)!.webm;
      // A step's own voice is read from its start each time.
      if (typeof voice === 'string') await readers.get(voice)?.close();
      if (typeof voice === 'string' || !readers.has(voice))
        readers.set(voice, new VoiceReader(host.decodeVoice!(webm)[Symbol.asyncIterator]()));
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
