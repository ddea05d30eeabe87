import { Pause, Play, SkipBack, SkipForward, TriangleAlert, Volume2, VolumeX } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';
import { readTakes, type Take } from '../../shared/recording/media';
import { firstFailure } from '../../shared/recording/recording';
import type { Source } from '../../shared/recording/source';
import { toneOf } from '../console/tones';
import { IconButton } from '../ui/IconButton';
import { type Narrated, Narration } from './narration';
import { advance, moveBy, seek, showStep, togglePlay, usePlayback, setPlayerOptions } from './playback-store';
import { useTicks } from './use-ticks';
import { clockOf } from './words';

const SPEEDS = [0.5, 1, 2, 4];

export function Transport({ source }: { source: Source }): ReactNode {
  const { recording } = source;
  const isPlaying = usePlayback((state) => state.isPlaying);
  const speed = usePlayback((state) => state.speed);
  const failure = firstFailure(recording);

  useTicks(
    isPlaying,
    useCallback((elapsedMs) => advance(recording, elapsedMs), [recording]),
  );

  return (
    <div className="bar transport">
      <IconButton
        icon={SkipBack}
        label="Previous step"
        title="Previous step (←)"
        onClick={() => moveBy(recording, -1)}
      />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        title="Play or pause (Space)"
        onClick={() => togglePlay(recording)}
      />
      <IconButton icon={SkipForward} label="Next step" title="Next step (→)" onClick={() => moveBy(recording, 1)} />
      <div className="timeline-bar grow">
        {recording.steps.map(({ number, sentMs, endMs, state }) => (
          <i
            key={number}
            data-tone={toneOf(state)}
            style={{ left: `${((sentMs ?? endMs) / recording.durationMs) * 100}%` }}
          />
        ))}
        <Scrubber source={source} />
      </div>
      <Clock durationMs={recording.durationMs} />
      {recording.voice.length > 0 && <Voice source={source} />}
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ target }) => setPlayerOptions({ speed: Number(target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      <button disabled={!failure} title={failure ? 'Go to it (F)' : 'No step failed'} onClick={() => showStep(failure)}>
        <TriangleAlert size={13} /> First failure
      </button>
    </div>
  );
}

function Scrubber({ source: { recording } }: { source: Source }): ReactNode {
  const atMs = usePlayback((state) => state.atMs);
  return (
    <input
      type="range"
      aria-label="Timeline"
      aria-valuetext={clockOf(atMs)}
      max={recording.durationMs}
      value={atMs}
      onChange={({ target }) => seek(recording, Number(target.value))}
    />
  );
}

function Clock({ durationMs }: { durationMs: number }): ReactNode {
  const now = usePlayback(({ atMs }) => clockOf(atMs));
  return (
    <span className="mono muted">
      {now} / {clockOf(durationMs)}
    </span>
  );
}

function Voice({ source }: { source: Source }): ReactNode {
  const isMuted = usePlayback((state) => state.isMuted);
  const container = useRef<HTMLSpanElement>(null);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const [narration, parent] = [new Narration(), container.current!];
    const whole = ({ webm, startMs, endMs }: Take): Narrated => ({
      webm,
      sounds: [{ startMs, durationMs: endMs - startMs, offsetMs: 0 }],
    });
    const loading = readTakes(source).then(
      (takes) => narration.load(takes.map(whole), parent),
      (error: unknown) => setFailure(messageOf(error)),
    );
    const stop = usePlayback.subscribe((now) =>
      narration.follow(now.atMs, now.isPlaying && !now.isMuted ? now.speed : 0),
    );
    return () => {
      stop();
      void loading.then(() => narration.close());
    };
  }, [source]);
  return (
    <span ref={container}>
      <IconButton
        icon={isMuted || failure ? VolumeX : Volume2}
        label="Voice"
        title={failure}
        disabled={failure !== undefined}
        pressed={!isMuted}
        onClick={() => setPlayerOptions({ isMuted: !isMuted })}
      />
    </span>
  );
}
