import delay from 'delay';
import type { MirrorMethod, MirrorStatus } from '../../../shared/device/mirror';
import { hasCode, messageOf } from '../../../shared/errors';
import { ignore, newLifetime, scoped, unlessAborted } from '../../waiting';
import { isLinkFailure } from '../adb/failures';
import type { Link } from '../adb/link';
import { SECURE_SCREEN } from '../facts/screenshot';
import { readBlackout } from '../facts/system';
import { INPUT_BLOCKED } from '../input/shell-input';
import { wake } from '../input/wake';
import type { Limits } from '../limits';
import { MirrorSubscribers } from './subscribers';
import type { MethodControls, MethodContext, Obstacle } from './method';
import { BEST_FIRST, runMethod } from './methods';
import { PictureMotion } from './picture-motion';
import type { ServerSource } from './scrcpy-server';

export interface MirrorHost {
  /** Throws while the phone is away. */
  link: () => Link;
  /** Resolves when the phone's link or state next changes. */
  nextChange: () => Promise<void>;
  scrcpyServer: ServerSource;
  limits: Limits;
}

const EXPLANATIONS: Record<Obstacle, string> = {
  'input-blocked': INPUT_BLOCKED,
  'secure-screen': SECURE_SCREEN,
  'screen-off': "The phone's screen is off. Wake it with the power button below the picture.",
};

const UNRESPONSIVE =
  'The phone does not answer, so this picture may be old. Check its cable or Wi-Fi. Tapscope carries on when it answers.';

/** A method that dies this often in a row, each time soon after its first picture, is given up for the next. */
const MAX_QUICK_DEATHS = 4;
/** In pauses of `retryMs`. */
const QUICK_DEATH_PAUSES = 5;

/** One running mirror of a phone. It uses the best method that works, and restarts when that method or the link fails. */
export class MirrorSession {
  readonly subscribers = new MirrorSubscribers();
  controls: MethodControls = {};
  private readonly lifetime = newLifetime();
  private ending = false;
  private phase: Omit<MirrorStatus, 'notice'> = { state: 'starting' };
  /** Why the better methods are not in use, or why the phone is away. */
  private reasons: string[] = [];
  private readonly obstacles = new Set<Obstacle>();
  /** The server file that scrcpy was last started from, unless there was none. */
  private triedServer?: Uint8Array;
  private keyFrameDue = true;
  private isUnresponsive = false;
  private windowMayDiffer = true;
  private readonly motion = new PictureMotion();

  constructor(private readonly host: MirrorHost) {
    // Started in a microtask, so that the first subscriber has joined. It runs until `end`.
    queueMicrotask(() => void this.followPhone(this.lifetime.signal).catch(ignore));
  }

  async end(): Promise<void> {
    this.ending = true;
    this.subscribers.all.clear();
    await this.controls.finish?.();
    this.lifetime.abort();
  }

  /** Each request restarts the encoder, so those that come while a key frame is on its way are not passed on. */
  askForKeyFrame(): void {
    if (this.keyFrameDue) return;
    this.keyFrameDue = true;
    this.controls.restart?.();
  }

  /** When the picture last moved. Undefined unless a video is running, since screenshots come too seldom to tell. */
  get movedAtMs(): number | undefined {
    const isFilming = this.phase.state === 'live' && this.phase.method !== 'screenshots' && !this.isUnresponsive;
    return isFilming ? this.motion.movedAtMs : undefined;
  }

  get hasFallenBack(): boolean {
    return this.phase.method !== undefined && this.phase.method !== 'scrcpy';
  }

  noteChange(): void {
    this.windowMayDiffer = true;
  }

  setObstacle(obstacle: Obstacle, present: boolean): void {
    if (present) this.obstacles.add(obstacle);
    else this.obstacles.delete(obstacle);
    this.report(this.phase);
  }

  private report(phase: MirrorSession['phase']): void {
    this.phase = phase;
    if (this.isUnresponsive)
      return this.subscribers.setStatus({ ...phase, state: 'unresponsive', notice: UNRESPONSIVE });
    const notice = [...[...this.obstacles].map((obstacle) => EXPLANATIONS[obstacle]), ...this.reasons].join(' ');
    this.subscribers.setStatus(notice ? { ...phase, notice } : phase);
  }

  private async followPhone(signal: AbortSignal): Promise<void> {
    while (!this.ending) {
      const change = this.host.nextChange();
      let link: Link | undefined;
      try {
        link = this.host.link();
        await this.mirrorOn(link, signal);
      } catch (error) {
        this.controls = {};
        this.obstacles.clear();
        this.isUnresponsive = false;
        this.reasons = [messageOf(error)];
        this.report({ state: 'waiting' });
        await scoped([signal], (scope) =>
          link
            ? Promise.race([change, delay(this.host.limits.retryMs, { signal: scope })])
            : unlessAborted(change, scope),
        );
      }
    }
  }

  /** Tries the methods, best first. Returns to have the best retried, and throws if the link fails or none is left. */
  private mirrorOn(link: Link, signal: AbortSignal): Promise<void> {
    return scoped([signal, link.signal], async (scope) => {
      this.reasons = [];
      void this.watchWindow(link, scope).catch(ignore);
      void this.watchForHang(link, scope).catch(ignore);
      const best = await this.keepRunning('scrcpy', link, scope);
      const fallBack = async (): Promise<never> => {
        await wake(link, scope);
        let failure = best;
        for (const method of BEST_FIRST.slice(1)) {
          this.reasons.push(messageOf(failure));
          failure = await this.keepRunning(method, link, scope);
        }
        throw failure;
      };
      await Promise.race([fallBack(), this.otherServerFileFound(scope)]);
    });
  }

  /** Runs a method, restarting it while that is worthwhile, and returns its last failure. Throws if the link failed. */
  private async keepRunning(method: MirrorMethod, link: Link, signal: AbortSignal): Promise<unknown> {
    const { retryMs } = this.host.limits;
    for (let quickDeaths = 0; ;) {
      let liveAt: number | undefined;
      this.keyFrameDue = true;
      this.subscribers.clear();
      this.report({ state: 'starting', method });
      const failure = await runMethod(method, this.contextFor(link), signal, () => {
        liveAt = performance.now();
        this.report({ state: 'live', method });
      }).catch((error: unknown) => error);
      signal.throwIfAborted();
      this.controls = {};
      if (this.ending || isLinkFailure(failure)) throw failure;
      // A stream also ends when the link drops, which adb may not have reported yet.
      await link.run(['echo'], { signal });
      if (liveAt === undefined) return failure;
      quickDeaths = performance.now() - liveAt < QUICK_DEATH_PAUSES * retryMs ? quickDeaths + 1 : 0;
      if (quickDeaths === MAX_QUICK_DEATHS) return failure;
    }
  }

  private contextFor(link: Link): MethodContext {
    return {
      link,
      scrcpyServer: async (signal) => {
        this.triedServer = undefined;
        const file = await this.host.scrcpyServer(signal);
        this.triedServer = file.bytes;
        return file;
      },
      wake: true,
      onControls: (controls) => (this.controls = controls),
      onObstacle: (obstacle) => this.setObstacle(obstacle, true),
      show: (event) => {
        if (event.type === 'config' || (event.type === 'frame' && event.key))
          this.keyFrameDue = event.type === 'config';
        if (event.type === 'still') this.noteChange();
        if (event.type === 'frame') this.motion.noteFrame(event.data.length, performance.now());
        this.subscribers.show(event);
      },
    };
  }

  /** Resolves when a different scrcpy server file is available, because the user named one or the network came back. */
  private async otherServerFileFound(signal: AbortSignal): Promise<void> {
    for (;;) {
      await delay(2 * this.host.limits.watchMs, { signal });
      const file = await this.host.scrcpyServer(signal).catch(ignore);
      if (file && (!this.triedServer || Buffer.compare(file.bytes, this.triedServer) !== 0)) return;
    }
  }

  /** A hung phone sends no frames, and neither does a still screen, so only a command tells them apart. */
  private async watchForHang(link: Link, signal: AbortSignal): Promise<void> {
    const { pingMs, answerMs } = this.host.limits;
    for (;;) {
      await delay(pingMs, { signal });
      const isUnresponsive = await link.run(['echo'], { signal, limitMs: answerMs }).then(
        () => false,
        (error: unknown) => hasCode(error, 'timeout'),
      );
      signal.throwIfAborted();
      this.isUnresponsive = isUnresponsive;
      this.report(this.phase);
    }
  }

  /** Keeps checking whether the phone is asleep or shows a secure window, to explain a black picture. */
  private async watchWindow(link: Link, signal: AbortSignal): Promise<void> {
    this.windowMayDiffer = true;
    for (;;) {
      if (this.windowMayDiffer) {
        this.windowMayDiffer = false;
        const blackout = await readBlackout(link, signal).catch(ignore);
        if (blackout) {
          this.setObstacle('screen-off', blackout.isAsleep);
          this.setObstacle('secure-screen', blackout.isSecure);
        }
      }
      await delay(this.host.limits.watchMs, { signal });
    }
  }
}
