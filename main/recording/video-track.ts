import type { MirrorEvent } from '../../shared/device/mirror';
import type { Frame } from '../../shared/recording/media';
import type { MirrorView, Phone } from '../device/phone';

const PIECE_MS = 1000;
const PIECE_BYTES = 4 * 2 ** 20;
/** Frames that wait for a clean tree are dropped once they pass this size. */
const MAX_WAITING_BYTES = 32 * 2 ** 20;

/** The video of one recording. It stores the mirror's frames in pieces, and leaves out those that may show a secret. */
export class VideoTrack {
  private readonly view: MirrorView;
  private readonly timer = setInterval(() => this.state === 'open' && this.flush(), PIECE_MS).unref();
  /** `open` stores every frame, `buffering` stores them once the next tree shows no secret, and `paused` drops them. */
  private state: 'open' | 'buffering' | 'paused' = 'open';
  private frames: Frame[] = [];
  private bytes = 0;
  private config?: Uint8Array;
  private needsKey = true;
  /** From the phone's clock to the recording's. The frame that came quickest tells it best. */
  private offsetMs = Infinity;
  private lastMs = -1;

  constructor(
    phone: Phone,
    private readonly nowMs: () => number,
    private readonly keep: (frames: Frame[]) => void,
  ) {
    this.view = phone.openMirror((event) => this.take(event));
  }

  /** A secret is about to be typed. Earlier frames are kept, unless they were waiting for a clean tree. */
  pause(): void {
    if (this.state === 'open') this.flush();
    this.drop();
  }

  /** Stores every frame again, from the next key frame on. */
  resume(): void {
    if (this.state === 'paused') this.view.requestKeyFrame();
    this.state = 'open';
  }

  /** Tells what the tree that was read at `atMs` showed. */
  noteTreeChecked(isClean: boolean, atMs: number): void {
    if (!isClean) return this.drop();
    if (this.state === 'paused') this.view.requestKeyFrame();
    this.flush(atMs);
    this.state = 'buffering';
  }

  close(): void {
    clearInterval(this.timer);
    this.view.close();
    if (this.state === 'open') this.flush();
    this.drop();
  }

  private drop(): void {
    [this.state, this.frames, this.bytes, this.needsKey] = ['paused', [], 0, true];
  }

  private take(event: MirrorEvent): void {
    // That way of mirroring gives no video, and its screenshots would only slow the run.
    if (event.type === 'status' && event.status.method === 'screenshots') return this.view.close();
    if (event.type === 'config') [this.config, this.offsetMs] = [event.data, Infinity];
    if (event.type !== 'frame' || this.state === 'paused' || (this.needsKey && !event.key)) return;
    const isFirst = this.needsKey;
    this.needsKey = false;
    this.offsetMs = Math.min(this.offsetMs, this.nowMs() - event.ptsUs / 1000);
    this.lastMs = Math.max(this.lastMs + 1, Math.round(this.offsetMs + event.ptsUs / 1000));
    this.frames.push({ atMs: this.lastMs, data: event.data, config: event.key ? this.config : undefined });
    this.bytes += event.data.length;
    if (this.state === 'open' && (isFirst || this.bytes > PIECE_BYTES)) this.flush();
    if (this.bytes > MAX_WAITING_BYTES) this.drop();
  }

  /** Each key frame begins a piece, so that a player can start there. */
  private flush(untilMs = Infinity): void {
    const due = this.frames.splice(0, this.frames.findLastIndex(({ atMs }) => atMs <= untilMs) + 1);
    this.bytes = this.frames.reduce((sum, { data }) => sum + data.length, 0);
    while (due.length > 0) {
      const nextKey = due.findIndex(({ config }, at) => at > 0 && config);
      this.keep(due.splice(0, nextKey < 0 ? due.length : nextKey));
    }
  }
}
