import { EventEmitter } from 'node:events';
import { resolveAgain } from '../../shared/agent/steps/recheck';
import { resolveStep } from '../../shared/agent/steps/resolve';
import { RejectedSteps } from '../../shared/agent/policy/rejected-steps';
import type { Pace, WatchedRun, WindowAnswer } from '../../shared/agent/session';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import type { ActionResult, PhoneAction } from '../../shared/device/actions';
import type { MirrorInput } from '../../shared/device/mirror';
import type { CaptureId, PhoneCapture } from '../../shared/device/phones';
import { messageOf, TapscopeError } from '../../shared/errors';
import { KnownSecrets } from '../../shared/redaction/known-secrets';
import { Secrets } from '../../shared/redaction/secrets';
import type { Phone } from '../device/phone';
import { Lease } from './lease';
import { RecentCaptures } from './recent-captures';
import { RunSession, type SessionOrder } from './run-session';
import type { ManualInputObserver } from './observers';

/** A window, a tab or a command. Only its identity matters. */
export type Client = object;

/** Stands for every `tapscope phone` command, though each has a connection of its own. */
const SHELL: Client = {};

/** The only way to act on one phone. While a client has a run on it, the others can only watch or take over. */
export class Gate extends EventEmitter<{ driver: []; input: [] }> {
  private readonly captures = new RecentCaptures();
  private driving?: { client: Client; party: Client; lease: Lease };
  /** The client whose run a window has paused or taken over. Its next run begins paused, or it could simply start again. */
  private pausedClient?: Client;
  /** For each client, since an MCP client's run ends whenever it is idle. */
  private readonly rejected = new WeakMap<Client, RejectedSteps>();
  /** Set while the phone is being recorded. */
  manualObserver?: ManualInputObserver;

  constructor(
    private readonly phone: Phone,
    private readonly known = new KnownSecrets(),
  ) {
    super();
    this.setMaxListeners(0);
    phone.onCapture((capture) => this.captures.keep(capture));
    phone.onCapture((capture) => known.noteCapture(capture));
  }

  /** The session of the run under way. */
  get session(): RunSession | undefined {
    return this.driving?.lease.session;
  }

  /** The run under way, unless it is `client`'s own. */
  othersRun(client: Client): WatchedRun | undefined {
    return this.driving?.client === client ? undefined : this.session?.snapshot();
  }

  begin(client: Client, order: SessionOrder): Lease {
    if (this.session) throw busy(this.session);
    const party = order.isFromShell ? SHELL : client;
    if (order.pace && party === this.pausedClient) this.pausedClient = undefined;
    const pace = party === this.pausedClient ? 'paused' : order.pace;
    const session = new RunSession({ ...order, pace }, () => this.emit('driver'));
    // A user who has pressed Run begins afresh.
    const rejected = (!order.pace && this.rejected.get(party)) || new RejectedSteps();
    this.rejected.set(party, rejected);
    const lease = new Lease(this.phone, this.captures, session, rejected, new Secrets(this.known), () =>
      this.emit('input'),
    );
    this.driving = { client, party, lease };
    lease.ended.addEventListener('abort', () => {
      session.end(messageOf(lease.ended.reason));
      this.driving = undefined;
      this.emit('driver');
    });
    this.emit('driver');
    return lease;
  }

  /** `begin`, unless a process that does not use this gate is driving the phone. */
  async beginAlone(client: Client, order: SessionOrder, signal: AbortSignal): Promise<Lease> {
    if (this.session) throw busy(this.session);
    const giveUp = await this.phone.claim();
    try {
      signal.throwIfAborted();
      const lease = this.begin(client, order);
      lease.ended.addEventListener('abort', giveUp);
      return lease;
    } catch (error) {
      giveUp();
      throw error;
    }
  }

  setPace(pace: Pace): void {
    this.pausedClient = pace === 'paused' ? this.driving?.party : undefined;
    this.session?.setPace(pace);
  }

  /** A window's answer to what the run is waiting for. */
  answer(request: string, answer: WindowAnswer): void {
    const lease = this.driving?.lease;
    lease?.session.answer(
      request,
      'captureId' in answer ? { ...answer, chosenOn: lease.captureOf(answer.captureId) } : answer,
    );
  }

  async takeOver(): Promise<void> {
    this.setPace('paused');
    await this.driving?.lease.end(new TapscopeError('taken-over', 'The user took over the phone in the window.'));
  }

  /** The user's hand on the mirror. */
  async input(client: Client, input: MirrorInput): Promise<void> {
    // A finger that is down must be able to lift, whoever began to drive meanwhile.
    if (input.type !== 'touch' || input.phase !== 'up') this.admit(client);
    const send = (): Promise<void> => this.phone.input(input);
    await (this.manualObserver ? this.manualObserver.input(input, send) : send());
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
    if (action.type === 'read' || step.type === 'paste')
      throw new TapscopeError('unsupported', `Only a run can ${step.type}. Begin one, and propose the step there.`);
    const send = (): Promise<ActionResult> => this.phone.perform(action, signal);
    return this.manualObserver ? this.manualObserver.act(step, chosenOn, send) : send();
  }

  /** Lets `client` touch the phone by hand, or throws `busy`. */
  admit(client: Client): void {
    if (this.driving && this.driving.client !== client) throw busy(this.driving.lease.session);
    this.driving?.lease.noteTouch();
    this.emit('input');
  }
}

function busy({ driver }: RunSession): TapscopeError {
  return new TapscopeError(
    'busy',
    `A run from ${driver} is driving this phone. Wait for it, or take over in the window.`,
  );
}
