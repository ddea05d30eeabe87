import { type Canvas, createCanvas, ImageData } from '@napi-rs/canvas';
import type { Bitmap, Reel } from '../../shared/demo/host';
import type { Size } from '../../shared/geometry';
import { damaged, type VideoEntry } from '../../shared/recording/format';
import { decoderConfigOf } from '../../shared/recording/h264';
import { packetOf, readFrames } from '../../shared/recording/media';
import type { Source } from '../../shared/recording/source';
import { inBlocks, runFfmpeg } from './ffmpeg';

/** One ffmpeg, which decodes from a key frame up to the next. The size cannot change within that. */
interface Run {
  key: number;
  size: Size;
  /** The pieces that are not reached yet, and the times of the frames that are left of the last one that is. */
  pieces: VideoEntry[];
  times: number[];
  frames: AsyncGenerator<Uint8Array<ArrayBuffer>>;
  shown?: Bitmap & { atMs: number };
}

/** A recording's video, decoded by ffmpeg as it is asked for. It holds one frame, however long the recording is. */
export class FfmpegReel implements Reel {
  private run?: Run;
  private canvas?: Canvas;

  constructor(
    private readonly ffmpeg: string,
    private readonly source: Source,
  ) {}

  async frameAt(atMs: number): Promise<Run['shown']> {
    const key = this.source.recording.video.findLastIndex(({ isKey, startMs }) => isKey && startMs <= atMs);
    if (key < 0) return undefined;
    if (this.run?.key !== key || atMs < (this.run.shown?.atMs ?? 0)) {
      this.close();
      this.run = await this.start(key);
    }
    const { run } = this;
    let last: { pixels: Uint8Array<ArrayBuffer>; atMs: number } | undefined;
    for (;;) {
      if (run.times.length === 0 && (run.pieces[0]?.startMs ?? Infinity) <= atMs)
        run.times = (await readFrames(this.source, run.pieces.shift()!)).map((frame) => frame.atMs);
      if ((run.times[0] ?? Infinity) > atMs) break;
      const next = await run.frames.next();
      // With a frame lost, those after it would be shown at the wrong times, and under the wrong covers.
      if (next.done) throw damaged('its video cannot be decoded, though it can be left out');
      last = { pixels: next.value, atMs: run.times.shift()! };
    }
    if (last) run.shown = { ...this.draw(last.pixels, run.size), atMs: last.atMs };
    return run.shown;
  }

  close(): void {
    void this.run?.frames.return(undefined).catch(() => undefined);
    this.run = undefined;
  }

  private async start(key: number): Promise<Run> {
    const { source } = this;
    const { video } = source.recording;
    const end = video.findIndex(({ isKey }, at) => isKey && at > key);
    const pieces = video.slice(key, end < 0 ? undefined : end);
    const config = (await readFrames(source, pieces[0]!))[0]?.config;
    if (!config) throw damaged(`${pieces[0]!.file} holds no key frame`);
    const { codedWidth: width, codedHeight: height } = decoderConfigOf(config);
    async function* packets(): AsyncGenerator<Uint8Array> {
      for (const piece of pieces) yield* (await readFrames(source, piece)).map(packetOf);
    }
    // With a rate of its own for the input, ffmpeg neither drops nor repeats a frame.
    const flags = '-probesize 32 -threads 1 -r 30 -f h264 -i - -f rawvideo -pix_fmt rgba -'.split(' ');
    const frames = inBlocks(runFfmpeg(this.ffmpeg, flags, packets(), 'decode the video'), width * height * 4);
    return { key, size: { width, height }, pieces: [...pieces], times: [], frames };
  }

  private draw(pixels: Uint8Array<ArrayBuffer>, size: Size): Bitmap {
    const { width, height } = size;
    if (this.canvas?.width !== width || this.canvas.height !== height) this.canvas = createCanvas(width, height);
    this.canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
    return { image: this.canvas, size };
  }
}
