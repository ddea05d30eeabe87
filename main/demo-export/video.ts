import { Composer, openDemo } from '../../shared/demo/composer';
import { writeSubtitles } from '../../shared/demo/export/subtitles';
import type { Shared } from '../../shared/demo/pictures';
import { soundtrackOf } from '../../shared/demo/soundtrack';
import { TapscopeError } from '../../shared/errors';
import type { FullJob } from '../../shared/recording/export/job';
import { encodeFilm } from './encode';
import { type Encoder, encoderOf } from './ffmpeg';
import { noteMissingLetters } from './missing-letters';
import { nodeHost } from './node-host';

/** Throws with what is missing. */
export async function neededEncoder(ffmpeg: string | undefined): Promise<Encoder> {
  const encoder = await encoderOf(ffmpeg);
  if (!encoder) {
    const missing = ffmpeg
      ? `${ffmpeg} has no H.264 encoder. Install an ffmpeg with libx264`
      : 'there is no ffmpeg on the PATH. Install it';
    throw new TapscopeError(
      'no-encoder',
      `An edited MP4 needs an encoder, and ${missing}, or use Share in the window. --format gif, and the uncut --format mp4, need none.`,
    );
  }
  return encoder;
}

/** The edited demo as an MP4, with its subtitles beside it. */
export async function exportVideo(source: Shared, job: FullJob, ffmpeg: string | undefined): Promise<void> {
  const encoder = await neededEncoder(ffmpeg);
  const demo = await openDemo(source, nodeHost(ffmpeg), { hasSound: true, signal: job.signal });
  noteMissingLetters(demo, job);
  const { durationMs, sounds } = demo.timeline;
  const composer = new Composer(demo);
  const paint = (atMs: number): Promise<boolean> => composer.paint(composer.sceneAt(atMs));
  const sound = sounds.length > 0 ? soundtrackOf(demo) : undefined;
  await encodeFilm({ durationMs, canvas: composer.canvas, paint, sound }, job, encoder).finally(() => composer.close());
  await writeSubtitles(demo.timeline, job);
}
