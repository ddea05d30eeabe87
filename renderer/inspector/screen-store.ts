import { useDeferredValue } from 'react';
import { create } from 'zustand';
import type { Freshness } from '../../shared/api';
import type { Capture } from '../../shared/capture/capture';
import type { TestFailure } from '../../shared/capture/reading';
import type { PhoneCapture } from '../../shared/device/phones';
import type { Failure } from '../../shared/errors';
import type { Size } from '../../shared/geometry';
import { api } from '../platform/connection';
import type { StillPicture } from './still-picture';

/** A capture that is shown in place of the live phone. */
export interface Pinned {
  kind: 'file' | 'frozen' | 'past';
  title: string;
  /** For a file: its folder, or else when it was written. It tells two files of one name apart. */
  origin?: string;
  capture: Capture;
  picture?: StillPicture;
  /** What the picture covers, in the tree's pixels. */
  display: Size;
  warning?: string;
  /** For a file: the test that failed on this screen, and what to know of how it was read. */
  failure?: TestFailure;
  note?: string;
  /** For a frozen frame: the `pictureVersion` that it shows. */
  pictureVersion?: number;
  /** Set for a step of the recording that is in the player. */
  isRecorded?: boolean;
}

interface ScreenState {
  /** Absent after a failed read: an old tree is never shown as the phone's. */
  live?: PhoneCapture;
  freshness: Freshness;
  /** Goes up each time that the picture is read after it has changed, even where the tree has not. */
  pictureVersion: number;
  failure?: Failure;
  pinned?: Pinned;
  /** The density that the user typed for a capture that does not state its own. */
  typedDensity?: string;
}

export const useScreen = create<ScreenState>(() => ({ freshness: 'stale', pictureVersion: 0 }));

export const shownCapture = ({ pinned, live }: ScreenState = useScreen.getState()): Capture | undefined =>
  pinned?.capture ?? live;

export function useCapture(): Capture | undefined {
  return useScreen(shownCapture);
}

/** The capture for long lists, deferred so that the overlay and video are drawn first. A failed read shows at once. */
export function useCaptureWhenIdle(): Capture | undefined {
  const capture = useCapture();
  const earlier = useDeferredValue(capture);
  return capture && (earlier ?? capture);
}

export const DENSITY_DPI = { min: 72, max: 1000 };

export function shownDensity(state: ScreenState = useScreen.getState()): number | undefined {
  const typed = Number(state.typedDensity);
  return (
    shownCapture(state)?.facts.densityDpi ?? (typed >= DENSITY_DPI.min && typed <= DENSITY_DPI.max ? typed : undefined)
  );
}

export function useDensity(): number | undefined {
  return useScreen(shownDensity);
}

api.on('tree', (event) => {
  if (event.type === 'failed')
    return useScreen.setState({ live: undefined, freshness: 'stale', failure: event.failure });
  const { freshness } = event;
  useScreen.setState((before) => {
    const isNewPicture = freshness === 'moving' || (freshness === 'fresh' && before.freshness !== 'fresh');
    return {
      freshness,
      pictureVersion: before.pictureVersion + (isNewPicture ? 1 : 0),
      ...(event.type === 'capture' && { live: event.capture, failure: undefined }),
    };
  });
});

export function pin(pinned: Pinned): void {
  useScreen.setState((state) => ({
    pinned,
    typedDensity: pinned.capture === shownCapture(state) ? state.typedDensity : undefined,
  }));
}

export function unpin(): void {
  useScreen.setState({ pinned: undefined, typedDensity: undefined });
}

export function forgetLiveScreen(): void {
  useScreen.setState({ live: undefined, freshness: 'stale', failure: undefined });
}

export function typeDensity(typedDensity: string): void {
  useScreen.setState({ typedDensity });
}
