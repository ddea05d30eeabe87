import { type AlignedRuns, type Moment, type RunPair, screenAt } from '../../shared/diff/align-runs';
import { readCapture } from '../../shared/recording/source';
import type { Pinned } from '../inspector/screen-store';
import { stillPictureOf } from '../inspector/still-picture';

/** A place in the aligned steps of two recordings. */
export interface Line {
  aligned: AlignedRuns;
  at: number;
  moment: Moment;
}

/** A screen is absent where the recording left it out. */
export async function readScreens(line: Line): Promise<{ line: Line; before?: Pinned; after?: Pinned }> {
  const { aligned, at, moment } = line;
  const read = async (side: keyof RunPair): Promise<Pinned | undefined> => {
    const source = aligned.runs[side];
    const screen = screenAt(aligned.pairs, at, side, moment);
    const capture = await readCapture(source, screen);
    const picture = screen?.picture ? await stillPictureOf(await source.read(screen.picture)) : undefined;
    return capture && { kind: 'file', title: source.recording.manifest.title, capture, picture, display: capture.size };
  };
  const [before, after] = await Promise.all([read('was'), read('now')]);
  return { line, before, after };
}
