import delay from 'delay';
import { randomUUID } from 'node:crypto';
import type { PhoneCapture, ReaderKind } from '../../../shared/device/phones';
import { sameButForLive } from '../../../shared/diff/live';
import { LiveTracker } from '../../../shared/diff/live-tracker';
import { isLandscape } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { ignore, scoped, type JobQueue } from '../../waiting';
import type { Link } from '../adb/link';
import { readWindowState, type WindowState } from '../facts/display';
import { pngSize } from '../facts/screenshot';
import { readBlackout } from '../facts/system';
import type { Limits } from '../limits';
import type { CaptureOptions } from '../phone';
import { readConsistently, sameWindowState, type Tree } from './consistent-read';
import { ReadQueue } from './read-queue';
import { type ScreenPicture, takeScreenPicture } from './screen-picture';

interface Reading {
  capture: PhoneCapture;
  state: WindowState;
  /** `Captures.changeCount` when its tree was taken. */
  changeCount: number;
  /** When the first of the reads in a row that agree with this one began, by `performance.now()`. */
  sameSince: number;
  tookMs: number;
}

/** Reads of 2 s must not use up the time for settling before two of them have had a chance to agree. */
const MIN_SETTLE_READS = 3;
const SCREENSHOT_TRIES = 3;
/** A dump that took this long has itself waited for a second with no change, and is called calm. */
const CALM_DUMP_MS = 1000;
const RECENT_MS = 5000;

export function isCalmDump(reader: ReaderKind, tookMs: number): boolean {
  return reader === 'dump' && tookMs > CALM_DUMP_MS;
}

interface CapturesHost {
  link: () => Link;
  readTree: (link: Link, signal: AbortSignal) => Promise<Tree>;
  isPictureStillSince: (sinceMs: number) => boolean;
  jobs: JobQueue;
  limits: Limits;
}

/** Takes the captures of one phone. It queues tree reads, waits for the screen to settle, and adds a matching screenshot. */
export class Captures {
  private readonly listeners = new Set<(capture: PhoneCapture) => void>();
  private readonly queue: ReadQueue<Reading>;
  private readonly live = new LiveTracker();
  private last?: Reading;
  /** How many inputs and link changes there have been. A read with a lower count is out of date. */
  private changeCount = 0;
  private lastInputAtMs = -Infinity;
  /** How many callers are waiting for a capture without `quick`. */
  private thoroughCallers = 0;

  constructor(private readonly host: CapturesHost) {
    this.queue = new ReadQueue(host.jobs, () => this.readNow());
  }

  onCapture(listener: (capture: PhoneCapture) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Marks earlier reads as out of date, because input was sent or the link changed. */
  noteScreenMayChange(): void {
    this.changeCount++;
    this.lastInputAtMs = performance.now();
    this.live.noteInput(this.lastInputAtMs);
  }

  /** The last capture, if it is fresh and nothing has been sent since it began. */
  recent(): PhoneCapture | undefined {
    const { last } = this;
    const fresh =
      last?.changeCount === this.changeCount && performance.now() - last.capture.monotonicMs < last.tookMs + RECENT_MS;
    return fresh ? last.capture : undefined;
  }

  async capture(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    this.host.link();
    if (options.quick) return this.take(options, signal);
    this.thoroughCallers++;
    return this.take(options, signal).finally(() => this.thoroughCallers--);
  }

  /** A capture of the screen at rest, for an action that looks between its own steps. */
  atRest(signal?: AbortSignal): Promise<PhoneCapture> {
    return this.capture({ settle: true, reuse: true }, signal);
  }

  private async take(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    for (let tried = 1; ; tried++) {
      const [reading, early] = await scoped([signal], async (scope) => {
        let shot: ScreenPicture | undefined;
        if (options.screenshot) void this.screenshotDuringDump(scope).then((taken) => (shot = taken), ignore);
        const earlier = options.reuse && tried === 1 ? await this.findReusable(scope) : undefined;
        return [earlier ?? (await this.readUntil(options.settle === true, scope)), shot] as const;
      });
      if (early && this.host.isPictureStillSince(Math.min(early.atMs, reading.capture.monotonicMs)))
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
      const isLastTry = tried === SCREENSHOT_TRIES || (options.settle && !capture.settled);
      if (isLastTry && fit === 'moved') return { ...capture, settled: false, screenshot };
      if (tried === SCREENSHOT_TRIES) return { ...capture, settled: false };
    }
  }

  /** Takes a screenshot in a dump's second half, at no cost in time. It fits the tree if the picture stays still. */
  private async screenshotDuringDump(signal: AbortSignal): Promise<ScreenPicture | undefined> {
    await delay(CALM_DUMP_MS, { signal });
    if (!this.host.isPictureStillSince(performance.now() - this.host.limits.pollMs)) return undefined;
    const picture = await takeScreenPicture(this.host.link(), signal);
    return picture.screenshot && !picture.isSecure ? picture : undefined;
  }

  /** The last dump, or the one under way, if it shows the screen as it is now. Other reads are cheap to take again. */
  private async findReusable(signal?: AbortSignal): Promise<Reading | undefined> {
    const askedAtMs = performance.now();
    const reading = this.last ?? (await this.queue.running(signal));
    if (!reading || !isCalmDump(reading.capture.reader, reading.tookMs)) return undefined;
    const { capture } = reading;
    const isCurrent = (): boolean => reading.changeCount === this.changeCount;
    if (!isCurrent() || !capture.settled || semanticOf(capture).webContentMissing) return undefined;
    if (capture.monotonicMs >= askedAtMs) return reading;
    if (!this.host.isPictureStillSince(capture.monotonicMs)) return undefined;
    // The picture also stays still when it is black or its link has died. Asking the phone rules out both, and gives a
    // frame that is on its way time to arrive.
    const link = this.host.link();
    const [state, { isAsleep, isSecure }] = await Promise.all([
      readWindowState(link, signal),
      readBlackout(link, signal),
    ]);
    const isSeen = !isAsleep && !isSecure && sameWindowState(state, reading.state);
    return isSeen && isCurrent() && this.host.isPictureStillSince(capture.monotonicMs) ? reading : undefined;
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
      // A text that has just changed by itself is watched a little, to learn whether it keeps changing.
      const isAtRest = reading.capture.settled && !this.live.hasDoubtSince(performance.now() - settleMs);
      if (!webDue && (timeIsUp || !mustSettle || isAtRest)) return reading;
      await delay(Math.max(0, settleGapMs - reading.tookMs) + 1, { signal });
    }
  }

  /** Whether a screenshot taken just after a read shows that tree, the same window with other content, or neither. */
  private async fitOf(png: Uint8Array, reading: Reading, signal?: AbortSignal): Promise<'same' | 'moved' | 'other'> {
    // With the fast reader, a second read is the cheap and exact way to know.
    const again = reading.capture.reader === 'fast' ? await this.queue.read(signal) : undefined;
    const state = again?.state ?? (await readWindowState(this.host.link(), signal));
    if (!sameWindowState(reading.state, state) || isLandscape(pngSize(png)) !== isLandscape(state.size)) return 'other';
    return (again ? sameButForLive(reading.capture, again.capture) : reading.changeCount === this.changeCount)
      ? 'same'
      : 'moved';
  }

  private async readNow(): Promise<Reading> {
    const { changeCount: changeCountAtStart, last } = this;
    const beganAtMs = Date.now();
    const began = performance.now();
    const link = this.host.link();
    this.last = undefined;
    const read = await readConsistently(
      link,
      (signal) => this.host.readTree(link, signal),
      () => this.thoroughCallers === 0,
    );
    const tookMs = performance.now() - began;
    // A dump takes its tree only after its second of calm, so it shows what happened in that second.
    const isCalm = isCalmDump(read.reader, tookMs);
    const calmMs = isCalm ? CALM_DUMP_MS : 0;
    const times = { readAtMs: beganAtMs + calmMs, monotonicMs: began + calmMs };
    const { monotonicMs } = times;
    const changeCount = this.lastInputAtMs < monotonicMs ? this.changeCount : changeCountAtStart;
    const capture: PhoneCapture = { ...read.capture, id: randomUUID(), reader: read.reader, settled: false, ...times };
    capture.live = this.live.see(capture, monotonicMs);
    // Agreeing with a read from before the last input does not count, since that input may not have taken effect yet.
    const agrees =
      last?.changeCount === this.changeCount &&
      sameWindowState(last.state, read.state) &&
      sameButForLive(last.capture, capture);
    const sameSince = agrees ? last.sameSince : began;
    const { settleGapMs } = this.host.limits;
    capture.settled =
      (agrees && began - sameSince >= settleGapMs) || (isCalm && monotonicMs - this.lastInputAtMs >= settleGapMs);
    this.last = { capture, state: read.state, changeCount, sameSince, tookMs };
    for (const listener of [...this.listeners]) listener(capture);
    return this.last;
  }
}
