import { createReadStream } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { frameTimes, VIDEO_FPS } from '../../shared/demo/frames';
import type { Canvas } from '../../shared/demo/host';
import type { Job } from '../../shared/recording/export/job';
import { type Encoder, runFfmpeg } from './ffmpeg';
import { RAW_SOUND } from './node-host';

/** What Slack, GitHub and QuickTime all play, with its colours named, and with its index first so that it starts at once. */
const PLAYABLE = [
  ...['-vf', 'scale=out_color_matrix=bt709,format=yuv420p', '-colorspace', 'bt709', '-color_primaries', 'bt709'],
  ...['-color_trc', 'iec61966-2-1', '-movflags', '+faststart'],
];

/** A video that is painted frame by frame. */
export interface Film {
  durationMs: number;
  canvas: Canvas;
  /** Paints the frame at a time, and says whether the canvas changed. */
  paint(atMs: number): Promise<boolean>;
  sound?: AsyncIterable<Float32Array>;
}

/** Writes a film as an MP4 of H.264 and AAC. */
export async function encodeFilm(film: Film, job: Job, encoder: Encoder): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'tapscope-'));
  try {
    const [soundFile, videoFile] = [join(scratch, 'sound'), join(scratch, 'video.mp4')];
    if (film.sound) await writeFile(soundFile, bytesOf(film.sound), { signal: job.signal });
    const { width, height } = film.canvas.size;
    const flags = [
      ...['-f', 'rawvideo', '-pix_fmt', 'rgb0', '-s', `${width}x${height}`, '-r', String(VIDEO_FPS), '-i', '-'],
      ...(film.sound ? [...RAW_SOUND, '-i', soundFile, '-c:a', 'aac', '-b:a', '128k'] : []),
      ...[...encoder.flags, ...PLAYABLE, videoFile],
    ];
    await buffer(runFfmpeg(encoder.ffmpeg, flags, framesOf(film, job), 'encode the video'));
    for await (const piece of createReadStream(videoFile)) await job.write(piece as Buffer);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function* bytesOf(sound: AsyncIterable<Float32Array>): AsyncGenerator<Uint8Array> {
  for await (const samples of sound) yield new Uint8Array(samples.buffer);
}

/** Left to the garbage collector, frames of several megabytes cost a tenth of an export. Node 20 cannot free one. */
function free({ buffer }: ArrayBufferView): void {
  (buffer as { transfer?(length: number): unknown }).transfer?.(0);
}

async function* framesOf(film: Film, job: Job): AsyncGenerator<Uint8Array> {
  let pixels: ArrayBufferView = new Uint8Array();
  for await (const atMs of frameTimes(film, VIDEO_FPS, job)) {
    if (await film.paint(atMs)) {
      free(pixels);
      pixels = film.canvas.pixels();
    }
    yield new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  }
}
