import { create } from 'zustand';
import type { Source as Cited } from '../../shared/agent/proof';
import type { StepEntry } from '../../shared/recording/format';
import { gapAt, type Recording, stepAt } from '../../shared/recording/recording';
import { momentAt, type View } from '../../shared/recording/scenes';

interface Playback {
  step?: StepEntry;
  view: View;
  atMs: number;
  isPlaying: boolean;
  speed: number;
  isMuted: boolean;
  hasBoxes: boolean;
  /** A raw node of the screen on show. */
  picked?: number;
  /** The source or finding that led here, whose words are marked. */
  cited?: Cited;
}

export const usePlayback = create<Playback>(() => ({
  view: 'before',
  atMs: 0,
  isPlaying: false,
  speed: 1,
  isMuted: false,
  hasBoxes: true,
}));

/** How much is played at each end of a long wait for a model or a person. */
const WAIT_SHOWN_MS = 1500;

export function showStep(step: StepEntry | undefined, view: View = 'before', cited?: Cited): void {
  const atMs = (view === 'after' ? step?.endMs : step?.startMs) ?? 0;
  usePlayback.setState({ step, view, atMs, isPlaying: false, picked: undefined, cited });
}

export function moveBy({ steps }: Recording, count: number): void {
  const { step, view } = usePlayback.getState();
  const at = Math.min(steps.length - 1, Math.max(0, steps.findIndex((other) => other === step) + count));
  showStep(steps[at], view === 'after' ? 'after' : 'before');
}

export function seek(recording: Recording, atMs: number): void {
  const step = stepAt(recording, atMs);
  const view = recording.video.length > 0 || !step ? 'video' : momentAt(step, atMs);
  usePlayback.setState({ atMs, step, view, picked: undefined, cited: undefined });
}

export function togglePlay(recording: Recording): void {
  const { isPlaying, atMs } = usePlayback.getState();
  // What was said before the first step belongs to it.
  const isAtStart = atMs === recording.steps[0]?.startMs || atMs >= recording.durationMs;
  if (!isPlaying) seek(recording, isAtStart ? 0 : atMs);
  usePlayback.setState({ isPlaying: !isPlaying });
}

/** Moves a playing recording on by so much real time. Waits are cut short, unless someone may be speaking in them. */
export function advance(recording: Recording, elapsedMs: number): void {
  const { atMs, speed } = usePlayback.getState();
  const { steps, voice, durationMs } = recording;
  let nextMs = Math.min(durationMs, atMs + elapsedMs * speed);
  const coming = steps.findIndex(({ endMs }) => endMs > nextMs);
  const dueMs = steps[coming]?.sentMs ?? steps[coming]?.endMs ?? durationMs;
  const sinceMs = (coming < 0 ? steps.at(-1) : steps[coming - 1])?.endMs ?? 0;
  if (voice.length === 0 && nextMs > sinceMs + WAIT_SHOWN_MS) nextMs = Math.max(nextMs, dueMs - WAIT_SHOWN_MS);
  const gap = gapAt(recording, nextMs);
  seek(recording, gap?.why === 'paused' ? gap.endMs : nextMs);
  if (nextMs >= durationMs) pausePlayback();
}

export function pausePlayback(): void {
  usePlayback.setState({ isPlaying: false });
}

export function pickNode(picked: number | undefined): void {
  usePlayback.setState({ picked });
}

export function setPlayerOptions(options: Partial<Pick<Playback, 'speed' | 'isMuted' | 'hasBoxes'>>): void {
  usePlayback.setState(options);
}
