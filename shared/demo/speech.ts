import { joined, type Span, within } from './spans';

/** All sound is mono, at this many samples a second. */
export const SAMPLE_RATE = 48_000;

const WINDOW_MS = 20;
/** Speech is this many times as loud as the room, within limits for a silent room and for one who never pauses. */
const LOUDNESS = { overRoom: 3, least: 0.004, most: 0.03 };
/** A shorter pause is part of a sentence. */
const PAUSE_MS = 400;
/** Words begin and end softly. */
const MARGIN_MS = 200;
/** Sound that is louder than the room for less time than this is a click of the mouse. */
const SHORTEST_MS = 100;

/** Where someone speaks in a sound, from its start. */
export async function findSpeech(sound: AsyncIterable<Float32Array> | Iterable<Float32Array>): Promise<Span[]> {
  const size = (SAMPLE_RATE * WINDOW_MS) / 1000;
  const levels: number[] = [];
  let [squares, count] = [0, 0];
  for await (const samples of sound) {
    for (const sample of samples) {
      squares += sample * sample;
      if (++count < size) continue;
      levels.push(Math.sqrt(squares / size));
      [squares, count] = [0, 0];
    }
  }
  const room = levels.toSorted((a, b) => a - b)[Math.floor(levels.length / 10)] ?? 0;
  const threshold = Math.min(LOUDNESS.most, Math.max(LOUDNESS.least, room * LOUDNESS.overRoom));
  const loud = levels.flatMap((level, at) =>
    level > threshold ? { fromMs: at * WINDOW_MS, toMs: (at + 1) * WINDOW_MS } : [],
  );
  const spoken = joined(loud, PAUSE_MS)
    .filter(({ fromMs, toMs }) => toMs - fromMs >= SHORTEST_MS)
    .map(({ fromMs, toMs }) => ({ fromMs: fromMs - MARGIN_MS, toMs: toMs + MARGIN_MS }));
  return within(joined(spoken, PAUSE_MS / 2), { fromMs: 0, toMs: levels.length * WINDOW_MS });
}
