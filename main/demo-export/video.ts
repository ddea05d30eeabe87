import { createReadStream } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Composer, type Demo, openDemo } from '../../shared/demo/composer';
import { writeSubtitles } from '../../shared/demo/export/subtitles';
import { frameTimes, VIDEO_FPS } from '../../shared/demo/frames';
import type { Shared } from '../../shared/demo/pictures';
import { soundtrackOf } from '../../shared/demo/soundtrack';
import { TapscopeError } from '../../shared/errors';
import type { FullJob } from '../../shared/recording/export/job';
import { encoderFlagsOf, runFfmpeg } from './ffmpeg';
import { nodeHost, RAW_SOUND } from './node-host';

/** What Slack, GitHub and QuickTime all play, with its colours named, and with its index first so that it starts at once. */
const PLAYABLE = [
  ...['-vf', 'scale=out_color_matrix=bt709,format=yuv420p', '-colorspace', 'bt709', '-color_primaries', 'bt709'],
  ...['-color_trc', 'iec61966-2-1', '-movflags', '+faststart'],
];

/** The edited demo as an MP4 of H.264 and AAC, with its subtitles beside it. */
export async function exportVideo(source: Shared, job: FullJob, ffmpeg: string | undefined): Promise<void> {
  const encoder = ffmpeg && (await encoderFlagsOf(ffmpeg));
  if (!ffmpeg || !encoder) {
    const missing = ffmpeg
      ? `${ffmpeg} has no H.264 encoder. Install an ffmpeg with libx264`
      : 'there is no ffmpeg on the PATH. Install it';
    throw new TapscopeError(
      'no-encoder',
      `An edited MP4 needs an encoder, and ${missing}, or use Share in the window. --format gif, and the uncut --format mp4, need none.`,
    );
  }
  const demo = await openDemo(source, nodeHost(ffmpeg), { hasSound: true, signal: job.signal });
  const composer = new Composer(demo);
  const scratch = await mkdtemp(join(tmpdir(), 'tapscope-'));
  try {
    const [soundFile, videoFile] = [join(scratch, 'sound'), join(scratch, 'video.mp4')];
    const hasSound = demo.timeline.sounds.length > 0;
    if (hasSound) await writeFile(soundFile, bytesOf(soundtrackOf(demo)), { signal: job.signal });
    const { width, height } = composer.canvas.size;
    const flags = [
      ...['-f', 'rawvideo', '-pix_fmt', 'rgba', '-s', `${width}x${height}`, '-r', String(VIDEO_FPS), '-i', '-'],
      ...(hasSound ? [...RAW_SOUND, '-i', soundFile, '-c:a', 'aac', '-b:a', '128k'] : []),
      ...[...encoder, ...PLAYABLE, videoFile],
    ];
    await buffer(runFfmpeg(ffmpeg, flags, framesOf(demo, composer, job), 'encode the video'));
    for await (const piece of createReadStream(videoFile)) await job.write(piece as Buffer);
    await writeSubtitles(demo.timeline, job);
  } finally {
    composer.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

async function* bytesOf(sound: AsyncIterable<Float32Array>): AsyncGenerator<Uint8Array> {
  for await (const samples of sound) yield new Uint8Array(samples.buffer);
}

async function* framesOf({ timeline }: Demo, composer: Composer, job: FullJob): AsyncGenerator<Uint8Array> {
  let pixels = new Uint8Array();
  for await (const demoMs of frameTimes(timeline, VIDEO_FPS, job)) {
    // A copy, since ffmpeg reads one frame while the next is painted.
    if ((await composer.paint(composer.sceneAt(demoMs))).isChanged) pixels = new Uint8Array(composer.canvas.pixels());
    yield pixels;
  }
}
