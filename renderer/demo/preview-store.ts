import { create } from 'zustand';

interface Preview {
  /** In the demo's own time. */
  atMs: number;
  isPlaying: boolean;
}

export const usePreview = create<Preview>(() => ({ atMs: 0, isPlaying: false }));

export function playFromStart(): void {
  usePreview.setState({ atMs: 0, isPlaying: true });
}

export function showMoment(atMs: number): void {
  usePreview.setState({ atMs, isPlaying: false });
}

export function pausePreview(): void {
  usePreview.setState({ isPlaying: false });
}

export function togglePreview(durationMs: number): void {
  usePreview.setState(({ atMs, isPlaying }) => ({
    atMs: !isPlaying && atMs >= durationMs ? 0 : atMs,
    isPlaying: !isPlaying,
  }));
}

export function advancePreview(elapsedMs: number, durationMs: number): void {
  const atMs = Math.min(durationMs, usePreview.getState().atMs + elapsedMs);
  usePreview.setState(atMs < durationMs ? { atMs } : { atMs, isPlaying: false });
}
