import type { Source } from '../../shared/agent/proof';
import type { Proposal } from '../../shared/agent/steps/proposal';
import { isSettledTurn, type RunEvent, type RunResult, type Turn } from '../../shared/agent/run-state';
import { mentionsSecret } from '../../shared/redaction/secrets';
import type { PhoneCapture } from '../../shared/device/phones';
import type { Author, Exchange } from '../../shared/recording/format';
import { withUnknownOutcome } from '../../shared/recording/unknown-outcome';
import type { RunObserver } from '../gate/observers';
import type { ManualSteps } from './manual-steps';
import type { Recorder, Screen, StepDraft } from './recorder';

/** Turns what the gate sees of a run, and what its loop reports, into the steps of a recording. */
export class RunSteps implements RunObserver {
  private lastObserved?: Screen;
  private draft?: StepDraft;
  /** The latest state of the draft's turn, while that is not written. */
  private unwritten?: Turn;
  /** Each turn's number in the recording, which also counts the steps done by hand. */
  private readonly numbers = new Map<number | undefined, number>();
  private lastEndMs = 0;
  private hasEnded = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly manual: ManualSteps,
  ) {}

  decided(by: Author, exchange?: Exchange): void {
    this.flush();
    this.draft = { by, exchange, startMs: this.lastEndMs, seen: this.lastObserved, before: this.lastObserved };
  }

  report(event: RunEvent): void {
    if (event.type === 'end') this.end(event.result);
    if (event.type !== 'turn') return;
    const { turn } = event;
    this.unwritten = turn.isInDoubt && turn.status !== 'taken' ? withUnknownOutcome(turn) : turn;
    if (isSettledTurn(turn)) this.flush();
  }

  end(result: RunResult): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.flush();
    const { answer } = result;
    this.recorder.writeEnd({ ...result, answer: answer && { ...answer, sources: this.renumber(answer.sources) } });
  }

  /** The last screenshot is taken while the decider thinks, and must be in before the screen can change. */
  async willLook(): Promise<void> {
    await this.manual.finish();
    await this.recorder.isStill;
  }

  willSampleMedia(): Promise<unknown> {
    return this.recorder.isStill;
  }

  async observed(capture: PhoneCapture): Promise<void> {
    this.lastObserved = await this.recorder.see(capture);
    // A look between a decision and its verdict is the step's outcome, unless the step is still to be sent.
    const turn = this.unwritten;
    if (this.draft && (turn?.status === 'taken' || turn?.step?.type === 'done')) this.draft.after = this.lastObserved;
  }

  proposed(chosenOn: PhoneCapture, { action, node }: Proposal): void {
    // A person or a client picks on a capture of their own. A model saw the one in its prompt, whatever came after.
    if (this.draft && this.draft.by.kind !== 'model' && chosenOn.id !== this.draft.seen?.capture.id) {
      const isObserved = chosenOn.id === this.lastObserved?.capture.id;
      this.draft.seen = this.draft.before = isObserved ? this.lastObserved : { capture: chosenOn };
    }
    if (action.type === 'type' && node?.state.password && action.text && !mentionsSecret(action.text))
      this.recorder.learnSecret(action.text);
  }

  async rechecked(capture: PhoneCapture): Promise<void> {
    const before = await this.recorder.see(capture);
    // The screen is not the one that was observed, and is about to change again.
    if (before.shot !== this.lastObserved?.shot) await this.recorder.isStill;
    if (this.draft) this.draft.before = before;
  }

  secretGiven(secret: string): void {
    this.recorder.learnSecret(secret);
  }

  async sending<Result>(proposal: Proposal, send: () => Promise<Result>): Promise<Result> {
    const { action, node } = proposal;
    if (action.type === 'type' && (node?.state.password || mentionsSecret(action.text))) await this.recorder.hide();
    if (this.draft) this.draft.sentMs = this.recorder.nowMs();
    if (this.unwritten) {
      const turn = (this.unwritten = withUnknownOutcome({ ...this.unwritten, proposal }));
      this.flush();
      // The looks that follow are its outcome, whenever the loop reports that it was taken.
      this.unwritten = turn;
    }
    this.recorder.noteScreenMayChange();
    this.manual.noteScreenMayChange();
    return send().finally(() => {
      this.recorder.reveal();
      this.manual.noteScreenMayChange();
    });
  }

  private renumber<Cited extends Source>(sources: Cited[]): Cited[] {
    return sources.map((source) => ({ ...source, turn: this.numbers.get(source.turn) }));
  }

  private flush(): void {
    if (!this.draft || !this.unwritten) return;
    const { number, findings } = this.unwritten;
    this.numbers.set(number, this.draft.number ?? this.recorder.steps + 1);
    const turn: Turn = { ...this.unwritten, findings: findings && this.renumber(findings) };
    this.recorder.writeStep(this.draft, turn);
    this.unwritten = undefined;
    this.lastEndMs = this.recorder.nowMs();
  }
}
