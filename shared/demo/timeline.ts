import type { Edits, Voice } from './edits';
import { firstOf, joined, lengthOf, type Span, within, without } from './spans';
import type { AgentNotes, Speech, Story, StoryStep } from './story';
import { titleOf } from './title';

// `fromMs` and `toMs` are always the recording's time. Every other time here is the demo's own.

/** Plays a stretch of the recording, or holds its picture where the two ends are one. */
export interface Clip extends Span {
  startMs: number;
  durationMs: number;
}

/** One step of the demo. */
export interface Cue {
  step: StoryStep;
  /** From 1, with no gaps. */
  position: number;
  caption: string;
  notes: AgentNotes;
  /** The caption comes, and the view begins to ease in. */
  startMs: number;
  /** The touch lands. Up to here the picture is the screen that was touched. */
  touchMs: number;
  /** The screen has come to rest again. */
  doneMs: number;
  endMs: number;
}

export interface Sound {
  startMs: number;
  durationMs: number;
  /** A take by when it began, or the file of a step's own voice. */
  voice: number | string;
  /** How far into that it begins. */
  offsetMs: number;
}

export interface Timeline {
  title: string;
  durationMs: number;
  clips: Clip[];
  cues: Cue[];
  ending?: { caption: string; notes: AgentNotes; startMs: number };
  sounds: Sound[];
}

const PACE = {
  openingMs: 700,
  /** From a caption's coming to its touch. */
  leadMs: 1200,
  /** The lead of a step that touches nothing, and the least that any gets. */
  shortLeadMs: 500,
  restMs: 750,
  closingMs: 1600,
  /** A step that moves for longer, such as slow typing, is sped up to this. */
  longestActionMs: 2200,
  cardMs: 1000,
  /** The time that an agent's reason adds to a lead, for each character and at most. */
  readingMs: 20,
  longestReadingMs: 1600,
};

type Played = Span & { rate: number };

export function isInRange({ sentMs }: StoryStep, { inMs = 0, outMs = Infinity }: Edits): boolean {
  return inMs <= sentMs && sentMs < outMs;
}

export function isShown(step: StoryStep, edits: Edits): boolean {
  return isInRange(step, edits) && !(edits.steps[step.number]?.isDropped ?? step.isDetour);
}

/**
 * Cuts a story into a demo. Only movement and speech are played. Between them the picture is held, so that there is
 * time to read, and speech is never cut, held or sped up.
 */
export function timelineOf(story: Story, edits: Edits): Timeline {
  const toMs = Math.min(edits.outMs ?? Infinity, Math.max(story.durationMs, story.speech.at(-1)?.toMs ?? 0));
  const range = { fromMs: Math.min(edits.inMs ?? 0, toMs), toMs };
  const shown = story.steps.filter((step) => isShown(step, edits));
  const cuts = cutsOf(story, shown, range);
  const speech = edits.isSilent ? [] : speechKept(story, edits, cuts, range);
  const track = new Track(cuts);
  const [cues, sounds] = [[] as Cue[], [] as Sound[]];

  /** Lays a step's own voices from a time on, and gives the time at which they end. */
  const speak = (step: StoryStep | undefined, isAfter: boolean, fromMs: number): number => {
    const voices: Voice[] = (!edits.isSilent && step && edits.steps[step.number]?.voice) || [];
    return voices
      .filter((voice) => (voice.isAfter ?? false) === isAfter)
      .reduce((startMs, { file, offsetMs, durationMs }) => {
        sounds.push({ startMs, durationMs, voice: file, offsetMs });
        return startMs + durationMs;
      }, fromMs);
  };

  // Each round runs from one touch to the next.
  for (const step of [...shown, undefined]) {
    const last = cues.at(-1);
    const round = { fromMs: last?.step.sentMs ?? range.fromMs, toMs: step?.sentMs ?? range.toMs };
    const seenToMs = Math.min(round.toMs, cuts.find(({ fromMs }) => fromMs >= round.fromMs)?.fromMs ?? Infinity);
    const action = actionOf(story, last?.step, { ...round, toMs: seenToMs }, shown.length === 0);
    const actionEndMs = action.at(-1)?.toMs ?? round.fromMs;
    const spoken = within(speech, round);
    let doneMs = track.nowMs;
    const parts: (Played | Speech)[] = [...without(action, spoken), ...spoken];
    for (const part of parts.sort((a, b) => a.fromMs - b.fromMs)) {
      const startMs = track.nowMs;
      track.play(part, 'rate' in part ? part.rate * edits.speed : 1);
      if (part.fromMs < actionEndMs) doneMs = Math.min(track.nowMs, startMs + actionEndMs - part.fromMs);
      if ('takeMs' in part)
        sounds.push({ startMs, durationMs: lengthOf(part), voice: part.takeMs, offsetMs: part.fromMs - part.takeMs });
    }
    if (last) last.doneMs = doneMs;

    const isSpeaking = speech.some(({ fromMs, toMs }) => fromMs < round.toMs && round.toMs < toMs);
    const restMs = !last ? PACE.openingMs : action.length > 0 ? PACE.restMs : PACE.restMs + PACE.shortLeadMs;
    if (!isSpeaking) {
      const restedMs = Math.max(doneMs + restMs / edits.speed, speak(last?.step, true, track.nowMs));
      // A demo opens on the screen of its first step, whatever was cut before that.
      track.holdUntil(!last && step ? step.sentMs : Math.max(seenToMs, parts.at(-1)?.toMs ?? 0), restedMs);
    }
    if (!step) break;

    const caption = edits.steps[step.number]?.caption?.trim();
    const notes = notesShown(step.notes, edits);
    const leadMs = leadOf(step, notes, edits.speed);
    // Under speech nothing is held, so the lead lies over what is being played.
    const startMs = isSpeaking
      ? Math.max(last?.touchMs ?? 0, track.nowMs - leadMs, Math.min(doneMs, track.nowMs - PACE.shortLeadMs))
      : track.nowMs;
    if (!isSpeaking) track.holdUntil(step.sentMs, Math.max(startMs + leadMs, speak(step, false, startMs)));
    if (last) Object.assign(last, { endMs: startMs, doneMs: Math.min(doneMs, startMs) });
    const times = { startMs, touchMs: track.nowMs, doneMs: track.nowMs, endMs: track.nowMs };
    cues.push({ step, position: cues.length + 1, caption: caption || step.caption, notes, ...times });
  }

  const ending = shown.at(-1) === story.steps.at(-1) ? endingOf(story, edits, track.nowMs) : undefined;
  track.holdUntil(range.toMs, track.nowMs + ((ending ? 1.5 : 1) * PACE.closingMs) / edits.speed);
  const last = cues.at(-1);
  if (last) last.endMs = ending?.startMs ?? track.nowMs;
  const title = edits.title ?? (story.isTitleAutomatic ? titleOf(shown.map(({ subjects }) => subjects)) : story.title);
  return { title, durationMs: track.nowMs, clips: track.clips, cues, ending, sounds };
}

/** The recording's time that a demo shows at a time of its own. */
export function recordingMsAt({ clips }: Timeline, demoMs: number): number {
  const clip = clips.findLast(({ startMs }) => startMs <= demoMs) ?? clips[0];
  if (!clip) return 0;
  return clip.fromMs + lengthOf(clip) * Math.min(1, Math.max(0, (demoMs - clip.startMs) / clip.durationMs));
}

export function cueAt({ cues }: Timeline, demoMs: number): Cue | undefined {
  return cues.find(({ startMs, endMs }) => startMs <= demoMs && demoMs < endMs);
}

/** The clips of a demo, as they are laid end to end. Through a cut, the picture stays as it was before the cut. */
class Track {
  readonly clips: Clip[] = [];
  nowMs = 0;

  constructor(private readonly cuts: Span[]) {}

  play({ fromMs, toMs }: Span, rate: number): void {
    const span = { fromMs, toMs };
    const [seen, unseen] = [without([span], this.cuts), within(this.cuts, span)];
    for (const part of [...seen, ...unseen].sort((a, b) => a.fromMs - b.fromMs)) {
      if (seen.includes(part)) this.add(part, lengthOf(part) / rate);
      else this.holdUntil(part.toMs, this.nowMs + lengthOf(part) / rate);
    }
  }

  holdUntil(pictureMs: number, untilMs: number): void {
    const atMs = this.cuts.find(({ fromMs, toMs }) => fromMs < pictureMs && pictureMs <= toMs)?.fromMs ?? pictureMs;
    this.add({ fromMs: atMs, toMs: atMs }, untilMs - this.nowMs);
  }

  private add(span: Span, durationMs: number): void {
    if (durationMs <= 0) return;
    this.clips.push({ ...span, startMs: this.nowMs, durationMs });
    this.nowMs += durationMs;
  }
}

/** The time of the steps that are not shown. Those in a row are one cut, and the last runs to the end. */
function cutsOf({ steps }: Story, shown: StoryStep[], range: Span): Span[] {
  const cuts = steps.flatMap((step, at) => {
    if (shown.includes(step) || step.sentMs < range.fromMs) return [];
    const next = steps[at + 1];
    const toMs = !next ? range.toMs : shown.includes(next) ? Math.min(step.endMs, next.sentMs - 1) : next.sentMs;
    return { fromMs: step.sentMs, toMs };
  });
  return within(joined(cuts), range);
}

/** What is said wholly within a cut goes with it. So does what is said during a step that has a voice of its own. */
function speechKept({ speech, steps, paused }: Story, edits: Edits, cuts: Span[], range: Span): Speech[] {
  const revoiced = steps.flatMap((step, at) =>
    edits.steps[step.number]?.voice && isShown(step, edits)
      ? { fromMs: Math.min(step.sentMs, steps[at - 1]?.endMs ?? 0), toMs: step.endMs }
      : [],
  );
  const kept = speech.filter(
    (span) =>
      !cuts.some((cut) => cut.fromMs <= span.fromMs && span.toMs <= cut.toMs) &&
      lengthOf(...within(revoiced, span)) <= lengthOf(span) / 2,
  );
  return within(without(kept, [...revoiced, ...paused]), range);
}

/** The movement that follows a step. While the next is awaited, only a screen that is still on its way is played. */
function actionOf(story: Story, step: StoryStep | undefined, round: Span, isAll: boolean): Played[] {
  const cards = within(story.withheld, round).flatMap((span) => firstOf([span], PACE.cardMs));
  const moving = without(joined([...within(story.motion, round), ...cards]), story.paused);
  const at = (rate: number, spans: Span[]): Played[] => spans.map((span) => ({ ...span, rate }));
  if (!step) return isAll ? at(1, moving) : [];
  const own = within(moving, { fromMs: step.sentMs, toMs: step.endMs });
  const late = step.isSettled ? [] : within(moving, { fromMs: step.endMs, toMs: Infinity });
  const rate = Math.max(1, lengthOf(...own) / PACE.longestActionMs);
  return [...at(rate, own), ...at(1, firstOf(late, PACE.longestActionMs))];
}

function leadOf({ touch }: StoryStep, { reason = '' }: AgentNotes, speed: number): number {
  const readingMs = Math.min(PACE.longestReadingMs, reason.length * PACE.readingMs);
  return ((touch ? PACE.leadMs : PACE.shortLeadMs) + readingMs) / speed;
}

function notesShown({ reason, approval, verdict }: AgentNotes, { show }: Edits): AgentNotes {
  return {
    reason: show.reason ? reason : undefined,
    approval: show.approval ? approval : undefined,
    verdict: show.verdict ? verdict : undefined,
  };
}

function endingOf({ ending }: Story, edits: Edits, startMs: number): Timeline['ending'] {
  const { caption, isDropped } = (ending && edits.steps[ending.number]) ?? {};
  if (!ending || isDropped) return undefined;
  return { caption: caption?.trim() || ending.caption, notes: notesShown(ending.notes, edits), startMs };
}
