import { create } from 'zustand';
import type { MirrorStatus } from '../../shared/device/mirror';
import type { Size } from '../../shared/geometry';
import { api } from '../platform/connection';
import { LivePicture } from './live-picture';

export const LAYERS = {
  semantic: 'Semantic',
  raw: 'All raw',
  tappable: 'Tappable',
  held: 'Held',
  changes: 'Changes',
  audit: 'Audit',
  order: 'Reading order',
  none: 'No boxes',
} as const;
export type Layer = keyof typeof LAYERS;

interface MirrorState {
  mode: 'inspect' | 'control';
  layer: Layer;
  status: MirrorStatus;
  /** The live phone's display. */
  display?: Size;
  /** Why this window cannot show the video that it is sent. */
  decodeFailure?: string;
}

export const useMirror = create<MirrorState>(() => ({
  mode: 'inspect',
  layer: 'semantic',
  status: { state: 'starting' },
}));

const ignore = (): undefined => undefined;

/** Pictures go straight to its canvas, and never through React or a store. */
export const livePicture = new LivePicture({
  shown: (count) => void api.call('view.shown', { count }).catch(ignore),
  needKeyFrame: () => void api.call('view.resetVideo', {}).catch(ignore),
  failed: (decodeFailure) => useMirror.setState({ decodeFailure }),
});

api.on('mirror', (event) => {
  if (event.type === 'status') useMirror.setState({ status: event.status });
  else if (event.type === 'display') useMirror.setState({ display: event.size });
  else livePicture.take(event);
});

export function resetMirror(): void {
  livePicture.clear();
  useMirror.setState({ status: { state: 'starting' }, display: undefined, decodeFailure: undefined });
}

export function setMode(mode: MirrorState['mode']): void {
  useMirror.setState({ mode });
}

export function showLayer(layer: Layer): void {
  useMirror.setState({ layer });
}
