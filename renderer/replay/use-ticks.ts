import { useEffect } from 'react';

/** A hidden tab gets no frames, and must not come back to find the playback over. */
const LONGEST_TICK_MS = 250;

/** While something plays, tells it on each of the window's frames how much time has passed. */
export function useTicks(isPlaying: boolean, onTick: (elapsedMs: number) => void): void {
  useEffect(() => {
    if (!isPlaying) return;
    let lastMs = performance.now();
    let request = requestAnimationFrame(function tick() {
      request = requestAnimationFrame(tick);
      const nowMs = performance.now();
      onTick(Math.min(LONGEST_TICK_MS, nowMs - lastMs));
      lastMs = nowMs;
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, onTick]);
}
