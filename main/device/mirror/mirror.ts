import type { MirrorEvent } from '../../../shared/device/mirror';
import type { MirrorView } from '../phone';
import type { Subscriber } from './subscribers';
import type { MethodControls } from './method';
import { MirrorSession, type MirrorHost } from './mirror-session';

/** The mirror of one phone. It starts a `MirrorSession` for the first subscriber, and ends it when the last one leaves. */
export class Mirror {
  private session?: MirrorSession;
  private ended: Promise<unknown> = Promise.resolve();

  /** `releaseTouch` ends a touch that a closing subscriber may have left down. */
  constructor(
    private readonly host: MirrorHost,
    private readonly releaseTouch: () => void,
  ) {}

  /** scrcpy's control socket, while that is the method in use. */
  get remote(): MethodControls['remote'] {
    return this.session?.controls.remote;
  }

  /** Whether it runs by another method, because scrcpy did not work. */
  get hasFallenBack(): boolean {
    return this.session?.hasFallenBack ?? false;
  }

  /** Whether a running video shows that the picture has not moved since that time. */
  isStillSince(sinceMs: number): boolean {
    return (this.session?.movedAtMs ?? Infinity) < sinceMs;
  }

  open(listener: (event: MirrorEvent) => void): MirrorView {
    const session = (this.session ??= new MirrorSession(this.host));
    const { subscribers } = session;
    const subscriber: Subscriber = { listener, needsKeyFrame: true };
    const requestKeyFrame = (): void => {
      subscriber.needsKeyFrame = true;
      session.askForKeyFrame();
    };
    subscribers.all.add(subscriber);
    // Not at once, so that the listener can use the view that this returns.
    queueMicrotask(() => subscribers.sendCurrentState(subscriber));
    requestKeyFrame();
    return {
      requestKeyFrame,
      close: () => {
        if (!subscribers.all.delete(subscriber)) return;
        this.releaseTouch();
        if (subscribers.all.size === 0) void this.close();
      },
    };
  }

  async close(): Promise<void> {
    this.releaseTouch();
    this.ended = Promise.all([this.ended, this.session?.end()]);
    this.session = undefined;
    await this.ended;
  }

  /** The tree was read, so the picture has probably changed. */
  noteRead(): void {
    this.session?.noteChange();
  }

  noteInput(outcome: 'sent' | 'blocked'): void {
    this.session?.noteChange();
    this.session?.controls.noteInput?.();
    if (outcome === 'blocked') this.session?.setObstacle('input-blocked', true);
  }
}
