import type { MirrorEvent } from '../../../shared/device/mirror';
import type { MirrorView } from '../phone';
import type { Viewer } from './audience';
import type { Handles } from './method';
import { Showing, type MirrorHost } from './showing';

/** One phone's picture. Viewers share one showing, which ends when the last of them leaves. */
export class Mirror {
  private showing?: Showing;
  private ended: Promise<unknown> = Promise.resolve();

  /** `liftFinger` ends a touch that a leaving viewer may have left down. */
  constructor(
    private readonly host: MirrorHost,
    private readonly liftFinger: () => void,
  ) {}

  /** scrcpy's control socket, while that is the method in use. */
  get remote(): Handles['remote'] {
    return this.showing?.handles.remote;
  }

  /** Whether a running video shows that the picture has not moved since that time. */
  isStillSince(sinceMs: number): boolean {
    return (this.showing?.movedAtMs ?? Infinity) < sinceMs;
  }

  open(listener: (event: MirrorEvent) => void): MirrorView {
    const showing = (this.showing ??= new Showing(this.host));
    const { audience } = showing;
    const viewer: Viewer = { listener, needsKeyFrame: true };
    const requestKeyFrame = (): void => {
      viewer.needsKeyFrame = true;
      showing.askForKeyFrame();
    };
    audience.viewers.add(viewer);
    // Not at once, so that the listener can use the view that this returns.
    queueMicrotask(() => audience.brief(viewer));
    requestKeyFrame();
    return {
      requestKeyFrame,
      close: () => {
        if (!audience.viewers.delete(viewer)) return;
        this.liftFinger();
        if (audience.viewers.size === 0) void this.close();
      },
    };
  }

  async close(): Promise<void> {
    this.liftFinger();
    this.ended = Promise.all([this.ended, this.showing?.end()]).then(() => {});
    this.showing = undefined;
    await this.ended;
  }

  /** The tree was read, so the picture has probably changed. */
  noteRead(): void {
    this.showing?.noteChange();
  }

  noteInput(outcome: 'sent' | 'blocked'): void {
    this.showing?.noteChange();
    this.showing?.handles.nudge?.();
    if (outcome === 'blocked') this.showing?.setObstacle('input-blocked', true);
  }
}
