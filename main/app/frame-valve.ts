import type { MirrorEvent } from '../../shared/device/mirror';

/** About half a second of video. */
const MAX_UNSHOWN = 24;

/**
 * Keeps a slow window from building up a queue. H.264 frames depend on those before them, so once one is dropped all
 * are, until the window has caught up and the phone has sent a key frame.
 */
export class FrameValve {
  private unshown = 0;
  private state: 'open' | 'draining' | 'awaiting-key' = 'open';
  private waitingStill?: MirrorEvent;

  constructor(
    private readonly send: (event: MirrorEvent) => void,
    private readonly requestKeyFrame: () => void,
  ) {}

  pass(event: MirrorEvent): void {
    if (event.type === 'still') {
      this.waitingStill = this.unshown > 0 ? event : undefined;
      if (this.waitingStill) return;
    } else if (event.type === 'frame') {
      this.waitingStill = undefined;
      if (this.unshown >= MAX_UNSHOWN) this.state = 'draining';
      if (this.state === 'awaiting-key' && event.key) this.state = 'open';
      if (this.state !== 'open') return;
    } else {
      return this.send(event);
    }
    this.unshown++;
    this.send(event);
  }

  shown(count: number): void {
    this.unshown = Math.max(0, this.unshown - count);
    if (this.unshown > 0) return;
    if (this.state === 'draining') this.reset();
    if (this.waitingStill) this.pass(this.waitingStill);
  }

  /** Starts again from a key frame. */
  reset(): void {
    this.state = 'awaiting-key';
    this.requestKeyFrame();
  }
}
