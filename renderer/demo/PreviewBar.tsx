import { ArrowLeftToLine, ArrowRightToLine, Pause, Play } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import type { Demo } from '../../shared/demo/composer';
import { recordingMsAt } from '../../shared/demo/timeline';
import { useTicks } from '../replay/use-ticks';
import { clockOf } from '../replay/words';
import { IconButton } from '../ui/IconButton';
import { editDemo } from './edits-store';
import { advancePreview, showMoment, togglePreview, usePreview } from './preview-store';

/** Plays the preview, and sets the in and out points at its moment. */
export function PreviewBar({ demo: { timeline, story, edits } }: { demo: Demo }): ReactNode {
  const { durationMs, cues } = timeline;
  const isPlaying = usePreview((state) => state.isPlaying);
  const atMs = usePreview((state) => Math.min(state.atMs, durationMs));
  useTicks(
    isPlaying,
    useCallback((elapsedMs) => advancePreview(elapsedMs, durationMs), [durationMs]),
  );
  const recordingMs = Math.round(recordingMsAt(timeline, atMs));
  const isInside = (edits.inMs ?? 0) < recordingMs && recordingMs < (edits.outMs ?? story.durationMs);
  return (
    <div className="bar transport">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        title="Play or pause (Space)"
        onClick={() => togglePreview(durationMs)}
      />
      <div className="timeline-bar grow" data-tone="accent">
        {cues.map(({ position, touchMs }) => (
          <i key={position} style={{ left: `${(touchMs / durationMs) * 100}%` }} />
        ))}
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={clockOf(atMs)}
          max={Math.ceil(durationMs / 100) * 100}
          step={100}
          value={atMs}
          onChange={({ target }) => showMoment(Number(target.value))}
        />
      </div>
      <span className="mono muted" data-testid="demo-clock">
        {clockOf(atMs)} / {clockOf(durationMs)}
      </span>
      <IconButton
        icon={ArrowLeftToLine}
        label="Start here"
        title="Start the demo here"
        disabled={!isInside}
        onClick={() => (editDemo({ inMs: recordingMs }), showMoment(0))}
      />
      <IconButton
        icon={ArrowRightToLine}
        label="End here"
        title="End the demo here"
        disabled={!isInside}
        onClick={() => (editDemo({ outMs: recordingMs }), showMoment(atMs))}
      />
    </div>
  );
}
