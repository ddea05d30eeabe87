import { soundtrackOf } from '../../shared/demo/soundtrack';
import type { FullJob } from '../../shared/recording/export/job';
import { exportMp4 } from '../../shared/recording/export/mp4';
import { paintUncut, stageOf, videoSizes } from '../../shared/recording/export/uncut';
import { readTakes } from '../../shared/recording/media';
import { hasWithheld } from '../../shared/recording/recording';
import { Scenes } from '../../shared/recording/scenes';
import type { Source } from '../../shared/recording/source';
import { encoderOf, findFfmpeg } from './ffmpeg';

const NO_CARD =
  'Where pictures were withheld, this video stands still. With ffmpeg on the PATH, or from the window, it shows a card there.';

/** The stored video. One with a withheld stretch is encoded anew where that can be done, to show a card there. */
export async function exportUncut(source: Source, job: FullJob): Promise<void> {
  const { recording } = source;
  const needsCard = hasWithheld(recording) && recording.video.length > 0;
  const encoder = needsCard ? await encoderOf(findFfmpeg()) : undefined;
  if (needsCard && !encoder) job.note(NO_CARD);
  if (!encoder) return exportMp4(source, job);

  const [{ nodeHost }, { encodeFilm }] = await Promise.all([import('./node-host'), import('./encode')]);
  const host = nodeHost(encoder.ffmpeg);
  const canvas = host.createCanvas(stageOf(await videoSizes(source)));
  const scenes = new Scenes(source, host);
  let painted: string | undefined;
  async function paint(atMs: number): Promise<boolean> {
    const { picture, key } = await scenes.at(atMs);
    if (key === painted) return false;
    painted = key;
    paintUncut(canvas.context, { picture }, canvas.size);
    return true;
  }
  const { durationMs } = recording;
  const sounds = (await readTakes(source)).map(({ startMs, endMs }) => ({
    startMs,
    durationMs: endMs - startMs,
    voice: startMs,
    offsetMs: 0,
  }));
  const sound = sounds.length > 0 ? soundtrackOf({ source, host, timeline: { sounds, durationMs } }) : undefined;
  await encodeFilm({ durationMs, canvas, paint, sound }, job, encoder).finally(() => scenes.close());
}
