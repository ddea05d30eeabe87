import type { Proposal } from '../../shared/agent/ports';
import { isSettledTurn, type RunEvent, type RunResult, type Turn } from '../../shared/agent/run-state';
import { mentionsSecret } from '../../shared/agent/secrets';
import type { PhoneCapture } from '../../shared/device/phones';
import type { Author, Exchange } from '../../shared/recording/format';
import type { Witness } from '../gate/witness';
import type { HandSteps } from './hand-steps';
import type { Recorder, Screen, StepDraft } from './recorder';

/** Turns what the gate sees of a run, and what its loop reports, into the steps of a recording. */
export class RunSteps implements Witness {
  #observed?: Screen;
  #draft?: StepDraft;
  /** The latest state of the draft's turn, while that is not written. */
  #unwritten?: Turn;
  #lastEndMs = 0;
  #hasEnded = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly hand: HandSteps,
  ) {}

  decided(by: Author, exchange: Exchange): void {
    this.#flush();
    this.#draft = { by, exchange, startMs: this.#lastEndMs, seen: this.#observed, before: this.#observed };
  }

  report(event: RunEvent): void {
    if (event.type === 'end') this.end(event.result);
    if (event.type !== 'turn') return;
    this.#unwritten = event.turn;
    if (isSettledTurn(event.turn)) this.#flush();
  }

  end(result: RunResult): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#flush();
    this.recorder.writeEnd(result);
  }

  /** The last screenshot is taken while the decider thinks, and must be in before the screen can change. */
  async willLook(): Promise<void> {
    await this.hand.finish();
    await this.recorder.isStill;
  }

  willSampleMedia(): Promise<unknown> {
    return this.recorder.isStill;
  }

  async observed(capture: PhoneCapture): Promise<void> {
    this.#observed = await this.recorder.see(capture);
    // A look between a decision and its verdict is the step's outcome, unless the step is still to be sent.
    const turn = this.#unwritten;
    if (this.#draft && (turn?.status === 'taken' || turn?.step?.type === 'done')) this.#draft.after = this.#observed;
  }

  proposed(basis: PhoneCapture, { action, node }: Proposal): void {
    // A person or a client picks on a capture of their own. A model saw the one in its prompt, whatever came after.
    if (this.#draft && this.#draft.by.kind !== 'model' && basis.id !== this.#draft.seen?.capture.id) {
      const isObserved = basis.id === this.#observed?.capture.id;
      this.#draft.seen = this.#draft.before = isObserved ? this.#observed : { capture: basis };
    }
    if (action.type === 'type' && node?.state.password && action.text && !mentionsSecret(action.text))
      this.recorder.learnPassword(action.text);
  }

  async rechecked(capture: PhoneCapture): Promise<void> {
    const before = await this.recorder.see(capture);
    // The screen is not the one that was observed, and is about to change again.
    if (before.shot !== this.#observed?.shot) await this.recorder.isStill;
    if (this.#draft) this.#draft.before = before;
  }

  secretGiven(secret: string): void {
    this.recorder.learnSecret(secret);
  }

  async sending<Result>({ action, node }: Proposal, send: () => Promise<Result>): Promise<Result> {
    if (action.type === 'type' && (node?.state.password || mentionsSecret(action.text))) await this.recorder.hide();
    if (this.#draft) this.#draft.sentMs = this.recorder.nowMs();
    this.recorder.disturb();
    this.hand.disturb();
    return send().finally(() => {
      this.recorder.reveal();
      this.hand.disturb();
    });
  }

  #flush(): void {
    if (!this.#draft || !this.#unwritten) return;
    this.recorder.writeStep(this.#draft, this.#unwritten);
    this.#unwritten = undefined;
    this.#lastEndMs = this.recorder.nowMs();
  }
}
