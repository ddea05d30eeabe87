// For "Shoot it again": gives the replay of a recording the edits of the original.
import { alignSteps, type RecordedStep } from '../diff/align-steps';
import { scriptOf } from '../recording/replay/script';
import { readTurn, type Source } from '../recording/source';
import { type Edits, NO_EDITS, type StepEdit, type Voice, withStepEdit } from './edits';
import { voicesOf } from './soundtrack';
import { type DecodeVoice, readStory, type Story, type StoryStep } from './story';
import { isShown, type Sound, type Timeline, timelineOf } from './timeline';

export interface CarryPorts {
  /** Without it, a narration cannot be cut up by step, and is left behind. */
  decodeVoice?: DecodeVoice;
  /** Stores a WebM file with the new recording, and gives its name there. */
  storeVoice: (webm: Uint8Array<ArrayBuffer>) => Promise<string> | string;
}

interface Shot {
  source: Source;
  story: Story;
}

/** `notes` say which edits could not be carried over. */
export async function carryEdits(
  original: Source,
  replay: Source,
  { decodeVoice, storeVoice }: CarryPorts,
): Promise<{ edits: Edits; notes: string[] }> {
  const old = original.recording.edits ?? NO_EDITS;
  const was = { source: original, story: await readStory(original, old.isSilent ? undefined : decodeVoice) };
  const now = { source: replay, story: await readStory(replay) };
  const twins = await twinsOf(was, now);
  const timeline = timelineOf(was.story, old);
  const notes: string[] = [];
  if (!decodeVoice && !old.isSilent && original.recording.voice.length > 0)
    notes.push('The narration is left behind. With ffmpeg on the PATH, or from the window, it is carried over.');

  const timeOf = (oldMs: number | undefined): number | undefined =>
    was.story.steps.flatMap(({ number, sentMs }) => (sentMs >= (oldMs ?? Infinity) && twins.get(number)) || []).at(0)
      ?.sentMs;
  // A replay has verdicts and approvals, which a recording by hand did not show.
  const shows = (name: keyof Edits['show']): boolean =>
    old.show[name] && was.story.steps.some((step) => step.notes[name]);
  const [inMs, outMs] = [timeOf(old.inMs), timeOf(old.outMs)];
  let edits: Edits = {
    ...old,
    title: timeline.title,
    inMs: inMs === outMs ? undefined : inMs,
    outMs,
    show: { reason: shows('reason'), approval: shows('approval'), verdict: shows('verdict') },
    steps: {},
  };

  const files = new Map<Sound['voice'], string>();
  for (const [voice, webm] of await voicesOf({ source: original, timeline })) files.set(voice, await storeVoice(webm));
  const spoken = { ...timeline, cues: timeline.cues.filter(({ step }) => twins.has(step.number)) };
  const voices = voicesByStep(spoken, files);
  for (const step of was.story.steps) {
    const { number } = step;
    const [twin, voice, edit] = [twins.get(number), voices.get(number), old.steps[number]];
    // A tap on an icon is replayed as a launch, which knows the app only by its package.
    const caption = edit?.caption ?? (step.subjects.app && twin?.caption !== step.caption ? step.caption : undefined);
    const isDropped = edit?.isDropped ?? (step.isDetour || (twin?.isDetour ? false : undefined));
    if (twin && (caption ?? isDropped ?? voice) !== undefined)
      edits = withStepEdit(edits, twin.number, { caption, isDropped, voice });
    if (!twin && isShown(step, old) && edit?.caption)
      notes.push(`The replay has no step like "${step.caption}", so its caption is left behind.`);
  }
  const [oldEnding, newEnding] = [was.story.ending, now.story.ending];
  if (newEnding) {
    const edit: StepEdit = oldEnding
      ? { caption: oldEnding.caption, ...old.steps[oldEnding.number] }
      : { isDropped: true };
    edits = withStepEdit(edits, newEnding.number, { caption: edit.caption, isDropped: edit.isDropped });
  }
  return { edits, notes };
}

/** The replay's step for each of the original's, by that one's number. */
async function twinsOf(was: Shot, now: Shot): Promise<Map<number, StoryStep>> {
  const read = ({ source, story }: Shot): Promise<RecordedStep[]> =>
    Promise.all(
      story.steps
        .map(({ number }) => source.recording.steps.find((entry) => entry.number === number)!)
        .map(async (entry) => ({ entry, turn: await readTurn(source, entry) })),
    );
  const replayed = new Set((await scriptOf(was.source)).cues.map(({ origin }) => origin.entry.number));
  const isScroll = ({ turn }: RecordedStep): boolean => /^scroll/.test(turn.step?.type ?? '');
  const pairs = alignSteps(
    // A replay scrolls to its targets by itself.
    (await read(was)).filter((step) => replayed.has(step.entry.number) || isScroll(step)),
    (await read(now)).filter(({ turn }) => !turn.isDetour),
  );
  const twins = new Map<number, StoryStep>();
  const pair = (old: RecordedStep, twin: RecordedStep): void =>
    void twins.set(
      old.entry.number,
      now.story.steps.find(({ number }) => number === twin.entry.number)!,
    );
  let [olds, news] = [[] as RecordedStep[], [] as RecordedStep[]];
  for (const { was: old, now: twin } of [...pairs, { was: undefined, now: undefined }]) {
    if (old && !twin) olds.push(old);
    else if (twin && !old) news.push(twin);
    else {
      // A step may be replayed as another kind.
      [olds, news] = [olds.filter((step) => !isScroll(step)), news.filter((step) => !isScroll(step))];
      if (olds.length === news.length) olds.forEach((step, at) => pair(step, news[at]!));
      [olds, news] = [[], []];
      if (old && twin) pair(old, twin);
    }
  }
  return twins;
}

/** All that is said in a demo, as its steps' own voices. A sentence goes whole to the first touch after it began. */
function voicesByStep({ sounds, cues }: Timeline, files: Map<Sound['voice'], string>): Map<number, Voice[]> {
  const voices = new Map<number, Voice[]>();
  let last: Voice | undefined;
  for (const { startMs, durationMs, voice, offsetMs } of sounds) {
    const file = files.get(voice)!;
    if (last?.file === file && Math.abs(last.offsetMs + last.durationMs - offsetMs) < 1) {
      last.durationMs += durationMs;
      continue;
    }
    const coming = cues.find(({ touchMs }) => touchMs > startMs);
    const number = (coming ?? cues.at(-1))?.step.number;
    last = { file, offsetMs, durationMs, ...(!coming && { isAfter: true }) };
    if (number !== undefined) voices.set(number, [...(voices.get(number) ?? []), last]);
  }
  return voices;
}
