import { randomUUID } from 'node:crypto';
import type { PhoneCapture, ReaderKind } from '../../../shared/device/phones';
import { sameScreen } from '../../../shared/diff/same-screen';
import { isLandscape } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { sleep } from '../../../shared/sleep';
import type { Turns } from '../../waiting';
import { isLinkFailure } from '../adb/failures';
import type { Link } from '../adb/link';
import { readScene, type Scene } from '../facts/display';
import { pngSize, takeScreenshot } from '../facts/screenshot';
import type { Limits } from '../limits';
import type { CaptureOptions } from '../phone';
import { readConsistently, sameScene, type Tree } from './consistent-read';
import { ReadQueue } from './read-queue';

interface Reading {
  capture: PhoneCapture;
  scene: Scene;
  /** The count of disturbances that came before its tree was taken. */
  epoch: number;
  /** When the first of the reads in a row that agree with this one began, by `performance.now()`. */
  sameSince: number;
  tookMs: number;
}

/** Reads of 2 s must not use up the time for settling before two of them have had a chance to agree. */
const MIN_SETTLE_READS = 3;
const SCREENSHOT_TRIES = 3;
/** A dump that took this long has itself waited for a second with no change. */
const CALM_DUMP_MS = 1000;
const RECENT_MS = 5000;

export function isCalmDump(reader: ReaderKind, tookMs: number): boolean {
  return reader === 'dump' && tookMs > CALM_DUMP_MS;
}

/** All the tree reads of one phone. */
export class Captures {
  private readonly listeners = new Set<(capture: PhoneCapture) => void>();
  private readonly queue: ReadQueue<Reading>;
  private last?: Reading;
  private epoch = 0;
  private disturbedAtMs = 0;
  /** Callers who are waiting for more than a glance. */
  private careful = 0;

  constructor(
    private readonly link: () => Link,
    private readonly readTree: (link: Link, signal: AbortSignal) => Promise<Tree>,
    turns: Turns,
    private readonly limits: Limits,
  ) {
    this.queue = new ReadQueue(turns, () => this.readNow());
  }

  onCapture(listener: (capture: PhoneCapture) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Input was sent, or the link changed: earlier reads no longer vouch for the screen. */
  disturb(): void {
    this.epoch++;
    this.disturbedAtMs = Date.now();
  }

  /** The last capture, if it is fresh and nothing has been sent since it began. */
  recent(): PhoneCapture | undefined {
    const { last } = this;
    const fresh = last?.epoch === this.epoch && Date.now() - last.capture.readAtMs < last.tookMs + RECENT_MS;
    return fresh ? last.capture : undefined;
  }

  async capture(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    this.link();
    return options.glance ? this.take(options, signal) : this.carefully(() => this.take(options, signal));
  }

  /** The cheapest capture of a screen at rest, for an action that looks between its own steps. */
  async atRest(signal?: AbortSignal): Promise<PhoneCapture> {
    const calm = ({ capture, tookMs }: Reading): boolean => capture.settled || isCalmDump(capture.reader, tookMs);
    return (await this.carefully(() => this.readUntil(calm, signal))).capture;
  }

  private carefully<T>(read: () => Promise<T>): Promise<T> {
    this.careful++;
    return read().finally(() => this.careful--);
  }

  private async take(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    for (let tried = 1; ; tried++) {
      const reading = await this.readUntil(({ capture }) => !options.settle || capture.settled, signal);
      if (!options.screenshot) return reading.capture;
      const screenshot = await takeScreenshot(this.link(), signal).catch((error: unknown) => {
        if (signal?.aborted || isLinkFailure(error)) throw error;
        return undefined;
      });
      if (!screenshot) return reading.capture;
      const fit = await this.fitOf(screenshot, reading, signal);
      if (fit === 'same') return { ...reading.capture, screenshot };
      // Reading again is no use for a screen that has already used up its time to settle.
      const restless = tried === SCREENSHOT_TRIES || (options.settle && !reading.capture.settled);
      if (restless && fit === 'moved') return { ...reading.capture, settled: false, screenshot };
      if (tried === SCREENSHOT_TRIES) return { ...reading.capture, settled: false };
    }
  }

  private async readUntil(enough: (reading: Reading) => boolean, signal?: AbortSignal): Promise<Reading> {
    const { settleGapMs, settleMs, webContentMs } = this.limits;
    const began = performance.now();
    for (let reads = 1; ; reads++) {
      const reading = await (reads === 1 ? this.queue.read(signal) : this.queue.readAgain(signal));
      const now = performance.now();
      // A web view that has stayed empty through earlier reads is not waited for anew at every capture.
      const webWaitedMs = now - reading.tookMs - Math.min(began, reading.sameSince);
      const webDue = semanticOf(reading.capture).webContentMissing && webWaitedMs < webContentMs;
      const timeIsUp = reads >= MIN_SETTLE_READS && now - began > settleMs;
      if (!webDue && (timeIsUp || enough(reading))) return reading;
      await sleep(Math.max(0, settleGapMs - reading.tookMs) + 1, signal);
    }
  }

  /** Whether a screenshot taken just after a read shows that tree, the same window with other content, or neither. */
  private async fitOf(png: Uint8Array, reading: Reading, signal?: AbortSignal): Promise<'same' | 'moved' | 'other'> {
    // With the fast reader, a second read is the cheap and exact way to know.
    const again = reading.capture.reader === 'fast' ? await this.queue.read(signal) : undefined;
    const scene = again?.scene ?? (await readScene(this.link(), signal));
    if (!sameScene(reading.scene, scene) || isLandscape(pngSize(png)) !== isLandscape(scene.size)) return 'other';
    return (again ? sameScreen(reading.capture, again.capture) : reading.epoch === this.epoch) ? 'same' : 'moved';
  }

  private async readNow(): Promise<Reading> {
    const { epoch: epochAtFirst, last } = this;
    const beganAtMs = Date.now();
    const began = performance.now();
    const link = this.link();
    this.last = undefined;
    const read = await readConsistently(
      link,
      (signal) => this.readTree(link, signal),
      () => this.careful === 0,
    );
    const tookMs = performance.now() - began;
    // A dump takes its tree only after its second of calm, so it shows what happened in that second.
    const readAtMs = beganAtMs + (isCalmDump(read.reader, tookMs) ? CALM_DUMP_MS : 0);
    const epoch = this.disturbedAtMs < readAtMs ? this.epoch : epochAtFirst;
    const capture: PhoneCapture = { ...read.capture, id: randomUUID(), reader: read.reader, settled: false, readAtMs };
    // A read from before the last input proves nothing by agreeing: what that input set off may not have begun.
    const agrees = last?.epoch === this.epoch && sameScene(last.scene, read.scene) && sameScreen(last.capture, capture);
    const sameSince = agrees ? last.sameSince : began;
    capture.settled = agrees && began - sameSince >= this.limits.settleGapMs;
    this.last = { capture, scene: read.scene, epoch, sameSince, tookMs };
    for (const listener of [...this.listeners]) listener(capture);
    return this.last;
  }
}
