import { TapscopeError } from '../../errors';
import type { Size } from '../../geometry';
import { type Job, paced } from '../../recording/export/job';
import { type Demo, displayOf } from '../composer';
import type { Screen } from '../paint-phone';
import { Pictures } from '../pictures';
import { type AgentNotes, pictureAt } from '../story';
import { recordingMsAt } from '../timeline';
import type { Touch } from '../touch';

/** One step as a still picture: the screen that was touched. The last slide is the result, and has no position. */
export interface Slide {
  position?: number;
  caption: string;
  notes: AgentNotes;
  picture: Screen['picture'];
  touch?: Touch;
  display: Size;
}

/** A screenshot is sharper than the video, and is preferred. Each slide's picture is valid until the next. */
export async function* slidesOf({ source, host, story, timeline }: Demo, job: Job): AsyncGenerator<Slide> {
  const { cues, ending, durationMs } = timeline;
  const last = cues.at(-1)?.step;
  if (!last) throw new TapscopeError('no-steps', 'There is no step to show. Share it as a video or a GIF.');
  const endMs = recordingMsAt(timeline, durationMs);
  const isEndFilmed = !last.isSettled && pictureAt(story, endMs).kind === 'video';
  const moments = [
    ...cues.map(({ step, ...cue }) => ({ ...cue, touch: step.touch, atMs: step.sentMs, file: step.before })),
    {
      caption: ending?.caption ?? last.subjects.result ?? 'Done',
      notes: ending?.notes ?? {},
      atMs: endMs,
      file: isEndFilmed ? undefined : last.after,
    },
  ];
  const pictures = new Pictures(source, host);
  try {
    for (const { atMs, file, ...slide } of paced(moments, job)) {
      const { picture } = await pictures.get(file ? { kind: 'still', file } : pictureAt(story, atMs), atMs);
      yield {
        ...slide,
        picture,
        display: displayOf(typeof picture === 'string' ? undefined : picture.size, story.display),
      };
    }
  } finally {
    pictures.close();
  }
}

/** An agent's notes on a slide, each with its heading. */
export function notesOf({ notes: { reason, approval, verdict } }: Slide): [heading: string, text: string][] {
  const heading = { verified: 'Verified', failed: 'Failed', uncertain: 'Uncertain' }[verdict?.kind ?? 'uncertain'];
  const all = [
    ['Why', reason],
    ['Approved', approval],
    [heading, verdict?.why],
  ];
  return all.filter((note): note is [string, string] => note[1] !== undefined);
}
