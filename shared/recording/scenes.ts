import type { MediaHost } from '../demo/host';
import type { Screen } from '../demo/paint-phone';
import { Pictures, type Shared, type Shown } from '../demo/pictures';
import { type Touch, touchOf } from '../demo/touch';
import type { MomentName, StepEntry } from './format';
import { gapAt, type Recording, stepAt } from './recording';
import { readCapture, readTurn, type Source } from './source';

/** `seen` is the screen that a step was decided on, which only a finding or a source leads to. */
export type View = MomentName | 'video';

/** What is to be drawn for one moment of a recording as it was made, uncut. It is valid until the next is asked for. */
export interface Scene extends Screen, Shown {
  step?: StepEntry;
}

/** A touch is marked for up to `beforeMs` until it lands, and for at least `leastMs`. */
const MARK = { beforeMs: 700, leastMs: 200 };
/** With no video, the screen that was touched stays this long. */
const BEFORE_STAYS_MS = 400;

/** Which of a step's screenshots stands for a time. */
export function momentAt({ sentMs, after }: StepEntry, atMs: number): 'before' | 'after' {
  return after && atMs > (sentMs ?? 0) + BEFORE_STAYS_MS ? 'after' : 'before';
}

/** The step whose touch is about to land on the screen that the video shows. What follows a touch is another screen. */
export function landingAt({ steps }: Recording, atMs: number): StepEntry | undefined {
  const sent = steps.filter(({ sentMs }) => sentMs !== undefined).sort((a, b) => a.sentMs! - b.sentMs!);
  const at = sent.findIndex(({ sentMs }) => sentMs! >= atMs);
  const [last, next] = [sent[at - 1], sent[at]];
  if (!next) return undefined;
  const leftMs = next.sentMs! - atMs;
  return leftMs <= (atMs >= (last?.endMs ?? 0) ? MARK.beforeMs : MARK.leastMs) ? next : undefined;
}

/** The source of a recording's pictures: its video if it has any, or else its screenshots. Calls must not overlap. */
export class Scenes {
  private readonly pictures: Pictures;
  private marked?: { step: StepEntry; touch?: Touch };

  constructor(
    private readonly source: Shared,
    host: MediaHost,
  ) {
    this.pictures = new Pictures(source, host);
  }

  async at(atMs: number): Promise<Scene> {
    const { recording } = this.source;
    const step = stepAt(recording, atMs);
    if (gapAt(recording, atMs)?.why === 'secret') return { step, ...(await this.card('withheld')) };
    // After a gap the video goes on only with its next key frame.
    const key = recording.video.findLast(({ isKey, startMs }) => isKey && startMs <= atMs);
    const isStale = recording.gaps?.some(({ startMs, endMs }) => key && key.startMs < startMs && endMs <= atMs);
    if (!key || isStale) return step ? this.of(step, momentAt(step, atMs)) : this.card('missing');
    const shown = await this.pictures.get({ kind: 'video' }, atMs);
    return { step, ...shown, mark: await this.markOf(landingAt(recording, atMs)) };
  }

  async of(step: StepEntry, moment: MomentName): Promise<Scene> {
    const file = (step[moment] ?? (step.sentMs === undefined ? step.before : undefined))?.picture;
    const isWithheld = this.source.recording.gaps?.some(
      ({ why, startMs, endMs }) => why === 'secret' && startMs <= step.endMs && step.startMs <= endMs,
    );
    const shown = file
      ? await this.pictures.get({ kind: 'still', file }, moment === 'after' ? step.endMs : step.startMs)
      : await this.card(isWithheld ? 'withheld' : 'missing');
    return { step, ...shown, mark: moment === 'before' ? await this.markOf(step) : undefined };
  }

  close(): void {
    this.pictures.close();
  }

  private card(why: 'withheld' | 'missing'): Promise<Shown> {
    return this.pictures.get({ kind: 'card', why }, 0);
  }

  private async markOf(step: StepEntry | undefined): Promise<Scene['mark']> {
    if (!step) return undefined;
    if (this.marked?.step !== step) this.marked = { step, touch: await readTouch(this.source, step) };
    return this.marked.touch && { touch: this.marked.touch };
  }
}

async function readTouch(source: Source, step: StepEntry): Promise<Touch | undefined> {
  const turn = await readTurn(source, step);
  const action = turn.proposal?.action ?? {};
  // A tree is slow to read, and only these depend on its density and keyboard.
  const needsTree = 'region' in action || 'slider' in action || 'area' in action;
  return touchOf({ turn, before: needsTree ? await readCapture(source, step.before) : undefined });
}
