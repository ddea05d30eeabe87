import type { RunResult } from '../agent/run-state';
import { type Edits, voiceFilesOf } from '../demo/edits';
import { jsonOrNothing } from '../text/json';
import {
  describeAuthor,
  eventSchema,
  type Gap,
  LOG_FILE,
  type LogEvent,
  type Manifest,
  MOMENTS,
  type StepEntry,
  type VideoEntry,
  type VoiceEntry,
} from './format';

/** A recording's log, folded. It holds no file, and is plain data. */
export interface Recording {
  manifest: Manifest;
  steps: StepEntry[];
  video: VideoEntry[];
  voice: VoiceEntry[];
  /** Absent where there are none. */
  gaps?: Gap[];
  /** Absent for one that was cut short, or is still being made. */
  result?: RunResult;
  durationMs: number;
  /** Why it is shown only in part. */
  damage?: string;
  /** How it is shown as a demo. Absent where nobody has edited it. */
  edits?: Edits;
  /** Why its edits cannot be read. It opens all the same, and is not exported. */
  editsFailure?: string;
}

/** A line of the library. One that cannot be opened has only its `failure`, and can still be deleted. */
export interface Listed {
  dir: string;
  isExample: boolean;
  bytes: number;
  summary?: Pick<Recording, 'manifest' | 'result' | 'durationMs'> & {
    descriptions: string[];
    authors: string[];
    lastAuthor: Manifest['by'];
    /** The file of its last screenshot. */
    picture?: string;
  };
  failure?: string;
}

/** The events up to the first line that is not whole. A cut-off last line is what a kill leaves, and is no damage. */
export function parseLog(text: string): { events: LogEvent[]; damage?: string } {
  const events: LogEvent[] = [];
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const event = eventSchema.safeParse(jsonOrNothing(line)).data;
    if (event) events.push(event);
    else if (index + line.length < text.length) {
      const number =
        text
          .slice(0, index)
          .replace(/\r\n?/g, '\n')
          .replace(/[^\n]+/g, '').length + 1;
      return { events, damage: `Line ${number} of ${LOG_FILE} is damaged, so only what came before it is here.` };
    }
  }
  return { events };
}

export function formatLog(events: LogEvent[]): string {
  return events.map((event) => `${JSON.stringify(event)}\n`).join('');
}

export function foldLog(manifest: Manifest, events: LogEvent[]): Recording {
  const steps = new Map<number, StepEntry>();
  const pictures = new Map<number | undefined, string>();
  const gaps = new Map<string, LogEvent & { type: 'gap' }>();
  const recording: Recording = { manifest, steps: [], video: [], voice: [], durationMs: 0 };
  for (const event of events) {
    if (event.type === 'step') steps.set(event.number, event);
    if (event.type === 'picture') pictures.set(event.shot, event.file);
    if (event.type === 'video') recording.video.push(event);
    if (event.type === 'voice') recording.voice.push(event);
    if (event.type === 'end') recording.result = event.result;
    if (event.type === 'gap') gaps.set(`${event.why} ${event.startMs}`, event);
    else if (event.type !== 'picture')
      recording.durationMs = Math.max(recording.durationMs, event.type === 'end' ? event.atMs : event.endMs);
  }
  if (gaps.size > 0)
    recording.gaps = [...gaps.values()].map(({ startMs, endMs = recording.durationMs, why }) => ({
      startMs,
      endMs,
      why,
    }));
  recording.steps = [...steps.values()];
  for (const step of recording.steps) {
    for (const moment of MOMENTS) {
      const screen = step[moment];
      if (screen) step[moment] = { tree: screen.tree, picture: screen.picture ?? pictures.get(screen.shot) };
    }
  }
  return recording;
}

/** The shortest log that folds to this recording. */
export function eventsOf({ steps, video, voice, gaps = [], result, durationMs }: Recording): LogEvent[] {
  const end = result ? [{ type: 'end', atMs: durationMs, result } as const] : [];
  return [...steps, ...video, ...voice, ...gaps.map((gap) => ({ type: 'gap' as const, ...gap })), ...end];
}

export function gapAt({ gaps }: Recording, atMs: number): Gap | undefined {
  return gaps?.find(({ startMs, endMs }) => startMs <= atMs && atMs < endMs);
}

export function hasWithheld({ gaps = [] }: Recording): boolean {
  return gaps.some(({ why }) => why === 'secret');
}

/** The title that a recording begins with. */
export function firstTitle(goal: string, phone: string): string {
  return goal || `By hand on ${phone}`;
}

export function isNamed(manifest: Manifest): boolean {
  return manifest.isNamed ?? manifest.title !== firstTitle(manifest.goal, manifest.phone);
}

export function filesOfStep(step: StepEntry): string[] {
  const screens = MOMENTS.flatMap((moment) => [step[moment]?.tree, step[moment]?.picture]);
  return [step.turn, step.exchange, ...screens].filter((file) => file !== undefined);
}

export function filesOf({ steps, video, voice, edits }: Recording): string[] {
  const media = [...video, ...voice].map(({ file }) => file);
  return [...new Set([...steps.flatMap(filesOfStep), ...media, ...(edits ? voiceFilesOf(edits) : [])])];
}

/** Everyone who decided a step, in words. */
export function authorsOf({ manifest, steps }: Recording): string[] {
  return [...new Set([manifest, ...steps].map(({ by }) => describeAuthor(by)))];
}

export function firstFailure({ steps, result }: Recording): StepEntry | undefined {
  const failed = steps.find(({ state }) => state === 'failed' || state === 'invalid');
  return failed ?? (result?.outcome === 'blocked' ? steps.at(-1) : undefined);
}

/** The step that was under way at a time, or else the last one before it. */
export function stepAt({ steps }: Recording, atMs: number): StepEntry | undefined {
  return steps.findLast(({ startMs }) => startMs <= atMs) ?? steps[0];
}
