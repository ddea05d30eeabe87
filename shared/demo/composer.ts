import { TapscopeError } from '../errors';
import { heightOf, isLandscape, type Size, widthOf } from '../geometry';
import { type Edits, NO_EDITS } from './edits';
import type { Canvas, MediaHost } from './host';
import { fitted, type Layout, layoutOf, USUAL_DISPLAY } from './layout';
import { paintStage } from './paint-stage';
import { paintWords } from './paint-words';
import { Pictures, type Shared } from './pictures';
import { type Scene, sceneAt } from './scene';
import { lengthOf } from './spans';
import { readStory, type Story } from './story';
import { COLORS } from './style';
import { type Timeline, timelineOf } from './timeline';

/** A recording, cut. */
export interface Demo {
  source: Shared;
  host: MediaHost;
  edits: Edits;
  story: Story;
  timeline: Timeline;
}

/** Cuts a recording's story by the edits that `source` has. */
export function cutDemo(source: Shared, host: MediaHost, story: Story): Demo {
  const edits = source.recording.edits ?? NO_EDITS;
  return { source, host, edits, story, timeline: timelineOf(story, edits) };
}

/** The demo for an export. One that has no sound does not wait for speech. */
export async function openDemo(
  whole: Shared,
  host: MediaHost,
  options: { hasSound: boolean; signal?: AbortSignal },
): Promise<Demo> {
  const { edits = NO_EDITS, video } = whole.recording;
  const isSilent = edits.isSilent || !options.hasSound;
  const recording = { ...whole.recording, video: host.openReel ? video : [], edits: { ...edits, isSilent } };
  const source = { ...whole, recording };
  const story = await readStory(source, isSilent ? undefined : host.decodeVoice, options.signal);
  const demo = cutDemo(source, host, story);
  if (demo.timeline.cues.length === 0 && (story.videoFromMs === undefined || lengthOf(...demo.timeline.clips) === 0)) {
    const next =
      story.steps.length > 0 ? 'Keep at least one of its steps.' : 'Record again, and do something on the phone.';
    throw new TapscopeError('no-steps', `There is no step to make a demo of. ${next}`);
  }
  return demo;
}

/** The display that a picture shows, which may have turned or unfolded since the recording began. */
export function displayOf(picture: Size | undefined, known: Size = USUAL_DISPLAY): Size {
  if (!picture) return known;
  const turned = isLandscape(picture) === isLandscape(known) ? known : { width: known.height, height: known.width };
  return { width: turned.width, height: (turned.width * picture.height) / picture.width };
}

/** Paints a demo's frames on one canvas, in any order, though forwards is quickest. Calls must not overlap. */
export class Composer {
  readonly canvas: Canvas;
  private readonly layout: Layout;
  private readonly pictures: Pictures;
  private painted = { words: '', stage: '' };

  /** A frame has its shape's full size, or is fitted into `within`. */
  constructor(
    private readonly demo: Demo,
    { within, isRead }: { within?: Size; isRead?: boolean } = {},
  ) {
    const { story, timeline, edits, source, host } = demo;
    const notes = [...timeline.cues, timeline.ending].flatMap((cue) => Object.values(cue?.notes ?? {}) as unknown[]);
    this.layout = layoutOf(edits.shape, story.display ?? USUAL_DISPLAY, notes.some(Boolean));
    this.canvas = host.createCanvas(fitted(this.layout.size, within ?? this.layout.size), isRead);
    this.pictures = new Pictures(source, host);
  }

  sceneAt(demoMs: number): Scene {
    return sceneAt(this.demo.story, this.demo.timeline, demoMs);
  }

  /** Returns false where the canvas is as the call before left it. */
  async paint({ recordingMs, picture, mark, zoom, words }: Scene): Promise<boolean> {
    const shown = await this.pictures.get(picture, recordingMs);
    const { layout, painted } = this;
    const { context, size } = this.canvas;
    const now = { words: JSON.stringify(words), stage: JSON.stringify([shown.key, mark, zoom]) };
    if (now.words === painted.words && now.stage === painted.stage) return false;
    this.painted = now;

    const scale = { x: size.width / layout.size.width, y: size.height / layout.size.height };
    context.save();
    context.scale(scale.x, scale.y);
    if (now.words !== painted.words) {
      context.fillStyle = COLORS.paper;
      context.fillRect(0, 0, layout.size.width, layout.size.height);
      paintWords(context, layout, words);
    }
    // The stage is painted over itself, which only whole pixels bear.
    const [left, top] = [
      Math.round(layout.stage[0] * scale.x) / scale.x,
      Math.round(layout.stage[1] * scale.y) / scale.y,
    ];
    const [width, height] = [
      Math.round(widthOf(layout.stage) * scale.x) / scale.x,
      Math.round(heightOf(layout.stage) * scale.y) / scale.y,
    ];
    const bitmap = typeof shown.picture === 'string' ? undefined : shown.picture;
    const display = displayOf(bitmap?.size, this.demo.story.display);
    const screen = { picture: shown.picture, mark };
    paintStage(context, { ...layout, stage: [left, top, left + width, top + height] }, screen, display, zoom);
    context.restore();
    return true;
  }

  close(): void {
    this.pictures.close();
  }
}
