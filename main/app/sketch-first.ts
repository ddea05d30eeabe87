import type { TreeEvent } from '../../shared/api';
import type { Emit } from '../../shared/rpc/server';
import { sketchOf } from '../../shared/semantic/sketch';

/** Long enough for the window to have drawn a frame. */
const HEAD_START_MS = 25;

/** A tree that ends a stale overlay follows its own boxes, which take a fraction of the time to pass and draw. */
export class SketchFirst {
  private isStale = true;
  private held?: { event: TreeEvent; timer: NodeJS.Timeout };

  constructor(private readonly emit: Emit) {}

  pass(event: TreeEvent): void {
    this.release();
    const wasStale = this.isStale;
    this.isStale = event.type === 'failed' || event.freshness === 'stale';
    if (event.type !== 'capture' || !wasStale || this.isStale) return this.emit('tree', event);
    this.emit('sketch', sketchOf(event.capture));
    this.held = { event, timer: setTimeout(() => this.release(), HEAD_START_MS) };
  }

  close(): void {
    clearTimeout(this.held?.timer);
    this.held = undefined;
  }

  private release(): void {
    const event = this.held?.event;
    this.close();
    if (event) this.emit('tree', event);
  }
}
