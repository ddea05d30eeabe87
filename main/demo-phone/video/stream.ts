import { createCanvas } from '@napi-rs/canvas';
import type { Size } from '../../../shared/geometry';
import type { Handset } from '../handset';
import { paintDisplay } from '../screen/picture';
import { H264Encoder } from './h264';

const MAX_FPS = 30;
const KEY_FRAME_INTERVAL_MS = 10_000;
const REPEAT_AFTER_MS = 100;

export interface VideoPacket {
  kind: 'config' | 'key' | 'delta';
  data: Buffer;
}

export interface VideoOptions {
  size: Size;
  maxFps?: number;
  /** How often the last frame is sent again once the picture stands still. */
  repeats: number;
  send: (packet: VideoPacket) => void;
  /** While it is true, frames are dropped before they are encoded, as when a real encoder runs out of buffers. */
  congested: () => boolean;
}

/** Encodes the display whenever it changes, until `signal` aborts. */
export function streamDisplay(handset: Handset, options: VideoOptions, signal: AbortSignal): void {
  const { size, send } = options;
  const canvas = createCanvas(size.width, size.height);
  const encoder = new H264Encoder(size);
  const frameMs = 1000 / Math.min(options.maxFps || MAX_FPS, MAX_FPS);
  let timer: NodeJS.Timeout | undefined;
  let repeatTimer: NodeJS.Timeout | undefined;
  let dueMs = Infinity;
  let earliestMs = 0;
  let keyFrameMs = -Infinity;

  const schedule = (inMs: number): void => {
    const atMs = Math.max(performance.now() + inMs, earliestMs);
    if (atMs >= dueMs || signal.aborted) return;
    clearTimeout(timer);
    dueMs = atMs;
    timer = setTimeout(capture, Math.max(0, atMs - performance.now()));
  };

  const repeatLater = (times: number): void => {
    clearTimeout(repeatTimer);
    if (times === 0 || signal.aborted) return;
    repeatTimer = setTimeout(() => {
      send({ kind: 'delta', data: encoder.repeat() });
      repeatLater(times - 1);
    }, REPEAT_AFTER_MS);
  };

  const capture = (): void => {
    dueMs = Infinity;
    if (options.congested()) return schedule(frameMs);
    const startMs = performance.now();
    // Asked before painting, so that an animation that ends meanwhile still gets its last frame.
    const nextChangeInMs = handset.system.display.awake ? handset.screen.nextChangeInMs() : Infinity;
    paintDisplay(handset, canvas);
    const rgba = canvas.data();
    const isKeyDue = startMs - keyFrameMs >= KEY_FRAME_INTERVAL_MS;
    const changed = encoder.encode(rgba, false);
    if (changed) {
      if (isKeyDue) keyFrameMs = startMs;
      send(isKeyDue ? { kind: 'key', data: encoder.encode(rgba, true)! } : { kind: 'delta', data: changed });
      repeatLater(options.repeats);
    }
    // On a slow computer, leave as much time for adb's requests as a frame took.
    earliestMs = startMs + Math.max(frameMs, 2 * (performance.now() - startMs));
    schedule(startMs + nextChangeInMs - performance.now());
  };

  signal.addEventListener('abort', () => {
    clearTimeout(timer);
    clearTimeout(repeatTimer);
  });
  handset.system.display.changed.add(() => schedule(0), signal);
  send({ kind: 'config', data: encoder.config() });
  schedule(0);
}
