import type { MirrorEvent, MirrorStatus } from '../../../shared/device/mirror';
import { sameSize, type Size } from '../../../shared/geometry';
import type { PictureEvent } from './method';

export interface Subscriber {
  listener: (event: MirrorEvent) => void;
  /** It can decode nothing until it has had a config and a key frame. */
  needsKeyFrame: boolean;
}

/** The subscribers of one mirror session. Each gets events in an order that it can decode, whenever it joined. */
export class MirrorSubscribers {
  readonly all = new Set<Subscriber>();
  private display?: Size;
  private status: MirrorStatus = { state: 'starting' };
  private config?: Uint8Array;
  private still?: Uint8Array;

  /** Sends a new subscriber the current status, display size and screenshot. */
  sendCurrentState(subscriber: Subscriber): void {
    if (!this.all.has(subscriber)) return;
    subscriber.listener({ type: 'status', status: this.status });
    if (this.display) subscriber.listener({ type: 'display', size: this.display });
    if (this.still) subscriber.listener({ type: 'still', png: this.still });
  }

  setStatus(status: MirrorStatus): void {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.broadcast({ type: 'status', status });
  }

  /** Forgets a stream that has ended. */
  clear(): void {
    this.display = this.config = this.still = undefined;
  }

  show(event: PictureEvent): void {
    switch (event.type) {
      case 'display':
        if (this.display && sameSize(this.display, event.size)) return;
        this.display = event.size;
        return this.broadcast(event);
      case 'still':
        this.still = event.png;
        return this.broadcast(event);
      case 'config':
        this.config = event.data;
        for (const subscriber of this.all) subscriber.needsKeyFrame = true;
        return;
      case 'frame':
        for (const subscriber of [...this.all]) {
          if (subscriber.needsKeyFrame && event.key && this.config) {
            subscriber.needsKeyFrame = false;
            subscriber.listener({ type: 'config', data: this.config });
          }
          if (!subscriber.needsKeyFrame && this.all.has(subscriber)) subscriber.listener(event);
        }
    }
  }

  private broadcast(event: MirrorEvent): void {
    for (const subscriber of [...this.all]) subscriber.listener(event);
  }
}
