import type { Size } from '../../geometry';
import type { FullJob } from '../../recording/export/job';
import { Composer, type Demo } from '../composer';
import { frameTimes } from '../frames';
import { FRAME_SIZES } from '../layout';
import { clamp } from '../style';
import { GifWriter, paletteOf } from './gif-writer';

/** 3 MB for up to half a minute. A longer demo gets more, up to GitHub's limit for a picture. */
const BUDGET = { bytes: 3e6, forMs: 30_000, mostBytes: 10e6 };

/** Tried in turn until the GIF is within its budget. `scale` is of the video's size. Easing in costs the most. */
const QUALITIES = [
  { scale: 2 / 3, fps: 15, eases: true },
  { scale: 0.55, fps: 12.5, eases: true },
  { scale: 0.55, fps: 10, eases: false },
  { scale: 0.4, fps: 5, eases: false },
];
/** A quality is given up once its size so far is well ahead of its share of the budget. */
const JUDGED = { fromShare: 0.25, leeway: 1.25 };
const MOST_SAMPLED_STEPS = 12;

type Quality = (typeof QUALITIES)[number];

export async function exportGif(demo: Demo, job: FullJob): Promise<void> {
  const budget = clamp((BUDGET.bytes * demo.timeline.durationMs) / BUDGET.forMs, BUDGET.bytes, BUDGET.mostBytes);
  const palette = paletteOf(await samplesOf(demo, job));
  for (const quality of QUALITIES) {
    const isLast = quality === QUALITIES.at(-1);
    const bytes = await encode(demo, job, palette, quality, isLast ? Infinity : budget);
    if (!bytes) continue;
    if (bytes.length > budget)
      job.note(
        `This GIF is ${(bytes.length / 1e6).toFixed(1)} MB. For a smaller one drop some steps, or share the video.`,
      );
    return job.write(bytes);
  }
}

/** The longer shapes have more pixels, and are made smaller still. */
function sizeOf({ edits }: Demo, scale: number): Size {
  const { width, height } = FRAME_SIZES[edits.shape];
  const factor = scale * (width === height ? 1 : 0.75);
  return { width: Math.round(width * factor), height: Math.round(height * factor) };
}

/** The screens that are looked at longest: each that is touched, with its mark, and the last. */
async function samplesOf(demo: Demo, { signal }: FullJob): Promise<Uint8Array[]> {
  const { cues, durationMs } = demo.timeline;
  const every = Math.ceil(cues.length / MOST_SAMPLED_STEPS);
  const touches = cues.filter((_, at) => at % every === 0).map(({ touchMs }) => touchMs - 1);
  const spread = [0.2, 0.4, 0.6, 0.8].map((share) => share * durationMs);
  const composer = new Composer(demo, { within: sizeOf(demo, 0.4), isRead: true });
  const samples: Uint8Array[] = [];
  try {
    for (const demoMs of [...touches, ...spread, durationMs - 1].sort((a, b) => a - b)) {
      signal?.throwIfAborted();
      await composer.paint(composer.sceneAt(demoMs));
      samples.push(Uint8Array.from(composer.canvas.pixels()));
    }
  } finally {
    composer.close();
  }
  return samples;
}

/** Gives nothing if it passes the budget, or is on its way to. */
async function encode(
  demo: Demo,
  job: FullJob,
  palette: number[][],
  { scale, fps, eases }: Quality,
  budget: number,
): Promise<Uint8Array | undefined> {
  const composer = new Composer(demo, { within: sizeOf(demo, scale), isRead: true });
  const gif = new GifWriter(composer.canvas.size, palette);
  try {
    for await (const demoMs of frameTimes(demo.timeline, fps, job)) {
      const scene = composer.sceneAt(demoMs);
      const isChanged = await composer.paint(eases ? scene : { ...scene, zoom: undefined });
      if (isChanged) gif.add(composer.canvas.pixels(), demoMs);
      const share = Math.max(JUDGED.fromShare, demoMs / demo.timeline.durationMs);
      if (gif.length > budget * Math.min(1, share * JUDGED.leeway)) return undefined;
    }
  } finally {
    composer.close();
  }
  const bytes = gif.finish(demo.timeline.durationMs);
  return bytes.length > budget ? undefined : bytes;
}
