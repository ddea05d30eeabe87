import type { ActionResult, Orientation } from '../../../shared/device/actions';
import { isLandscape } from '../../../shared/geometry';
import { pollUntil } from '../../waiting';
import type { Attachment } from '../attachment';
import { readWindowState, type WindowState } from '../facts/display';
import { TemporarySettings } from './temporary-settings';

/** Holds a phone's display upright or on its side, and puts its rotation settings back afterwards. */
export class RotationLock {
  /** By the quarter turns from the natural orientation. */
  private readonly locks: TemporarySettings[];

  constructor(private readonly attached: () => Attachment) {
    this.locks = ['0', '1'].map(
      (turns) =>
        new TemporarySettings(attached, {
          subject: `rotation-${turns}`,
          // In this order, the display turns back before the sensor takes over again.
          settings: [
            { table: 'system', name: 'user_rotation', value: turns },
            { table: 'system', name: 'accelerometer_rotation', value: '0' },
          ],
          whenDenied: 'The phone does not let adb change its rotation. Turn it by hand.',
        }),
    );
  }

  async turn(to: Orientation, signal: AbortSignal): Promise<ActionResult> {
    const { link } = this.attached();
    const read = (): Promise<WindowState> => readWindowState(link, signal);
    const isThere = ({ size }: WindowState): boolean => isLandscape(size) === (to === 'landscape');
    const before = await read();
    // A tablet may be landscape by nature.
    const turns = ((before.rotation ?? 0) + (isThere(before) ? 0 : 1)) % 2;
    await this.locks[1 - turns]!.close();
    await this.locks[turns]!.acquire(signal);
    const now = await pollUntil(read, isThere, { forMs: link.limits.focusMs, everyMs: link.limits.pollMs }, signal);
    return isThere(now) ? {} : { note: `The display is not ${to} yet. The app in front may keep its own orientation.` };
  }

  async reconcile(): Promise<void> {
    for (const lock of this.locks) await lock.reconcile();
  }

  async close(): Promise<void> {
    for (const lock of this.locks) await lock.close();
  }
}
