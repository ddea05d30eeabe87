import type { Shared } from '../../shared/demo/pictures';
import { soundtrackOf } from '../../shared/demo/soundtrack';
import { TapscopeError } from '../../shared/errors';
import type { FullJob } from '../../shared/recording/export/job';
import { exportMp4 } from '../../shared/recording/export/mp4';
import { paintUncut, screenshotSizes, stageOf, TAIL_MS, videoSizes } from '../../shared/recording/export/uncut';
import { readTakes } from '../../shared/recording/media';
import { hasWithheld } from '../../shared/recording/recording';
import { Scenes } from '../../shared/recording/scenes';
import { encoderOf, findFfmpeg } from './ffmpeg';

const NO_CARD =
  'Where pictures were withheld, this video stands still. With ffmpeg on the PATH, or from the window, it shows a card there.';
const NO_COVERS =
  'The stored video cannot be covered, and a video of the covered screenshots needs ffmpeg with H.264 on the PATH. Install it, or use Export in the window.';

/**
 * The stored video. One with a withheld stretch is encoded anew where that can be done, to show a card there. While
 * something is hidden, it is made of the covered screenshots.
 */
export async function exportUncut(source: Shared, job: FullJob): Promise<void> {
  const { recording } = source;
  const isHiding = source.safeVideo !== undefined;
  const needsCard = hasWithheld(recording) && recording.video.length > 0;
  const encoder = needsCard || isHiding ? await encoderOf(findFfmpeg()) : undefined;
  if (isHiding && !encoder) throw new TapscopeError('no-encoder', NO_COVERS);
  if (needsCard && !encoder) job.note(NO_CARD);
  if (!encoder) return exportMp4(source, job);

  const [{ nodeHost }, { encodeFilm }] = await Promise.all([import('./node-host'), import('./encode')]);
  const host = nodeHost(encoder.ffmpeg);
  const canvas = host.createCanvas(stageOf(await (isHiding ? screenshotSizes(source, host) : videoSizes(source))));
  const scenes = new Scenes(source, host);
  let painted: string | undefined;
  async function paint(atMs: number): Promise<boolean> {
    const { picture, key } = await scenes.at(atMs);
    if (key === painted) return false;
    painted = key;
    paintUncut(canvas.context, { picture }, canvas.size);
    return true;
  }
  const durationMs = recording.durationMs + (isHiding ? TAIL_MS : 0);
  const sounds = (await readTakes(source)).map(({ startMs, endMs }) => ({
    startMs,
    durationMs: endMs - startMs,
    voice: startMs,
    offsetMs: 0,
  }));
  const sound = sounds.length > 0 ? soundtrackOf({ source, host, timeline: { sounds, durationMs } }) : undefined;
  await encodeFilm({ durationMs, canvas, paint, sound }, job, encoder).finally(() => scenes.close());
}
