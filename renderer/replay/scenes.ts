import type { Proposal } from '../../shared/agent/steps/proposal';
import { fingerPathOf, surfaceOf } from '../../shared/device/finger';
import type { Point, Size } from '../../shared/geometry';
import type { MomentName, StepEntry } from '../../shared/recording/format';
import { stepAt } from '../../shared/recording/recording';
import { readCapture, readTurn, type Source } from '../../shared/recording/source';
import { Reel } from './reel';

/** `seen` is the screen that a step was decided on, which only a finding or a source leads to. */
export type View = MomentName | 'video';

export interface Mark extends Proposal {
  /** Where the finger came down, and where it went. */
  path: Point[];
}

/** What is to be drawn for one moment of a recording. It is valid until the next is asked for. */
export interface Scene {
  step?: StepEntry;
  picture?: { image: VideoFrame | ImageBitmap; size: Size };
  /** The step to mark, while it is about to land or has just landed. */
  mark?: Mark;
}

const MARK = { beforeMs: 700, afterMs: 400 };

/** Which of a step's screenshots stands for a time. */
export function momentAt({ sentMs, after }: StepEntry, atMs: number): 'before' | 'after' {
  return after && atMs > (sentMs ?? 0) + MARK.afterMs ? 'after' : 'before';
}

export async function bitmapOf(source: Source, file: string, options?: ImageBitmapOptions): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([(await source.read(file)) as BlobPart]), options);
}

/** The source of a recording's pictures: its video if it has any, or else its screenshots. Calls must not overlap. */
export class Scenes {
  private readonly reel: Reel;
  private still?: { file: string; image: ImageBitmap };
  private marked?: { step: StepEntry; mark?: Mark };

  constructor(private readonly source: Source) {
    this.reel = new Reel(source);
  }

  async at(atMs: number): Promise<Scene> {
    const { recording } = this.source;
    const step = stepAt(recording, atMs);
    const image = await this.reel.frameAt(atMs);
    if (!image) return step ? this.of(step, momentAt(step, atMs)) : {};
    const landing = recording.steps.findLast(
      ({ sentMs }) => sentMs !== undefined && atMs >= sentMs - MARK.beforeMs && atMs <= sentMs + MARK.afterMs,
    );
    const size = { width: image.displayWidth, height: image.displayHeight };
    return { step, picture: { image, size }, mark: landing && (await this.markOf(landing)) };
  }

  async of(step: StepEntry, moment: MomentName): Promise<Scene> {
    const file = (step[moment] ?? (step.sentMs === undefined ? step.before : undefined))?.picture;
    if (file && file !== this.still?.file) {
      const image = await bitmapOf(this.source, file);
      this.still?.image.close();
      this.still = { file, image };
    }
    const image = file && this.still?.image;
    return {
      step,
      picture: image ? { image, size: { width: image.width, height: image.height } } : undefined,
      mark: moment === 'before' ? await this.markOf(step) : undefined,
    };
  }

  close(): void {
    this.reel.close();
    this.still?.image.close();
    this.still = undefined;
  }

  private async markOf(step: StepEntry): Promise<Mark | undefined> {
    if (this.marked?.step !== step) this.marked = { step, mark: await readMark(this.source, step) };
    return this.marked.mark;
  }
}

async function readMark(source: Source, step: StepEntry): Promise<Mark | undefined> {
  const { proposal } = await readTurn(source, step);
  if (!proposal) return undefined;
  const { action, display } = proposal;
  // A tree is slow to read, and only these two depend on its density and keyboard.
  const before = 'region' in action || 'slider' in action ? await readCapture(source, step.before) : undefined;
  return { ...proposal, path: fingerPathOf(action, surfaceOf(display, before?.facts)) };
}
