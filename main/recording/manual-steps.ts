import delay from 'delay';
import type { VisionPort } from '../../shared/agent/ports';
import type { StepResult } from '../../shared/agent/run-state';
import { describeStep, type PhoneStep } from '../../shared/agent/steps/steps';
import type { Check } from '../../shared/agent/verify/checks';
import { type Verification, verifyStep } from '../../shared/agent/verify/verify';
import type { MirrorInput } from '../../shared/device/mirror';
import type { PhoneCapture } from '../../shared/device/phones';
import { containsPoint } from '../../shared/geometry';
import { findLikely } from '../../shared/target/find-likely';
import { proposeChecks } from '../../shared/flow/propose-checks';
import { begin, extend, type Gesture, type ManualStep, stepOf, typedField } from '../../shared/recording/gestures';
import { withUnknownOutcome } from '../../shared/recording/unknown-outcome';
import { appOf, semanticOf } from '../../shared/semantic/semantic';
import type { Phone } from '../device/phone';
import { observe } from '../gate/observe';
import type { ManualInputObserver } from '../gate/observers';
import { JobQueue } from '../waiting';
import type { Recorder, Screen, StepDraft } from './recorder';
import { mayTypePassword, secrecyOfKeys } from './typed-secrets';

export const BY_HAND = { kind: 'person', name: 'by hand' } as const;

/** A pause this long ends a burst of typing, or a turn of the wheel. */
const PAUSE_MS = 700;
/** A read this slow has itself waited for the screen to come to rest. */
const CALM_READ_MS = 1000;
const NEVER = new AbortController().signal;

interface Open {
  gesture: Gesture;
  before: Screen;
  atMs: number;
  /** How long its first input was kept waiting. Its others wait as long, so that a drag keeps its speed. */
  lagMs: number;
  isSecret?: 'yes' | 'maybe';
  /** Set once it is written with an unknown outcome. */
  draft?: StepDraft;
}

/**
 * Turns the user's own touches and typing into steps. A touch can only be named on the tree that it lands on, so an
 * input that begins a step waits until the screen has been read since the step before.
 */
export class ManualSteps implements ManualInputObserver {
  private readonly jobs = new JobQueue();
  private readonly stopListening: () => void;
  private latest?: PhoneCapture;
  private lastInputAtMs = 0;
  private open?: Open;
  /** The step before, while it is a tap on a field or typing into one. More typing there joins it. */
  private inField?: { draft: StepDraft; before: Screen; made: ManualStep };
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly phone: Phone,
    private readonly recorder: Recorder,
    private readonly vision: VisionPort,
  ) {
    this.stopListening = phone.onCapture((capture) => (this.latest = capture));
  }

  /** Something other than the hand has acted on the phone. */
  noteScreenMayChange(): void {
    this.lastInputAtMs = performance.now();
    this.inField = undefined;
  }

  input(input: MirrorInput, send: () => Promise<void>): Promise<void> {
    const cameAtMs = performance.now();
    return this.jobs.take(async () => {
      clearTimeout(this.timer);
      const longer = this.open && extend(this.open.gesture, input, cameAtMs);
      if (this.open && longer) {
        this.open.gesture = longer;
        const earlyMs = cameAtMs + this.open.lagMs - performance.now();
        if (longer.kind === 'touch' && earlyMs > 0) await delay(earlyMs);
      } else if (input.type !== 'touch' || input.phase === 'down') {
        await this.begin((before) => begin(input, cameAtMs, before), cameAtMs, input.type === 'touch');
      }
      await this.send(send);
    });
  }

  act<Result>(step: PhoneStep, chosenOn: PhoneCapture | undefined, send: () => Promise<Result>): Promise<Result> {
    return this.jobs.take(async () => {
      await this.begin(() => ({ kind: 'step', step }), performance.now(), false, chosenOn);
      return this.send(send);
    });
  }

  /** Reads the screen ahead, so that the first touch need not wait for that. */
  prepare(): Promise<unknown> {
    return this.jobs.take(async () => {
      const capture = await this.current();
      return capture && this.recorder.see(capture);
    });
  }

  /** Writes the step that is under way, unless its finger is still down. */
  finish(): Promise<void> {
    return this.jobs.take(async () => {
      const gesture = this.open?.gesture;
      if (gesture?.kind !== 'touch' || gesture.isLifted) await this.writeOpenStep();
    });
  }

  async close(): Promise<void> {
    await this.finish();
    this.stopListening();
  }

  private async begin(
    gestureOn: (before: PhoneCapture) => Gesture | undefined,
    cameAtMs: number,
    isTouch: boolean,
    chosenOn?: PhoneCapture,
  ): Promise<void> {
    await this.writeOpenStep();
    const capture = chosenOn ?? (await this.current());
    const gesture = capture && gestureOn(capture);
    if (!capture || !gesture) return;
    const before = await this.recorder.see(capture);
    await this.recorder.isStill;
    const isSecret = mayTypePassword(gesture, capture, isTouch);
    if (isSecret) await this.recorder.hide(isSecret === 'yes');
    this.open = { gesture, before, atMs: this.recorder.nowMs(), lagMs: performance.now() - cameAtMs, isSecret };
  }

  private async send<Result>(send: () => Promise<Result>): Promise<Result> {
    try {
      this.recorder.noteScreenMayChange();
      if (this.open && isOver(this.open.gesture)) this.writeIntent(this.open);
      return await send();
    } catch (error) {
      this.open = undefined;
      this.recorder.reveal();
      throw error;
    } finally {
      this.lastInputAtMs = performance.now();
      const { gesture, isSecret } = this.open ?? {};
      const hasEnded = gesture !== undefined && isOver(gesture);
      // Half a password must not be taken for the whole.
      const mayPause = gesture?.kind === 'wheel' || (gesture?.kind === 'typing' && !isSecret);
      if (hasEnded || mayPause) this.timer = setTimeout(() => void this.finish(), hasEnded ? 0 : PAUSE_MS);
    }
  }

  /** A touch takes effect as the finger lifts, so it is written before that is sent. */
  private writeIntent(open: Open): void {
    const { capture } = open.before;
    const { gesture } = open;
    const keyboard = capture.facts.keyboardBounds;
    // The places of keys would spell out what was typed.
    if (gesture.kind !== 'touch' || open.isSecret || (keyboard && containsPoint(keyboard, gesture.from))) return;
    const made = stepOf(gesture, capture, capture);
    if (!made) return;
    const { step, action, node } = made;
    const proposal = { action, node, display: capture.size };
    const result: StepResult = { status: 'taken', step, description: describeStep(step, node), proposal };
    this.recorder.writeStep((open.draft = draftOf(open)), withUnknownOutcome(result));
  }

  private async current(): Promise<PhoneCapture | undefined> {
    return this.latest && this.latest.monotonicMs > this.lastInputAtMs ? this.latest : this.look();
  }

  private async look(): Promise<PhoneCapture | undefined> {
    const look = (settle: boolean): Promise<PhoneCapture | undefined> =>
      observe(this.phone, { settle, screenshot: false }, NEVER).catch(() => undefined);
    const first = await look(false);
    return !first || first.settled || performance.now() - first.monotonicMs > CALM_READ_MS ? first : look(true);
  }

  private async writeOpenStep(): Promise<void> {
    clearTimeout(this.timer);
    const open = this.open;
    this.open = undefined;
    if (!open) return;
    const { gesture, isSecret } = open;
    const keys = gesture.kind === 'typing' ? gesture.text : gesture.kind === 'step' ? textOf(gesture.step) : '';
    const now = (await this.look()) ?? open.before.capture;
    // The focus may have come only after the screen was read.
    const field = gesture.kind === 'typing' ? typedField(open.before.capture, now) : undefined;
    if (isSecret && field?.state.password) this.recorder.notePasswordField(keys, open.before.capture, field);
    const secrecy = isSecret && secrecyOfKeys(keys, isSecret, open.before.capture, now);
    if (secrecy === 'secret') this.recorder.learnSecret(keys);
    // Keys that no tree accounts for may be on show, so the pictures wait until the next step has moved on.
    if (secrecy !== 'unseen') this.recorder.reveal();
    const after = await this.recorder.see(now);
    const meant = isSecret && gesture.kind === 'step' ? withText(gesture, '{{secret}}') : gesture;
    const made = stepOf(meant, open.before.capture, after.capture);
    if (!made) return;

    const whole = this.joined(made, open.before) ?? {
      draft: open.draft ?? draftOf(open),
      before: open.before,
      made,
    };
    Object.assign(whole.draft, { seen: whole.before, before: whole.before, after });
    this.recorder.writeStep(whole.draft, await this.judge(whole.made, whole.before, after));
    this.inField = whole.made.node?.role === 'input' ? whole : undefined;
  }

  /** A tap on a field and all the typing that follows are one step. */
  private joined(
    { step, action, node }: ManualStep,
    before: Screen,
  ): { draft: StepDraft; before: Screen; made: ManualStep } | undefined {
    const earlier = this.inField;
    const field = earlier?.made.node;
    if (!earlier || !field || step.type !== 'type' || action.type !== 'type') return undefined;
    if (earlier.draft.number !== this.recorder.steps) return undefined;
    if (findLikely(semanticOf(earlier.before.capture), field.id, semanticOf(before.capture))?.id !== node?.id)
      return undefined;
    const made = { step: { ...step, target: { id: field.id } }, action: { ...action, point: field.tap }, node: field };
    return { ...earlier, made };
  }

  private async judge({ step, action, node }: ManualStep, from: Screen, to: Screen): Promise<StepResult> {
    const provesItself = step.type === 'type' || step.type === 'scroll' || node?.state.checked !== undefined;
    const proposal = { action, node, display: from.capture.size };
    const verify = (expect: Check[], before: PhoneCapture, after: PhoneCapture): Promise<Verification> => {
      const how = { before: { capture: before }, after: { capture: after }, chosenOn: semanticOf(before) };
      return verifyStep(proposal, expect, { ...how, vision: this.vision }, NEVER);
    };
    const effect = provesItself ? undefined : effectOf(from.capture, to.capture);
    let expect = effect ? [effect] : [];
    let { verdict, changes } = await verify(expect, from.capture, to.capture);
    // On a map or a drawing, a step may change only the picture.
    if (verdict.kind === 'failed' && changes.length === 0 && !provesItself && !verdict.crash) {
      const [before, after] = await Promise.all([withPicture(from), withPicture(to)]);
      if (before.screenshot && after.screenshot) {
        expect = [{ pixels: 'screen' }];
        ({ verdict, changes } = await verify(expect, before, after));
      }
    }
    const reason = effect ? 'Done by hand. Its check is what the screen showed next.' : 'Done by hand.';
    const description = describeStep(step, node);
    return { status: 'taken', step, description, reason, proposal, expect, verdict, changes };
  }
}

/** The app that came to the front, or else the best of the checks that a flow would be offered. */
function effectOf(before: PhoneCapture, after: PhoneCapture): Check | undefined {
  if (appOf(before) !== appOf(after) && appOf(after)) return { app: appOf(after) };
  // An agent's check cannot be kept to an item, and a total's amount may have shown before, as a price.
  return proposeChecks(before, after).find(({ check }) => !('in' in check))?.check;
}

async function withPicture({ capture, picture }: Screen): Promise<PhoneCapture> {
  return { ...capture, screenshot: await picture };
}

const isOver = (gesture: Gesture): boolean => gesture.kind === 'step' || (gesture.kind === 'touch' && gesture.isLifted);

function draftOf({ atMs, before }: Open): StepDraft {
  return { by: BY_HAND, isByHand: true, startMs: atMs, sentMs: atMs, seen: before, before };
}

const textOf = (step: PhoneStep): string => (step.type === 'type' ? step.text : '');

function withText(gesture: Gesture & { kind: 'step' }, text: string): Gesture {
  return gesture.step.type === 'type' ? { kind: 'step', step: { ...gesture.step, text } } : gesture;
}
