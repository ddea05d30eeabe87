import { randomUUID } from 'node:crypto';
import type { ObserveOptions } from '../../shared/agent/ports';
import type { Review } from '../../shared/agent/session';
import type { CaptureId, Observation } from '../../shared/device/phones';
import type { Proposal, Rechecked, StepRequest } from '../../shared/agent/steps/proposal';
import { type Risk, type Ruling, whyApprovalIsDue } from '../../shared/agent/policy/approval';
import type { RejectedSteps } from '../../shared/agent/policy/rejected-steps';
import type { RuledStep } from '../../shared/agent/policy/rules/judge';
import type { RunEvent } from '../../shared/agent/run-state';
import { tapAfterTyping } from '../../shared/agent/steps/after-typing';
import { changedError, heldCardOf, type Planned, resolveAgain } from '../../shared/agent/steps/recheck';
import { type Resolved, resolveStep } from '../../shared/agent/steps/resolve';
import { mentionsSecret, type Secrets } from '../../shared/redaction/secrets';
import { type PhoneStep, type Query, targetOf } from '../../shared/agent/steps/steps';
import type { ActionResult } from '../../shared/device/actions';
import type { Abilities, MediaSession } from '../../shared/device/facts';
import { failureOf, TapscopeError } from '../../shared/errors';
import type { CaptureOptions, Phone } from '../device/phone';
import { unlessAborted } from '../waiting';
import { applyRules } from './apply-rules';
import { Moves } from './moves';
import { FormFill, type Judgement } from './form-fill';
import { observe } from './observe';
import { requirePictureStill } from './picture-still';
import { answerQuery } from './queries';
import type { RecentCaptures } from './recent-captures';
import type { RunSession } from './run-session';
import type { RunObserver } from './observers';

interface Ticket {
  proposal: Proposal;
  planned: Planned & { capture: Observation };
  ruling: Ruling;
  isApproved: boolean;
  /** The form that it is a step of. */
  form?: FormFill;
  /** The pause that it was approved in, and which so does not keep it back. */
  approvedIn?: object;
  /** The action as found on a fresh capture. Any touch by the user voids it. */
  fresh?: Resolved & { capture: Observation; atMs: number };
}

/** How long a fresh look stays fresh. */
const FRESH_MS = 15_000;

/**
 * One run's right to drive a phone. A step goes propose, approve (where due), recheck, send; each stage refuses a step that
 * has skipped one before it, and sending spends the ticket with its approval.
 */
export class Lease {
  private readonly ending = new AbortController();
  private readonly awake: Promise<(() => Promise<void>) | undefined>;
  private readonly moves: Moves;
  private observed?: Observation;
  private ticket?: Ticket;
  /** The form whose step was sent last. Any proposal but its next step ends it. */
  private form?: FormFill;
  private touches = 0;
  observer?: RunObserver;

  constructor(
    readonly phone: Phone,
    private readonly captures: RecentCaptures,
    readonly session: RunSession,
    private readonly rejected: RejectedSteps,
    private readonly secrets: Secrets,
    private readonly noteInput: () => void,
  ) {
    this.moves = new Moves(phone, { scrub: (text) => secrets.scrub(text), add: (value) => this.addSecret(value) });
    // Some phones refuse the settings. Their run goes on, and their screen may time out.
    this.awake = phone.keepAwake().catch(() => undefined);
  }

  /** Aborts, with the reason, when the run has ended. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  async end(reason = new TapscopeError('closed', 'The run has ended.')): Promise<void> {
    if (this.ended.aborted) return;
    this.ending.abort(reason);
    await this.moves.end();
    await (await this.awake)?.().catch(() => undefined);
  }

  noteTouch(): void {
    this.touches++;
    this.moves.forgetReading();
    if (this.ticket) this.ticket.fresh = undefined;
  }

  addSecret(value: string): string {
    const placeholder = this.secrets.add(value, this.observed);
    this.observer?.secretGiven(value);
    return placeholder;
  }

  async observe({ screenshot, fresh }: ObserveOptions, signal: AbortSignal): Promise<Observation> {
    return (this.observed = await this.look('observed', { settle: true, screenshot, reuse: !fresh }, signal));
  }

  /** A recent capture, as the run may see it. */
  captureOf(id: CaptureId): Observation {
    return this.observed?.id === id ? this.observed : this.secrets.scrubCapture(this.captures.get(id));
  }

  async propose(request: StepRequest): Promise<Proposal> {
    const { captureId, step, points, hold, isWritten, moreFields, continuesForm } = request;
    this.ended.throwIfAborted();
    const begun = continuesForm ? this.form : undefined;
    this.ticket = this.form = undefined;
    if (continuesForm && !begun) throw changedError('no form is being filled any more.');
    const capture = this.captureOf(captureId);
    const resolved = await this.moves.complete(resolveStep(step, capture, points), capture, this.ended);
    if (resolved.action.type === 'type') this.secrets.fill(resolved.action.text);
    const risk = await assess(step, resolved, capture);
    const isRejected = this.rejected.has({ ...resolved, display: capture.size });
    const askedFor = isRejected ? 'You rejected this step before.' : hold;
    const { ruling, offer } = await this.applyRules({ ...resolved, step, capture }, askedFor, this.ended);
    begun?.requireNext(resolved, capture, { risk, ruling, isRejected });
    const judge = (field: PhoneStep, typing: Resolved): Promise<Judgement> => this.judgeField(field, typing, capture);
    const listed = !begun && moreFields?.length ? await FormFill.plan(step, moreFields, capture, judge) : undefined;
    const isCovered = begun?.covers(resolved.action) || (isWritten && ruling.kind !== 'hold');
    const approvalDue = isCovered
      ? askedFor
      : whyApprovalIsDue(this.session.approval, risk, askedFor, listed?.isAllowed === false ? undefined : ruling);
    const proposal = this.withPause({
      ...resolved,
      ticket: randomUUID(),
      display: capture.size,
      risk,
      card: heldCardOf(resolved, capture, risk),
      form: listed?.listing,
      approvalDue: isRejected && approvalDue !== askedFor ? `${askedFor} ${approvalDue}` : approvalDue,
      offer: listed ? undefined : offer,
    });
    this.ticket = {
      proposal,
      planned: { ...resolved, step, capture, points, risk },
      ruling,
      isApproved: false,
      form: begun ?? listed,
    };
    this.observer?.proposed(capture, proposal);
    return proposal;
  }

  approve(id: string): void {
    const ticket = this.ticketFor(id);
    ticket.isApproved = true;
    this.session.noteApproval();
    ticket.approvedIn = this.session.pause;
    if (ticket.form && ticket.proposal.form) ticket.form.isApproved = true;
    this.rejected.remove(ticket.proposal);
  }

  /** Takes in what the loop has done. That is how the gate hears of a rejection on a terminal or through a client. */
  report(event: RunEvent): void {
    const turn = event.type === 'turn' ? event.turn : undefined;
    if (turn?.status === 'rejected') {
      if (turn.proposal) this.rejected.add(turn.proposal);
      if (this.ticket?.proposal.form) this.ticket.form?.steps.slice(1).forEach((step) => this.rejected.add(step));
    }
    if (turn?.verdict?.kind === 'failed') this.form = undefined;
    this.session.report(event);
  }

  /** Puts a step to the windows, and tells them while it waits whether the screen has changed under it. */
  async askWindow(id: string, signal: AbortSignal): Promise<Review> {
    const ticket = this.ticketFor(id);
    if (this.isCleared(ticket)) return { kind: 'pass' };
    const { proposal, planned } = ticket;
    const stopListening = this.phone.onCapture((read) => {
      const now = this.secrets.scrubCapture(read);
      const isPausedTap = this.session.pause && planned.step.type === 'tap';
      const step = isPausedTap && planned.node && tapAfterTyping(planned.node, planned.capture, now);
      if (step) this.session.answer(id, { kind: 'replace', step, chosenOn: now, isSame: true });
      else this.session.markOutdated(isOutdated({ ...planned, shown: proposal.card }, now));
    });
    const review = await this.session.ask({ kind: 'review', proposal }, signal, id).finally(stopListening);
    this.ended.throwIfAborted();
    return review as Review;
  }

  async recheck(id: string, screenshot: boolean, signal: AbortSignal): Promise<Rechecked> {
    const ticket = this.clearedTicket(id);
    const { planned } = ticket;
    const touches = this.touches;
    ticket.fresh = undefined;
    try {
      // A step that a person approved always gets a read of its own.
      const options = {
        screenshot: screenshot || planned.points !== undefined,
        reuse: !ticket.isApproved && !ticket.form?.isApproved,
      };
      const before = await this.look('rechecked', options, signal);
      const shown = ticket.isApproved ? ticket.proposal.card : undefined;
      const { step, ...resolved } = resolveAgain({ ...planned, shown }, before);
      if (planned.points) await requirePictureStill(planned.capture, before, planned.points);
      const risk = await assess(step, resolved, before);
      if (risk && risk.kind !== planned.risk?.kind) throw changedError(risk.why);
      const { ruling, offer } = await this.applyRules({ ...resolved, step, capture: before }, undefined, signal);
      ticket.form?.requireNext(resolved, before, { risk, ruling, isRejected: false });
      const isRuledAnew = !ticket.isApproved && ruling.kind !== ticket.ruling.kind;
      const approvalDue = isRuledAnew && whyApprovalIsDue(this.session.approval, risk, undefined, ruling);
      if (approvalDue) {
        Object.assign(ticket, { ruling, proposal: { ...ticket.proposal, approvalDue, offer, isOnHold: undefined } });
        return { before, proposal: ticket.proposal, isHeldAgain: true };
      }
      if (this.isKeptBack(ticket)) {
        Object.assign(ticket, { isApproved: false, proposal: this.withPause(ticket.proposal) });
        return { before, proposal: ticket.proposal, isHeldAgain: true };
      }
      if (touches === this.touches) ticket.fresh = { ...resolved, capture: before, atMs: performance.now() };
      return { before, proposal: { ...ticket.proposal, ...resolved } };
    } catch (error) {
      if (this.ticket === ticket) this.ticket = undefined;
      throw error;
    }
  }

  async send(id: string, signal: AbortSignal): Promise<ActionResult> {
    const ticket = this.clearedTicket(id);
    const { proposal, fresh } = ticket;
    this.ticket = undefined;
    if (!fresh || performance.now() - fresh.atMs > FRESH_MS)
      throw changedError('it was touched, or has not been looked at again.');
    if (this.isKeptBack(ticket)) throw changedError('the user pressed Hold.');
    const { action } = fresh;
    const filled = action.type === 'type' ? { ...action, text: this.secrets.fill(action.text) } : action;
    this.secrets.noteSending(fresh.capture, fresh.node, action.type === 'type' ? action.text : '');
    this.noteInput();
    const { touches } = this;
    const perform = (): Promise<ActionResult> =>
      this.guarded(signal, (either) =>
        this.moves.perform(filled, fresh.capture, {
          signal: either,
          scrub: (capture) => this.secrets.scrubCapture(capture),
          isInterrupted: () => this.isKeptBack(ticket) || touches !== this.touches,
        }),
      );
    const { note, ...result } = await (this.observer ? this.observer.sending(proposal, perform) : perform());
    this.form = ticket.form?.afterSending(action);
    return { ...result, note: note && this.secrets.scrub(note) };
  }

  query(query: Query, signal: AbortSignal): Promise<string> {
    const scrub = (text: string): string => this.secrets.scrub(text);
    return this.guarded(signal, (either) => answerQuery(this.phone.facts, query, scrub, either));
  }

  abilities(signal = this.ended): Promise<Abilities> {
    return this.guarded(signal, (either) => this.moves.abilities(either));
  }

  async media(signal: AbortSignal): Promise<MediaSession[]> {
    await this.observer?.willSampleMedia();
    return this.guarded(signal, (either) => this.phone.facts.media(either));
  }

  private async look(
    why: 'observed' | 'rechecked',
    options: CaptureOptions,
    signal: AbortSignal,
  ): Promise<Observation> {
    await this.awake;
    const { observer } = this;
    const capture = await this.guarded(signal, async (either) => {
      if (observer) await unlessAborted(observer.willLook(), either);
      // A recording keeps a picture of every screen.
      const screenshot = options.screenshot || (observer !== undefined && 'if-free');
      const read = await observe(this.phone, { ...options, screenshot }, either);
      if (observer) await unlessAborted(observer[why](read), either);
      return options.screenshot || read.readFailure ? read : { ...read, screenshot: undefined };
    });
    return this.secrets.scrubCapture(capture);
  }

  private async judgeField(step: PhoneStep, resolved: Resolved, capture: Observation): Promise<Judgement> {
    // The form will be refused, but the reply that holds this password is recorded.
    if (step.type === 'type' && step.text && resolved.node?.state.password && !mentionsSecret(step.text))
      this.observer?.secretGiven(step.text);
    const { ruling } = await this.applyRules({ ...resolved, step, capture }, undefined, this.ended);
    const isRejected = this.rejected.has({ ...resolved, display: capture.size });
    return { risk: await assess(step, resolved, capture), ruling, isRejected };
  }

  private applyRules(
    step: RuledStep,
    askedFor: string | undefined,
    signal: AbortSignal,
  ): ReturnType<typeof applyRules> {
    return this.guarded(signal, (either) => applyRules(this.session.rules, step, askedFor, this.phone.facts, either));
  }

  /** Ends with the run, and keeps secrets out of what the phone says in an error. */
  private async guarded<Result>(signal: AbortSignal, work: (either: AbortSignal) => Promise<Result>): Promise<Result> {
    const either = AbortSignal.any([signal, this.ended]);
    either.throwIfAborted();
    try {
      return await work(either);
    } catch (error) {
      const { code, message } = failureOf(error);
      throw new TapscopeError(code, this.secrets.scrub(message));
    }
  }

  private ticketFor(id: string): Ticket {
    this.ended.throwIfAborted();
    if (this.ticket?.proposal.ticket === id) return this.ticket;
    throw new TapscopeError('spent', 'That step has been sent, dropped or replaced. Propose it again.');
  }

  private withPause(proposal: Proposal): Proposal {
    if (proposal.approvalDue || !this.session.pause) return proposal;
    return { ...proposal, approvalDue: 'You put this run on hold.', isOnHold: true };
  }

  private isKeptBack({ approvedIn }: Ticket): boolean {
    return this.session.pause !== undefined && this.session.pause !== approvedIn;
  }

  /** Whether the user owes it no answer. */
  private isCleared({ isApproved, proposal }: Ticket): boolean {
    return isApproved || !proposal.approvalDue || (proposal.isOnHold === true && !this.session.pause);
  }

  private clearedTicket(id: string): Ticket {
    const ticket = this.ticketFor(id);
    if (this.isCleared(ticket)) return ticket;
    throw new TapscopeError('not-approved', `That step has not been approved. ${ticket.proposal.approvalDue}`);
  }
}

/** Whether the look before sending would void a step on a control. This only warns the user. */
function isOutdated(planned: Planned, now: Observation): boolean {
  try {
    if (targetOf(planned.step)) resolveAgain(planned, now);
    return false;
  } catch {
    return true;
  }
}

async function assess(step: PhoneStep, resolved: Resolved, capture: Observation): Promise<Risk | undefined> {
  // Loaded on first use, since it brings a dictionary.
  const { assessRisk } = await import('../../shared/agent/policy/risk/risk');
  return assessRisk(step, resolved, capture);
}
