import type { Turn } from '../agent/run-state';
import type { Verdict } from '../agent/verify/verdict';
import { EMPTY_FRAME_BYTES } from '../device/mirror';
import type { Size } from '../geometry';
import type { StepEntry } from '../recording/format';
import { decoderConfigOf } from '../recording/h264';
import { readFrames, readTakes } from '../recording/media';
import { isNamed } from '../recording/recording';
import { readStep, type Source } from '../recording/source';
import { cleanText, shorten } from '../semantic/words';
import { captionOf } from './captions';
import { findDetours, type Move, moveOf } from './detours';
import { isSameLook } from './looks';
import { joined, type Span, within } from './spans';
import { findSpeech } from './speech';
import { type Subjects, subjectsOf } from './title';
import { type Touch, touchOf } from './touch';

/** What can be said beside the phone of a step that an agent decided. */
export interface AgentNotes {
  reason?: string;
  approval?: string;
  verdict?: Pick<Verdict, 'kind' | 'why'>;
}

/** A step that was sent to the phone. */
export interface StoryStep {
  number: number;
  sentMs: number;
  endMs: number;
  caption: string;
  subjects: Subjects;
  isDetour: boolean;
  isTyping: boolean;
  touch?: Touch;
  notes: AgentNotes;
  /** The files of its screenshots. */
  before?: string;
  after?: string;
  /** The video shows what came of it. */
  isFilmed: boolean;
  /** The screen stayed as the step left it, up to the next one. */
  isSettled: boolean;
}

/** `takeMs` is when the take that holds it began. */
export type Speech = Span & { takeMs: number };

/** All that a demo is cut from, as plain data. It is read once, and no edit changes it. */
export interface Story {
  title: string;
  /** The title is neither a goal nor a person's, and may name steps that the demo does not show. */
  isTitleAutomatic: boolean;
  durationMs: number;
  /** The phone's display as the recording begins. */
  display?: Size;
  steps: StoryStep[];
  /** An agent's last word, on a goal that it reached. */
  ending?: Pick<StoryStep, 'number' | 'caption' | 'notes'>;
  /** When the video begins, if there is one. */
  videoFromMs?: number;
  /** Where the video may be shown, while something is hidden. */
  safeVideo?: Span[];
  motion: Span[];
  speech: Speech[];
  withheld: Span[];
  paused: Span[];
}

/** What stands for the phone's screen at some time. */
export type Picture =
  { kind: 'video' } | { kind: 'still'; file: string } | { kind: 'card'; why: 'withheld' | 'missing' | 'hidden' };

export type DecodeVoice = (webm: Uint8Array<ArrayBuffer>) => AsyncIterable<Float32Array>;

/** A changed picture is shown this long before a cut, and a stillness shorter than `gapMs` is part of the movement. */
const MOTION = { tailMs: 120, gapMs: 150 };
const LONGEST_NOTE = 200;

/** Without `decodeVoice` the story is silent. */
export async function readStory(
  source: Source & Pick<Story, 'safeVideo'>,
  decodeVoice?: DecodeVoice,
  signal?: AbortSignal,
): Promise<Story> {
  const { manifest, durationMs, video, gaps = [] } = source.recording;
  const { motion, size } = await readMotion(source, signal);
  const { steps, ending, display } = await readSteps(source, motion, signal);
  const speech: Speech[] = [];
  for (const { startMs, webm } of decodeVoice ? await readTakes(source) : []) {
    for (const { fromMs, toMs } of await findSpeech(decodeVoice!(webm)))
      speech.push({ fromMs: startMs + fromMs, toMs: startMs + toMs, takeMs: startMs });
  }
  const gapsFor = (why: string): Span[] =>
    gaps.filter((gap) => gap.why === why).map(({ startMs, endMs }) => ({ fromMs: startMs, toMs: endMs }));
  return {
    title: manifest.title,
    isTitleAutomatic: !manifest.goal && !isNamed(manifest),
    durationMs,
    display: display ?? size,
    steps,
    ending,
    videoFromMs: video.find(({ isKey }) => isKey)?.startMs,
    safeVideo: source.safeVideo,
    motion,
    speech,
    withheld: gapsFor('secret'),
    paused: gapsFor('paused'),
  };
}

/** A phone sends next to nothing for a picture that has not changed, so the sizes of the frames tell with no decoding. */
async function readMotion(source: Source, signal?: AbortSignal): Promise<{ motion: Span[]; size?: Size }> {
  const changes: Span[] = [];
  let size: Size | undefined;
  for (const piece of source.recording.video) {
    signal?.throwIfAborted();
    for (const { atMs, data, config } of await readFrames(source, piece)) {
      if (config && !size) {
        const { codedWidth: width, codedHeight: height } = decoderConfigOf(config);
        size = { width, height };
      }
      if (data.length > EMPTY_FRAME_BYTES) changes.push({ fromMs: atMs, toMs: atMs + MOTION.tailMs });
    }
  }
  return { motion: joined(changes, MOTION.gapMs), size };
}

async function readSteps(
  source: Source,
  motion: Span[],
  signal?: AbortSignal,
): Promise<Pick<Story, 'steps' | 'ending' | 'display'>> {
  const { recording } = source;
  const when = ({ sentMs, endMs }: StepEntry): number => sentMs ?? endMs;
  const [steps, moves] = [[] as StoryStep[], [] as Move[]];
  let [ending, display] = [undefined as Story['ending'], undefined as Size | undefined];
  for (const entry of recording.steps.toSorted((a, b) => when(a) - when(b))) {
    signal?.throwIfAborted();
    const whole = await readStep(source, entry);
    const { turn } = whole;
    const { number, sentMs, endMs } = entry;
    const [last, lastMove] = [steps.at(-1), moves.at(-1)];
    const notes = entry.by.kind === 'person' ? {} : notesOf(turn, entry);
    display ??= whole.before?.size;
    if (lastMove && turn.findings?.length) lastMove.isFruitful = true;
    if (turn.step?.type === 'done' && recording.result?.outcome === 'completed') {
      const caption = shorten(cleanText(turn.step.answer ?? turn.step.summary ?? '') || 'Done', 100);
      ending = { number, caption, notes: { verdict: notes.verdict } };
    }
    if (sentMs === undefined || turn.status !== 'taken') continue;

    const move = moveOf(whole);
    if (last) last.isSettled = isSameLook(lastMove?.after, move.before);
    const hasMoved = within(motion, { fromMs: sentMs + MOTION.tailMs, toMs: endMs + MOTION.tailMs }).length > 0;
    moves.push(move);
    steps.push({
      number,
      sentMs,
      endMs,
      caption: captionOf(whole),
      subjects: subjectsOf(whole),
      isDetour: false,
      isTyping: turn.proposal?.action.type === 'type',
      touch: touchOf(whole),
      notes,
      before: entry.before?.picture ?? (last?.isSettled ? last.after : undefined),
      after: entry.after?.picture,
      isFilmed: hasMoved || (isSameLook(move.before, move.after) && (last?.isFilmed ?? true)),
      isSettled: false,
    });
  }
  const detours = findDetours(moves);
  return { steps: steps.map((step) => ({ ...step, isDetour: detours.has(step.number) })), ending, display };
}

function notesOf({ reason, approved, verdict }: Turn, { by }: StepEntry): AgentNotes {
  const brief = (text: string): string => shorten(cleanText(text), LONGEST_NOTE);
  return {
    // A replay's reason only says that it is one.
    reason: reason && by.kind !== 'replay' ? brief(reason) : undefined,
    approval: approved ? 'Held until the user said yes.' : undefined,
    verdict: verdict && { kind: verdict.kind, why: brief(verdict.why) },
  };
}

/** The video where it is up to date, and otherwise the nearest screenshot. */
export function pictureAt({ steps, withheld, safeVideo, videoFromMs = Infinity }: Story, atMs: number): Picture {
  const last = steps.findLast(({ sentMs }) => sentMs < atMs);
  const next = steps.find(({ sentMs }) => sentMs >= atMs);
  const isWithheld = withheld.some(({ fromMs, toMs }) => fromMs <= atMs && atMs < toMs);
  const isSafe = safeVideo?.some(({ fromMs, toMs }) => fromMs < atMs && atMs <= toMs) ?? true;
  if (!isWithheld && isSafe && atMs >= videoFromMs && (last?.isFilmed ?? true)) return { kind: 'video' };
  const file = last && (!next || atMs < last.endMs) ? last.after : next?.before;
  // Pictures stop just before a secret is typed, and the screenshot from before that is safe.
  if (file && (!isWithheld || atMs === next?.sentMs)) return { kind: 'still', file };
  return { kind: 'card', why: isWithheld ? 'withheld' : isSafe ? 'missing' : 'hidden' };
}
