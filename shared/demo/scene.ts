import type { Zoom } from './layout';
import type { Screen } from './paint-phone';
import type { Words } from './paint-words';
import { type Picture, pictureAt, type Story } from './story';
import { clamp, ease } from './style';
import { type Cue, cueAt, recordingMsAt, type Timeline } from './timeline';

/** One moment of a demo, as plain data. */
export interface Scene {
  recordingMs: number;
  picture: Picture;
  mark?: Screen['mark'];
  zoom?: Zoom;
  words: Words;
}

/** The view eases in over the first part of a step's lead, and the mark comes over the last. */
const LEAD = { zoom: 0.45, mark: 0.55, longestMs: 1400 };
/** After the touch the view stays close for a moment, to show what it did there. */
const ZOOM_OUT = { afterMs: 150, ms: 500 };

export function sceneAt(story: Story, timeline: Timeline, demoMs: number): Scene {
  const { title, cues, ending } = timeline;
  const recordingMs = recordingMsAt(timeline, demoMs);
  const cue = cueAt(timeline, demoMs);
  const isEnding = ending !== undefined && demoMs >= ending.startMs;
  const notes = isEnding ? ending.notes : cue && { ...cue.notes };
  if (cue && notes && demoMs < cue.touchMs - leadOf(cue) * LEAD.mark) notes.approval = undefined;
  if (cue && notes && demoMs <= cue.doneMs) notes.verdict = undefined;
  return {
    recordingMs,
    picture: pictureAt(story, recordingMs),
    mark: cue && markAt(cue, demoMs),
    zoom: cue && zoomAt(cue, demoMs),
    words: {
      title,
      captions: cues.map(({ caption }) => caption),
      ending: isEnding ? ending.caption : undefined,
      current: isEnding ? cues.length : (cue?.position ?? 0) - 1,
      notes: notes ?? {},
    },
  };
}

const leadOf = ({ startMs, touchMs }: Cue): number => Math.min(LEAD.longestMs, touchMs - startMs);

function markAt(cue: Cue, demoMs: number): Scene['mark'] {
  const { touch } = cue.step;
  const share = 1 - (cue.touchMs - demoMs) / (leadOf(cue) * LEAD.mark);
  return touch && share > 0 && demoMs < cue.touchMs ? { touch, share } : undefined;
}

function zoomAt(cue: Cue, demoMs: number): Zoom | undefined {
  const { step, touchMs, doneMs, endMs } = cue;
  const [from, to] = step.touch?.paths[0] ?? [];
  // A swipe is about the whole screen.
  if (!from || to) return undefined;
  const lead = leadOf(cue);
  const outMs = clamp(endMs - touchMs, 1, ZOOM_OUT.ms);
  const leavesMs = Math.min(endMs - outMs, (step.isTyping ? doneMs : touchMs) + ZOOM_OUT.afterMs);
  const share = Math.min(
    ease((demoMs - touchMs + lead) / (lead * LEAD.zoom || 1)),
    1 - ease((demoMs - leavesMs) / outMs),
  );
  return share > 0 ? { target: from, share } : undefined;
}
