import { CanvasSource, getFirstEncodableVideoCodec, QUALITY_HIGH } from 'mediabunny';
import { linesOf } from '../../shared/demo/paint-text';
import { TapscopeError } from '../../shared/errors';
import type { Size } from '../../shared/geometry';
import { type Job, paced } from '../../shared/recording/export/job';
import { exportMp4, writeMp4 } from '../../shared/recording/export/mp4';
import {
  BACKDROP,
  paintUncut,
  screenshotSizes,
  stageOf,
  TAIL_MS,
  videoSizes,
} from '../../shared/recording/export/uncut';
import { hasWithheld } from '../../shared/recording/recording';
import { type Scene, Scenes } from '../../shared/recording/scenes';
import type { Source } from '../../shared/recording/source';
import { withQuotedSummary } from '../console/speakers';
import { browserHost } from './browser-host';

const FRAME_MS = 1000 / 30;
/** A picture that stands still is written again this often, so that players can seek. */
const REPEAT_MS = 1000;
const CAPTION = { heightPx: 112, fontPx: 24, linePx: 31, marginPx: 16, lines: 3 };

function paintFrame(context: OffscreenCanvasRenderingContext2D, stage: Size, scene: Scene, isAnnotated: boolean): void {
  context.fillStyle = BACKDROP;
  context.fillRect(0, stage.height, stage.width, CAPTION.heightPx);
  paintUncut(context, isAnnotated ? scene : { picture: scene.picture }, stage);
  if (!isAnnotated || !scene.step) return;
  Object.assign(context, {
    fillStyle: '#ffffff',
    font: `500 ${CAPTION.fontPx}px system-ui, sans-serif`,
    textBaseline: 'top',
  });
  const widthPx = stage.width - 2 * CAPTION.marginPx;
  linesOf(context, `${scene.step.number}. ${withQuotedSummary(scene.step)}`, widthPx, CAPTION.lines).forEach(
    (line, at) => context.fillText(line, CAPTION.marginPx, stage.height + 12 + at * CAPTION.linePx, widthPx),
  );
}

/** Makes an MP4. The stored video is copied, unless captions, a rotation, a card or missing video need a new encoding. */
export async function encodeMp4(source: Source, job: Job, isAnnotated: boolean): Promise<void> {
  const stored = await videoSizes(source);
  if (stored.length === 1 && !isAnnotated && !hasWithheld(source.recording)) return exportMp4(source, job);
  const stage = stageOf(stored.length > 0 ? stored : await screenshotSizes(source, browserHost));
  const canvas = new OffscreenCanvas(stage.width, stage.height + (isAnnotated ? CAPTION.heightPx : 0));
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9'], { width: canvas.width, height: canvas.height });
  if (!codec)
    throw new TapscopeError('no-encoder', 'This browser cannot encode video. Use Chrome, or tapscope export.');

  const track = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  const scenes = new Scenes(source, browserHost);
  async function addVideo(): Promise<void> {
    const length = Math.ceil((source.recording.durationMs + TAIL_MS) / FRAME_MS);
    let last = { looks: [] as unknown[], atMs: -Infinity };
    for (const atMs of paced(
      Array.from({ length }, (_, at) => at * FRAME_MS),
      job,
    )) {
      const scene = await scenes.at(atMs);
      const looks = [scene.key, scene.step, scene.mark?.touch];
      const isDue = atMs - last.atMs >= REPEAT_MS || atMs === (length - 1) * FRAME_MS;
      if (!isDue && looks.every((part, at) => part === last.looks[at])) continue;
      last = { looks, atMs };
      paintFrame(canvas.getContext('2d')!, stage, scene, isAnnotated);
      await track.add(atMs / 1000, FRAME_MS / 1000);
    }
  }
  await writeMp4(source, job, { track, originMs: 0, addVideo }).finally(() => scenes.close());
}
