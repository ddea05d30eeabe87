import type { FullJob } from '../../recording/export/job';
import type { Timeline } from '../timeline';

const clock = (ms: number): string => new Date(Math.round(ms)).toISOString().slice(11, 23);
const escaped = (text: string): string =>
  text.replace(/\s+/g, ' ').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** The captions as WebVTT. */
export function subtitlesOf({ cues, ending, durationMs }: Timeline): string {
  const lines = [
    ...cues.map((cue) => ({ ...cue, caption: `${cue.position}. ${cue.caption}` })),
    ...(ending ? [{ ...ending, endMs: durationMs }] : []),
  ];
  const blocks = lines.map(
    ({ startMs, endMs, caption }) => `${clock(startMs)} --> ${clock(endMs)}\n${escaped(caption)}`,
  );
  return `${['WEBVTT', ...blocks].join('\n\n')}\n`;
}

export async function writeSubtitles(timeline: Timeline, job: FullJob): Promise<void> {
  await job.writeBeside('.vtt', new TextEncoder().encode(subtitlesOf(timeline)));
}
