import { EventEmitter } from 'node:events';
import { resolveAgain } from '../../shared/agent/steps/recheck';
import { resolveStep } from '../../shared/agent/steps/resolve';
import { initialRunState } from '../../shared/agent/run-state';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import type { ParamsOf, WatchedRun, WindowReview } from '../../shared/api';
import type { ActionResult, PhoneAction } from '../../shared/device/actions';
import type { MirrorInput } from '../../shared/device/mirror';
import type { CaptureId, PhoneCapture } from '../../shared/device/phones';
import { TapscopeError } from '../../shared/errors';
import type { Phone } from '../device/phone';
import { Lease } from './lease';
import { RecentCaptures } from './recent-captures';
import { Watch } from './run-session';
import type { ManualInputObserver } from './observers';

/** A window, a tab or a command. Only its identity matters. */
export type Client = object;

/** The only way to act on one phone. While a party has a run on it, the others can only watch or take over. */
export class Gate extends EventEmitter<{ driver: []; input: [] }> {
  private readonly captures = new RecentCaptures();
  private driving?: { client: Client; lease: Lease };
  /** The party whose runs a window has put on hold, or taken over. It outlives the run, which could simply begin again. */
  private pausedClient?: Client;
  /** Set while the phone is being recorded. */
  manual?: ManualInputObserver;

  constructor(private readonly phone: Phone) {
    super();
    this.setMaxListeners(0);
    phone.onCapture((capture) => this.captures.keep(capture));
  }

  /** The run under way, unless it is `party`'s own. */
  othersRun(client: Client): WatchedRun | undefined {
    const driving = this.driving;
    return driving?.client === client ? undefined : driving?.lease.watch.snapshot(driving.lease.isHolding);
  }

  begin(client: Client, { driver, goal, budgets, approval }: Omit<ParamsOf<'run.begin'>, 'phone'>): Lease {
    if (this.driving) throw busy(this.driving.lease.watch.driver);
    const watch = new Watch(driver, initialRunState(goal, budgets), () => this.emit('driver'));
    const lease = new Lease(this.phone, this.captures, watch, approval, {
      noteInput: () => this.emit('input'),
      liftHold: () => this.hold(false),
    });
    lease.hold(client === this.pausedClient);
    this.driving = { client, lease };
    lease.ended.addEventListener('abort', () => {
      this.driving = undefined;
      this.emit('driver');
    });
    this.emit('driver');
    return lease;
  }

  /** `begin`, unless a process that does not use this gate is driving the phone. */
  async beginAlone(client: Client, order: Parameters<Gate['begin']>[1], signal: AbortSignal): Promise<Lease> {
    if (this.driving) throw busy(this.driving.lease.watch.driver);
    const giveUp = await this.phone.claim();
    try {
      signal.throwIfAborted();
      const lease = this.begin(client, order);
      lease.ended.addEventListener('abort', () => void giveUp());
      return lease;
    } catch (error) {
      await giveUp();
      throw error;
    }
  }

  hold(isHolding: boolean): void {
    this.pausedClient = isHolding ? this.driving?.client : undefined;
    this.driving?.lease.hold(isHolding);
    this.emit('driver');
  }

  review(ticket: string, review: WindowReview): void {
    this.driving?.lease.watch.answer(ticket, review);
    if (review.kind === 'approve') this.hold(false);
  }

  async takeOver(): Promise<void> {
    this.hold(true);
    await this.driving?.lease.end(new TapscopeError('taken-over', 'The user took over the phone in the window.'));
  }

  /** The user's hand on the mirror. */
  async input(client: Client, input: MirrorInput): Promise<void> {
    // A finger that is down must be able to lift, whoever began to drive meanwhile.
    if (input.type !== 'touch' || input.phase !== 'up') this.admit(client);
    const send = (): Promise<void> => this.phone.input(input);
    await (this.manual ? this.manual.input(input, send) : send());
  }

  /** A step that the user takes directly. Asking for it is approval enough, but it is validated like any other. */
  async act(client: Client, captureId: CaptureId, step: PhoneStep, signal: AbortSignal): Promise<ActionResult> {
    this.admit(client);
    if (step.type === 'launch_app' || step.type === 'open_link' || step.type === 'key') {
      return this.perform(step, undefined, step, signal);
    }
    const capture = this.captures.get(captureId);
    const planned = { ...resolveStep(step, capture), step, capture };
    const fresh = await this.phone.capture({}, signal);
    const again = resolveAgain(planned, fresh);
    this.admit(client);
    return this.perform(again.step, fresh, again.action, signal);
  }

  private perform(
    step: PhoneStep,
    chosenOn: PhoneCapture | undefined,
    action: PhoneAction,
    signal: AbortSignal,
  ): Promise<ActionResult> {
    const send = (): Promise<ActionResult> => this.phone.perform(action, signal);
    return this.manual ? this.manual.act(step, chosenOn, send) : send();
  }

  /** Lets `party` touch the phone by hand, or throws `busy`. */
  admit(client: Client): void {
    if (this.driving && this.driving.client !== client) throw busy(this.driving.lease.watch.driver);
    this.driving?.lease.noteTouch();
    this.emit('input');
  }
}

function busy(driver: string): TapscopeError {
  return new TapscopeError(
    'busy',
    `A run from ${driver} is driving this phone. Wait for it, or take over in the window.`,
  );
}
