import { isDeepStrictEqual } from 'node:util';
import type { Freshness, TreeEvent } from '../../shared/api';
import { EMPTY_FRAME_BYTES, type MirrorEvent } from '../../shared/device/mirror';
import type { PhoneCapture } from '../../shared/device/phones';
import { sameScreen } from '../../shared/diff/same-screen';
import { failureOf } from '../../shared/errors';
import type { Phone } from '../device/phone';
import { isCalmDump } from '../device/tree/captures';

/**
 * A motion is over once the picture has stood for one and a half times the gap between its last two frames, within
 * these bounds. The upper one is under the 100 ms at which scrcpy repeats a last frame, so repeats put no read off.
 */
const QUIET = { gaps: 1.5, minMs: 20, maxMs: 80 };
/** A picture that never goes quiet is read after this long all the same. */
const PATIENCE_MS = 900;
/** Motions further apart than this are not one cursor or one film. */
const SAME_MOTION_MS = 2000;
/** Fewer than the gate keeps, so that the window's capture can always be acted on. */
const MAX_UNSENT = 10;
/** The read that confirms a fresh tree leaves the window this long to draw it. */
const CONFIRM_AFTER_MS = 150;
/** Pauses after reads that found nothing new, or that failed, in a row. */
const BACKOFF_MS = [500, 1000, 2000, 4000, 6000];

/** A read that finds the last one's text gives the same nodes, so equal trees cost nothing to compare. */
function isVerySame(a: PhoneCapture, b: PhoneCapture): boolean {
  const restOf = (it: PhoneCapture): unknown[] => [
    it.nodes,
    it.windows,
    it.size,
    it.rotation,
    it.toasts,
    it.facts,
    it.reader,
  ];
  return isDeepStrictEqual(restOf(a), restOf(b));
}

/**
 * Keeps a window's tree up with its picture. Frames are only a hint to read: a still screen costs no reads, and one
 * that moves without its tree changing (a cursor, a film) is read less and less often.
 */
export class TreeFollower {
  private readonly closed = new AbortController();
  private readonly stopListening: () => void;
  private last?: PhoneCapture;
  /** What the window shows as current, and how many reads have found the very same since. */
  private sent?: { capture: PhoneCapture; repeats: number };
  private freshness: Freshness = 'stale';
  /** When the picture last changed, and when the first change that no read has seen came. */
  private changedAtMs = performance.now();
  private unreadSinceMs?: number = performance.now();
  private readEndedAtMs = -Infinity;
  private lastFramePtsUs = -Infinity;
  private quietMs = QUIET.maxMs;
  /** Reads in a row that were no use. */
  private fruitless = 0;
  /** The largest frame since the last read, and the size up to which frames have proved to be idle motion. */
  private largestBytes = 0;
  private idleBytes = 0;
  private readsWaitForCalm = false;
  private isReading = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly phone: Pick<Phone, 'capture' | 'onCapture'>,
    private readonly emit: (event: TreeEvent) => void,
  ) {
    this.stopListening = phone.onCapture((capture) => this.take(capture));
    this.schedule();
  }

  hint(event: MirrorEvent): void {
    if (event.type === 'frame' && event.data.length > EMPTY_FRAME_BYTES) {
      // By the phone's own clock, which the link's delays do not blur. A longer gap is a pause between two motions.
      const gapMs = (event.ptsUs - this.lastFramePtsUs) / 1000;
      if (gapMs < QUIET.maxMs) this.quietMs = Math.max(QUIET.minMs, Math.min(QUIET.maxMs, QUIET.gaps * gapMs));
      this.lastFramePtsUs = event.ptsUs;
      this.pictureChanged(event.data.length);
    }
    // A screenshot's size says nothing about how much of it changed.
    if (event.type === 'still') this.pictureChanged(1);
    if (event.type === 'display' || event.type === 'status') this.refresh();
  }

  /** Reads soon, and takes no motion for idle: the user asked, or something was sent to the phone. */
  refresh(): void {
    [this.fruitless, this.idleBytes] = [0, 0];
    this.pictureChanged(1);
  }

  close(): void {
    this.closed.abort();
    this.stopListening();
    clearTimeout(this.timer);
  }

  private pictureChanged(bytes: number): void {
    const isIdle = bytes <= this.idleBytes;
    const isNewMotion = this.idleBytes > 0 ? !isIdle : performance.now() - this.changedAtMs > SAME_MOTION_MS;
    if (isNewMotion && this.last) [this.fruitless, this.idleBytes] = [0, 0];
    this.changedAtMs = performance.now();
    this.unreadSinceMs ??= this.changedAtMs;
    this.largestBytes = Math.max(this.largestBytes, bytes);
    const freshness = isIdle ? 'moving' : 'stale';
    if (freshness !== this.freshness) this.emit({ type: 'freshness', freshness: (this.freshness = freshness) });
    this.schedule();
  }

  /** Takes every read, whoever asked for it, so that a run's reads serve the overlay too. */
  private take(capture: PhoneCapture): void {
    const agrees = this.last !== undefined && sameScreen(this.last, capture);
    const isCurrent = capture.monotonicMs > this.changedAtMs;
    const movedIdly = agrees && this.largestBytes > 0;
    this.fruitless = movedIdly ? this.fruitless + 1 : 0;
    // Only after two such reads: the tail of one transition also moves while the tree stands.
    this.idleBytes = this.fruitless > 1 ? this.largestBytes * 2 : 0;
    this.largestBytes = 0;
    this.last = capture;
    this.readEndedAtMs = performance.now();
    this.freshness = isCurrent && this.idleBytes === 0 ? 'fresh' : this.idleBytes > 0 ? 'moving' : 'stale';
    if (isCurrent && (agrees || capture.settled) && this.idleBytes === 0) this.unreadSinceMs = undefined;
    else this.unreadSinceMs = performance.now();
    this.send(capture);
    this.schedule();
  }

  /** A large tree costs the window several frames of video, so it is not sent the one that it has. */
  private send(capture: PhoneCapture): void {
    const freshness = this.freshness;
    if (this.sent && isVerySame(this.sent.capture, capture) && this.sent.repeats++ < MAX_UNSENT)
      return this.emit({ type: 'freshness', freshness });
    this.sent = freshness === 'stale' ? undefined : { capture, repeats: 0 };
    this.emit({ type: 'capture', capture: { ...capture, screenshot: undefined }, freshness });
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.isReading || this.unreadSinceMs === undefined || this.closed.signal.aborted) return;
    const quietMs = this.readsWaitForCalm ? 0 : this.quietMs;
    const whenQuiet = Math.min(this.changedAtMs + quietMs, this.unreadSinceMs + PATIENCE_MS);
    const isBackingOff = this.idleBytes > 0 || !this.last;
    const backoffMs = isBackingOff ? (BACKOFF_MS[Math.min(this.fruitless, BACKOFF_MS.length) - 1] ?? 0) : 0;
    const pause = this.freshness === 'fresh' ? CONFIRM_AFTER_MS : backoffMs;
    this.timer = setTimeout(
      () => void this.read(),
      Math.max(0, Math.max(whenQuiet, this.readEndedAtMs + pause) - performance.now()),
    );
  }

  private async read(): Promise<void> {
    this.isReading = true;
    try {
      const beganMs = performance.now();
      const { reader } = await this.phone.capture({ quick: true }, this.closed.signal);
      this.readsWaitForCalm = isCalmDump(reader, performance.now() - beganMs);
    } catch (error) {
      if (this.closed.signal.aborted) return;
      [this.last, this.idleBytes, this.freshness] = [undefined, 0, 'stale'];
      this.sent = undefined;
      this.fruitless++;
      this.readEndedAtMs = performance.now();
      this.emit({ type: 'failed', failure: failureOf(error) });
    } finally {
      this.isReading = false;
      this.schedule();
    }
  }
}
