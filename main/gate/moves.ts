import type { Resolved } from '../../shared/agent/steps/resolve';
import type { Capture } from '../../shared/capture/capture';
import type { ActionResult, PhoneAction } from '../../shared/device/actions';
import { describeClock, type PhoneClock } from '../../shared/device/clock';
import type { Abilities } from '../../shared/device/facts';
import { hasCode, TapscopeError } from '../../shared/errors';
import type { Phone } from '../device/phone';
import { type ReadContext, Reading } from './reading';

/** The phone's clock or zone may be set meanwhile. */
const CLOCK_KEPT_MS = 5 * 60_000;
/** As much as can be typed, since all of it must stand on the card. */
const MAX_PASTE_CHARACTERS = 4000;

/** What one run's gate keeps and asks of the phone for the steps that a capture alone cannot settle. */
export class Moves {
  private reading?: Reading;
  private hasRotated = false;
  private time?: { clock?: PhoneClock; atMs: number };

  constructor(
    private readonly phone: Phone,
    private readonly secrets: { scrub(text: string): string; add(value: string): string },
  ) {}

  /** The clock is read once, and then runs on by this computer's. */
  async abilities(signal: AbortSignal): Promise<Abilities> {
    if (!this.time || performance.now() - this.time.atMs > CLOCK_KEPT_MS) {
      // A run goes on without the time.
      const clock = await this.phone.facts.clock(signal).catch(() => undefined);
      signal.throwIfAborted();
      this.time = { clock, atMs: performance.now() };
    }
    const { clock, atMs } = this.time;
    const hasScrcpy = this.phone.mayUseScrcpy();
    const now = clock && describeClock({ ...clock, epochMs: clock.epochMs + performance.now() - atMs });
    return { now, canPinch: hasScrcpy, canUseClipboard: hasScrcpy };
  }

  /** Finishes validating a step: a paste gets the clipboard's text, and a read must ask for a page that there is. */
  async complete(resolved: Resolved, capture: Capture, signal: AbortSignal): Promise<Resolved> {
    const { action, node } = resolved;
    if (action.type === 'read') Reading.requirePage(this.reading, capture, action);
    if (action.type !== 'type' || !action.isPaste) return resolved;
    const held = await this.phone.facts.clipboard(signal).catch((error: unknown) => {
      throw hasCode(error, 'unsupported') ? new TapscopeError('invalid-step', error.message) : error;
    });
    if (held === '') throw new TapscopeError('invalid-step', 'The clipboard holds no text. Copy something first.');
    if (held.length > MAX_PASTE_CHARACTERS)
      throw new TapscopeError(
        'invalid-step',
        `The clipboard holds over ${MAX_PASTE_CHARACTERS} characters. Copy less.`,
      );
    // What goes into a password field is a secret, whoever copied it.
    const text = node?.state.password ? this.secrets.add(held) : this.secrets.scrub(held);
    return { ...resolved, action: { ...action, text } };
  }

  /** `capture` is the one that the action was resolved on. */
  async perform(action: PhoneAction, capture: Capture, context: Omit<ReadContext, 'phone'>): Promise<ActionResult> {
    const earlier = this.reading;
    // Any other step may move the list, and a read that fails halfway has lost its place.
    this.forgetReading();
    this.hasRotated ||= action.type === 'rotate';
    if (action.type !== 'read') return this.phone.perform(action, context.signal);
    Reading.requirePage(earlier, capture, action);
    const reading = action.page > 1 && earlier ? earlier : new Reading(capture, action);
    const result = await reading.page(action, { ...context, phone: this.phone });
    this.reading = reading;
    return result;
  }

  /** A run leaves the display turned as it found it. */
  async end(): Promise<void> {
    if (this.hasRotated) await this.phone.restoreRotation();
  }

  forgetReading(): void {
    this.reading = undefined;
  }
}
