import delay from 'delay';
import { randomUUID } from 'node:crypto';
import type { PhoneCapture, ReaderKind } from '../../../shared/device/phones';
import { sameScreen } from '../../../shared/diff/same-screen';
import { isLandscape } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { ignore, scoped, type JobQueue } from '../../waiting';
import type { Link } from '../adb/link';
import { readScene, type Scene } from '../facts/display';
import { pngSize } from '../facts/screenshot';
import { readBlackout } from '../facts/system';
import type { Limits } from '../limits';
import type { CaptureOptions } from '../phone';
import { readConsistently, sameScene, type Tree } from './consistent-read';
import { ReadQueue } from './read-queue';
import { type ScreenPicture, takeScreenPicture } from './screen-picture';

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

export interface CapturesHost {
  link: () => Link;
  readTree: (link: Link, signal: AbortSignal) => Promise<Tree>;
  isPictureStillSince: (sinceMs: number) => boolean;
  jobs: JobQueue;
  limits: Limits;
}

/** All the tree reads of one phone. */
export class Captures {
  private readonly listeners = new Set<(capture: PhoneCapture) => void>();
  private readonly queue: ReadQueue<Reading>;
  private last?: Reading;
  private epoch = 0;
  private lastInputAtMs = 0;
  /** Callers who are waiting for more than a glance. */
  private careful = 0;

  constructor(private readonly host: CapturesHost) {
    this.queue = new ReadQueue(host.jobs, () => this.readNow());
  }

  onCapture(listener: (capture: PhoneCapture) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Input was sent, or the link changed: earlier reads no longer vouch for the screen. */
  noteScreenMayChange(): void {
    this.epoch++;
    this.lastInputAtMs = Date.now();
  }

  /** The last capture, if it is fresh and nothing has been sent since it began. */
  recent(): PhoneCapture | undefined {
    const { last } = this;
    const fresh = last?.epoch === this.epoch && Date.now() - last.capture.readAtMs < last.tookMs + RECENT_MS;
    return fresh ? last.capture : undefined;
  }

  async capture(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    this.host.link();
    return options.quick ? this.take(options, signal) : this.carefully(() => this.take(options, signal));
  }

  /** A capture of the screen at rest, for an action that looks between its own steps. */
  atRest(signal?: AbortSignal): Promise<PhoneCapture> {
    return this.capture({ settle: true, reuse: true }, signal);
  }

  private carefully<T>(read: () => Promise<T>): Promise<T> {
    this.careful++;
    return read().finally(() => this.careful--);
  }

  private async take(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    for (let tried = 1; ; tried++) {
      const [reading, early] = await scoped([signal], async (scope) => {
        let shot: ScreenPicture | undefined;
        if (options.screenshot) void this.shootDuringDump(scope).then((taken) => (shot = taken), ignore);
        const earlier = options.reuse && tried === 1 ? await this.findReusable(scope) : undefined;
        return [earlier ?? (await this.readUntil(options.settle === true, scope)), shot] as const;
      });
      if (early && this.host.isPictureStillSince(Math.min(early.atMs, reading.capture.readAtMs)))
        return { ...reading.capture, screenshot: early.screenshot };
      if (options.screenshot !== true) return reading.capture;
      const { screenshot, isSecure } = await takeScreenPicture(this.host.link(), signal);
      const capture = isSecure
        ? { ...reading.capture, facts: { ...reading.capture.facts, isSecure } }
        : reading.capture;
      if (!screenshot) return capture;
      const fit = await this.fitOf(screenshot, reading, signal);
      if (fit === 'same') return { ...capture, screenshot };
      // Reading again is no use for a screen that has already used up its time to settle.
      const restless = tried === SCREENSHOT_TRIES || (options.settle && !capture.settled);
      if (restless && fit === 'moved') return { ...capture, settled: false, screenshot };
      if (tried === SCREENSHOT_TRIES) return { ...capture, settled: false };
    }
  }

  /** A screenshot costs no time in a dump's second half. It shows that dump's tree if the picture then stays still. */
  private async shootDuringDump(signal: AbortSignal): Promise<ScreenPicture | undefined> {
    await delay(CALM_DUMP_MS, { signal });
    if (!this.host.isPictureStillSince(Date.now() - this.host.limits.pollMs)) return undefined;
    const picture = await takeScreenPicture(this.host.link(), signal);
    return picture.screenshot && !picture.isSecure ? picture : undefined;
  }

  /** The last dump, or the one under way, if it shows the screen as it is now. Other reads are cheap to take again. */
  private async findReusable(signal?: AbortSignal): Promise<Reading | undefined> {
    const askedAtMs = Date.now();
    const reading = this.last ?? (await this.queue.running(signal));
    if (!reading || !isCalmDump(reading.capture.reader, reading.tookMs)) return undefined;
    const { capture } = reading;
    const isCurrent = (): boolean => reading.epoch === this.epoch;
    if (!isCurrent() || !capture.settled || semanticOf(capture).webContentMissing) return undefined;
    if (capture.readAtMs >= askedAtMs) return reading;
    if (!this.host.isPictureStillSince(capture.readAtMs)) return undefined;
    // A black picture stands still whatever happens, and so does one whose link has died. Asking tells of both, and
    // gives a frame that is on its way the time to arrive.
    const link = this.host.link();
    const [scene, { isAsleep, isSecure }] = await Promise.all([readScene(link, signal), readBlackout(link, signal)]);
    const isSeen = !isAsleep && !isSecure && sameScene(scene, reading.scene);
    return isSeen && isCurrent() && this.host.isPictureStillSince(capture.readAtMs) ? reading : undefined;
  }

  private async readUntil(mustSettle: boolean, signal?: AbortSignal): Promise<Reading> {
    const { settleGapMs, settleMs, webContentMs } = this.host.limits;
    const began = performance.now();
    for (let reads = 1; ; reads++) {
      const reading = await (reads === 1 ? this.queue.read(signal) : this.queue.readAgain(signal));
      const now = performance.now();
      // A web view that has stayed empty through earlier reads is not waited for anew at every capture.
      const webWaitedMs = now - reading.tookMs - Math.min(began, reading.sameSince);
      const webDue = semanticOf(reading.capture).webContentMissing && webWaitedMs < webContentMs;
      const timeIsUp = reads >= MIN_SETTLE_READS && now - began > settleMs;
      if (!webDue && (timeIsUp || !mustSettle || reading.capture.settled)) return reading;
      await delay(Math.max(0, settleGapMs - reading.tookMs) + 1, { signal });
    }
  }

  /** Whether a screenshot taken just after a read shows that tree, the same window with other content, or neither. */
  private async fitOf(png: Uint8Array, reading: Reading, signal?: AbortSignal): Promise<'same' | 'moved' | 'other'> {
    // With the fast reader, a second read is the cheap and exact way to know.
    const again = reading.capture.reader === 'fast' ? await this.queue.read(signal) : undefined;
    const scene = again?.scene ?? (await readScene(this.host.link(), signal));
    if (!sameScene(reading.scene, scene) || isLandscape(pngSize(png)) !== isLandscape(scene.size)) return 'other';
    return (again ? sameScreen(reading.capture, again.capture) : reading.epoch === this.epoch) ? 'same' : 'moved';
  }

  private async readNow(): Promise<Reading> {
    const { epoch: epochAtFirst, last } = this;
    const beganAtMs = Date.now();
    const began = performance.now();
    const link = this.host.link();
    this.last = undefined;
    const read = await readConsistently(
      link,
      (signal) => this.host.readTree(link, signal),
      () => this.careful === 0,
    );
    const tookMs = performance.now() - began;
    // A dump takes its tree only after its second of calm, so it shows what happened in that second.
    const isCalm = isCalmDump(read.reader, tookMs);
    const readAtMs = beganAtMs + (isCalm ? CALM_DUMP_MS : 0);
    const epoch = this.lastInputAtMs < readAtMs ? this.epoch : epochAtFirst;
    const capture: PhoneCapture = { ...read.capture, id: randomUUID(), reader: read.reader, settled: false, readAtMs };
    // A read from before the last input proves nothing by agreeing: what that input set off may not have begun.
    const agrees = last?.epoch === this.epoch && sameScene(last.scene, read.scene) && sameScreen(last.capture, capture);
    const sameSince = agrees ? last.sameSince : began;
    const { settleGapMs } = this.host.limits;
    capture.settled =
      (agrees && began - sameSince >= settleGapMs) || (isCalm && readAtMs - this.lastInputAtMs >= settleGapMs);
    this.last = { capture, scene: read.scene, epoch, sameSince, tookMs };
    for (const listener of [...this.listeners]) listener(capture);
    return this.last;
  }
}
