import type { CaptureId, PhoneCapture } from '../../shared/device/phones';
import { TapscopeError } from '../../shared/errors';

const KEPT = 24;

/** The captures whose ids may still be acted on. */
export class RecentCaptures {
  private readonly byId = new Map<CaptureId, PhoneCapture>();

  keep(capture: PhoneCapture): void {
    this.byId.set(capture.id, { ...capture, screenshot: undefined });
    for (const id of [...this.byId.keys()].slice(0, -KEPT)) this.byId.delete(id);
  }

  get(id: CaptureId): PhoneCapture {
    const capture = this.byId.get(id);
    if (capture) return capture;
    throw new TapscopeError(
      'changed',
      'That capture is too old to act on. Pick the target again on the current screen.',
    );
  }
}
