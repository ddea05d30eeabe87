import { KEY_CODES } from '../../../shared/device/actions';
import { LONG_PRESS_MS, type MirrorInput } from '../../../shared/device/mirror';
import { distanceBetween, dpToPx, mapPoint, type Point, sameSize, type Size } from '../../../shared/geometry';
import { scoped, JobQueue } from '../../waiting';
import type { Link } from '../adb/link';
import { readDisplay } from '../facts/display';
import type { MethodControls } from '../mirror/method';
import type { ScrcpyControl } from '../mirror/scrcpy-control';
import { slowStroke } from './scrolling';
import { hasKeysFor, type ShellInput } from './shell-input';
import { cannotType } from './typing';

type Touch = MirrorInput & { type: 'touch' };
type Wheel = MirrorInput & { type: 'wheel' };
type Remote = NonNullable<MethodControls['remote']>;

interface ManualInputHost {
  link: () => Link;
  remote: () => Remote | undefined;
  shell: (link: Link) => ShellInput;
  scrcpy: (link: Link, signal: AbortSignal) => Promise<ScrcpyControl>;
  onSent: () => void;
}

interface Finger {
  from: Point;
  at: Point;
  display: Size;
  downAt: number;
  /** Absent for a touch that the shell will play once it is over. */
  control?: ScrcpyControl;
}

const TOUCH_SLOP_DP = 8;
const NOTCH_DP = 64;
/** scrcpy's own client sends no more text than this in one message. */
const MAX_KEYED_TEXT = 300;

/** Sends the user's input on the mirror to the phone: live by scrcpy, or else a gesture at a time by the shell. */
export class ManualInput {
  private readonly jobs = new JobQueue();
  private finger?: Finger;
  /** The last input, if it is a queued wheel event. Later notches are added to it, so that a slow shell keeps up. */
  private waitingWheel?: Wheel;

  constructor(private readonly host: ManualInputHost) {}

  async send(input: MirrorInput): Promise<void> {
    const link = this.host.link();
    const { waitingWheel } = this;
    if (input.type === 'wheel' && waitingWheel && !this.host.remote()) {
      waitingWheel.notchesX += input.notchesX;
      waitingWheel.notchesY += input.notchesY;
      return;
    }
    const own = { ...input };
    const givenAt = performance.now();
    this.waitingWheel = own.type === 'wheel' ? own : undefined;
    await this.jobs.take(async () => {
      if (this.waitingWheel === own) this.waitingWheel = undefined;
      await this.deliver(own, link, givenAt);
      this.host.onSent();
    });
  }

  /** Ends a touch that a closing subscriber left down: now, as the mirror may end, and again after queued input. */
  releaseTouch(): void {
    this.lift();
    void this.jobs.take(() => Promise.resolve(this.lift()));
  }

  /** Cancels a touch that is still down, so that it neither sticks nor counts as a click. */
  private lift(): void {
    const { finger } = this;
    const remote = this.host.remote();
    this.finger = undefined;
    if (!remote || finger?.control !== remote.control) return;
    remote.control.touch('cancel', finger.at, remote.geometry());
    // The server forgets a finger only when it goes up.
    remote.control.touch('up', finger.at, remote.geometry());
  }

  private async deliver(input: MirrorInput, link: Link, givenAt: number): Promise<void> {
    const remote = this.host.remote();
    switch (input.type) {
      case 'touch':
        return this.touch(input, link, remote, givenAt);
      case 'wheel':
        if (!remote) return this.wheelByShell(input, link);
        if (!sameSize(input.display, remote.geometry().display)) return;
        return remote.control.wheel(input.point, remote.geometry(), input.notchesX, input.notchesY);
      case 'key':
        return remote ? remote.control.key(KEY_CODES[input.key]) : this.host.shell(link).keys(KEY_CODES[input.key]);
      case 'text':
        if (hasKeysFor(input.text) && !remote) return this.host.shell(link).text(input.text);
        if (hasKeysFor(input.text) && input.text.length <= MAX_KEYED_TEXT) return remote?.control.text(input.text);
        return scoped([link.signal], async (signal) => {
          const control = await this.host.scrcpy(link, signal).catch((cause) => Promise.reject(cannotType(cause)));
          await control.paste(input.text, { signal });
        });
    }
  }

  private async touch(touch: Touch, link: Link, remote: Remote | undefined, givenAt: number): Promise<void> {
    const { phase, display } = touch;
    const point = mapPoint(touch.point, display, display);
    if (phase === 'down') {
      this.lift();
      this.finger = { from: point, at: point, display, downAt: givenAt, control: remote?.control };
    }
    const { finger } = this;
    if (!finger) return;
    const stale = !sameSize(display, finger.display) || (remote && !sameSize(display, remote.geometry().display));
    if (stale && phase === 'down') finger.control = undefined;
    if (stale || finger.control !== remote?.control) return this.lift();

    finger.at = point;
    if (phase === 'up') this.finger = undefined;
    if (remote) remote.control.touch(phase, point, remote.geometry());
    else if (phase === 'up') await this.playByShell(finger, givenAt - finger.downAt, link);
  }

  private async playByShell({ from, at, display }: Finger, pressedMs: number, link: Link): Promise<void> {
    const now = await readDisplay(link);
    if (!sameSize(now.size, display)) return;
    const moved = distanceBetween(from, at) > dpToPx(TOUCH_SLOP_DP, now);
    if (!moved && pressedMs < LONG_PRESS_MS) return this.host.shell(link).tap(from);
    return this.host.shell(link).swipe(from, moved ? at : from, Math.min(3000, Math.max(50, pressedMs)));
  }

  private async wheelByShell({ point, display, notchesX, notchesY }: Wheel, link: Link): Promise<void> {
    const now = await readDisplay(link);
    if (!sameSize(now.size, display)) return;
    // A fraction of a notch would move the finger so little that it tapped.
    const travel = (notches: number): number =>
      Math.sign(notches) * dpToPx(NOTCH_DP * Math.max(0.5, Math.abs(notches)), now);
    const to = mapPoint([point[0] - travel(notchesX), point[1] - travel(notchesY)], display, display);
    if (distanceBetween(point, to) <= 2 * dpToPx(TOUCH_SLOP_DP, now)) return;
    await this.host.shell(link).swipe(point, to, slowStroke(point, to, now).durationMs);
  }
}
