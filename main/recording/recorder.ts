import { EventEmitter } from 'node:events';
import type { RunResult, StepResult } from '../../shared/agent/run-state';
import type { Capture } from '../../shared/capture/capture';
import type { PhoneCapture } from '../../shared/device/phones';
import { sameScreenButForTicks } from '../../shared/diff/same-screen';
import { messageOf } from '../../shared/errors';
import type { ManualStepNow } from '../../shared/agent/session';
import { type Author, type Exchange, type MomentName, type ScreenRef, storedTurn } from '../../shared/recording/format';
import { type Frame, packFrames } from '../../shared/recording/media';
import { isNamed } from '../../shared/recording/recording';
import { titleFromSteps } from '../../shared/recording/title';
import { UNKNOWN_OUTCOME } from '../../shared/recording/unknown-outcome';
import type { SemanticNode } from '../../shared/semantic/screen';
import { nameOf } from '../../shared/target/identity';
import { boundedLog } from '../device/log/step-log';
import type { Phone } from '../device/phone';
import { Gaps } from './gaps';
import type { Redactor } from './redactor';
import { VideoTrack } from './video-track';
import type { Writer } from './writer';

/** A capture, and the number of the screenshot that was taken of it, if one may be kept. */
export interface Screen {
  capture: PhoneCapture;
  shot?: number;
  /** That screenshot, once the phone has given it. */
  picture?: Promise<Uint8Array | undefined>;
}

export interface StepDraft extends Partial<Record<MomentName, Screen>> {
  /** Set once it is written. Writing it again then replaces it. */
  number?: number;
  by: Author;
  /** Set for a touch or typing on the mirror, which is no turn of a run. */
  isByHand?: boolean;
  startMs: number;
  sentMs?: number;
  exchange?: Exchange;
  /** Its lines of logcat so far. */
  log?: string[];
}

/** How long the end of a recording waits for its last screenshot. */
const LAST_SHOT_MS = 3000;
const LOG_WITHHELD = '--------- left out while a secret may have been typed';

/** Without what names one read, so that a screen which comes again is stored once. It is checked when it is opened. */
function treeOf({ format, rotation, size, facts, toasts, windows, nodes }: Capture): Capture {
  return { format, rotation, size, facts, toasts, windows, nodes };
}

/** Writes one recording's steps, screenshots and video as they come. A failure to write ends the recording, and never the run. */
export class Recorder extends EventEmitter<{ change: [] }> {
  steps = 0;
  /** Those steps that the user did on the mirror. */
  manualSteps: ManualStepNow[] = [];
  failure?: string;
  readonly gaps = new Gaps((event) => {
    this.write(() => this.writer.append(event));
    this.emit('change');
  });
  /** The name of what each step acted on, by the step's number. */
  private readonly targets = new Map<number, string>();
  /** Where each take of the voice begins in the recording, by its date. That is worked out once, since the date may jump. */
  private readonly takes = new Map<number, number>();
  /** When a tree last showed no secret. */
  private cleanAtMs = 0;
  private readonly beganAtMs = performance.now();
  private readonly closed = new AbortController();
  private readonly video?: VideoTrack;
  private readonly stopListening: () => void;
  private readonly stopFollowingLog: () => void;
  /** Set from when a secret is typed until its step is written. */
  private isLogWithheld = false;
  private last?: Screen;
  /** The files of the captures that are stored. One step's `after` is the next one's `seen`. */
  private trees = new WeakMap<PhoneCapture, string>();
  private shots = 0;
  private shooting: Promise<unknown> = Promise.resolve();
  private writingVideo: Promise<unknown> = Promise.resolve();
  /** A secret was being typed until then, so an earlier tree does not show that the video is clean. */
  private hiddenUntilMs = 0;
  /** Video from before this showed a secret. */
  private videoFromMs = 0;
  private lastEndMs = 0;

  constructor(
    private readonly phone: Phone,
    private readonly writer: Writer,
    private readonly redactor: Redactor,
    withVideo: boolean,
  ) {
    super();
    if (withVideo)
      this.video = new VideoTrack(
        phone,
        () => this.nowMs(),
        (frames) => this.keepFrames(frames),
      );
    // A secret of an earlier run may still be on the screen.
    if (redactor.checksPictures) this.video?.pause();
    this.stopFollowingLog = phone.log.follow();
    this.stopListening = phone.onCapture((capture) => this.noteTreeChecked(capture));
  }

  get dir(): string {
    return this.writer.dir;
  }

  nowMs(): number {
    return Math.round(performance.now() - this.beganAtMs);
  }

  /** Resolves once no screenshot is being taken. */
  get isStill(): Promise<unknown> {
    return this.shooting;
  }

  /** Something was sent to the phone, so the last screenshot no longer shows it. */
  noteScreenMayChange(): void {
    this.last = undefined;
  }

  /** Has a screenshot taken of a capture, and does not wait for it unless a secret is known. */
  async see({ screenshot, ...capture }: PhoneCapture): Promise<Screen> {
    const last = this.last;
    const isWithheld = this.hiddenUntilMs === Infinity || this.gaps.isOpen('paused');
    if (this.failure || isWithheld || !this.redactor.judge(capture).isClean) return { capture };
    if (!screenshot && last && capture.nodes.length > 0 && sameScreenButForTicks(last.capture, capture))
      return { ...last, capture };
    const shot = ++this.shots;
    // A secure screen gives none, and the step is whole without it.
    const picture = screenshot ? Promise.resolve(screenshot) : this.shoot().catch(() => undefined);
    const shooting = picture.then(
      (png) =>
        // The secret may have become known while the phone was at it.
        png &&
        this.redactor.judge(capture).isClean &&
        this.write(() => this.writer.append({ type: 'picture', shot, file: this.writer.store(png, 'png') })),
    );
    this.shooting = Promise.all([this.shooting, shooting]).then(() => undefined);
    if (this.redactor.checksPictures) await shooting;
    return (this.last = { capture, shot, picture });
  }

  /** Keeps a text out of the recording, from now on and in what is written already. */
  learnSecret(secret: string): void {
    this.redactor.learn(secret);
    this.trees = new WeakMap();
    const last = this.last;
    const dirtyShot = last && !this.redactor.judge(last.capture).isClean ? last.shot : undefined;
    try {
      const fromMs = this.writer.redact(this.redactor.scrub, dirtyShot);
      if (fromMs === undefined) return;
      this.gaps.open('secret', fromMs);
      this.videoFromMs = this.nowMs();
      this.video?.noteTreeChecked(false, this.videoFromMs);
    } catch (error) {
      this.fail(error);
      this.discardSecret();
    }
  }

  /** For a password that the user typed by hand into a field of `capture`. Later runs hide it too. */
  notePasswordField(password: string, capture: Capture, field: SemanticNode): void {
    this.redactor.known.addTyped(password, capture, field);
  }

  /**
   * Stops the pictures before a secret is typed, or keys that only may be one. They go on once `reveal` is called and
   * a later tree is clean.
   */
  async hide(isSecret = true): Promise<void> {
    await this.shooting;
    this.gaps.open('secret', this.redactor.checksPictures ? this.cleanAtMs : this.nowMs());
    this.redactor.hasMetSecret ||= isSecret;
    this.hiddenUntilMs = Infinity;
    this.isLogWithheld = true;
    this.video?.pause();
  }

  /** The user's Pause, during which there is no video, screenshot or voice. */
  setPaused(isPaused: boolean): void {
    this.noteScreenMayChange();
    if (isPaused) {
      this.video?.pause();
      return this.gaps.open('paused', this.nowMs());
    }
    this.gaps.close('paused', this.nowMs());
    if (!this.redactor.checksPictures && !this.gaps.isOpen('secret')) this.video?.resume();
  }

  reveal(): void {
    if (this.hiddenUntilMs !== Infinity) return;
    this.hiddenUntilMs = performance.now();
    // The keys were no secret after all, so there is nothing for a tree to show.
    if (!this.redactor.checksPictures) this.goOnWithPictures(this.nowMs());
  }

  writeStep(draft: StepDraft, result: StepResult): void {
    if (draft.isByHand && result.verdict?.crash) this.phone.log.noteCrashReported();
    this.write(() => {
      const { writer, redactor } = this;
      const refTo = (screen?: Screen): ScreenRef | undefined => {
        if (!screen) return undefined;
        const { capture, shot } = screen;
        const tree = this.trees.get(capture) ?? writer.storeJson(treeOf(redactor.judge(capture).tree));
        this.trees.set(capture, tree);
        return { tree, shot };
      };
      const number = draft.number ?? this.steps + 1;
      // Its log is taken once it has been sent, with all that it typed withheld.
      const logcat = result.isInDoubt ? undefined : this.logOf(draft);
      const turn = redactor.scrubTurn({ ...storedTurn(result, number), logcat });
      const isNew = draft.number === undefined;
      // A step that was held while the user drove the phone comes after theirs.
      if (isNew) draft.startMs = Math.min(Math.max(draft.startMs, this.lastEndMs), draft.sentMs ?? Infinity);
      writer.append({
        type: 'step',
        number,
        startMs: draft.startMs,
        sentMs: draft.sentMs,
        endMs: (this.lastEndMs = this.nowMs()),
        by: draft.by,
        description: turn.isInDoubt ? `${turn.description} (${UNKNOWN_OUTCOME})` : turn.description,
        state: turn.verdict?.kind ?? (turn.status === 'proposed' ? 'dropped' : turn.status),
        seen: refTo(draft.seen),
        before: refTo(draft.before),
        after: refTo(draft.after),
        turn: writer.storeJson(turn),
        exchange: draft.exchange && writer.storeJson(redactor.scrub(draft.exchange)),
      });
      if (isNew) draft.number = ++this.steps;
      const { step, proposal } = turn;
      // A field's label may be its id, or what was typed into it.
      const name = proposal?.node && proposal.node.role !== 'input' ? nameOf(proposal.node) : '';
      this.targets.set(number, step?.type === 'launch_app' ? step.app : name);
      const others = this.manualSteps.filter((other) => other.number !== number);
      if (draft.isByHand && !turn.isInDoubt) this.manualSteps = [...others, { number, description: turn.description }];
      this.emit('change');
    });
  }

  /** `startedAtMs` is when the take began, since the epoch. */
  writeVoice(startedAtMs: number, piece: Uint8Array): void {
    const agoMs = Math.max(0, Date.now() - startedAtMs);
    const startMs = this.takes.get(startedAtMs) ?? Math.max(0, Math.round(this.nowMs() - agoMs));
    this.takes.set(startedAtMs, startMs);
    this.write(() =>
      this.writer.append({ type: 'voice', startMs, endMs: this.nowMs(), file: this.writer.store(piece, 'voice') }),
    );
  }

  writeEnd(result: RunResult): void {
    this.write(() => this.writer.append({ type: 'end', atMs: this.nowMs(), result: this.redactor.scrub(result) }));
  }

  async close(): Promise<void> {
    const giveUp = setTimeout(() => this.closed.abort(), LAST_SHOT_MS);
    await this.shooting;
    clearTimeout(giveUp);
    this.stopListening();
    this.stopFollowingLog();
    this.video?.close();
    this.gaps.closeAll(this.nowMs());
    const title = titleFromSteps([...this.targets.values()].map(this.redactor.scrub));
    if (title)
      this.write(() =>
        this.writer.changeManifest((it) => (it.goal || isNamed(it) ? it : { ...it, title, isNamed: false })),
      );
    await this.writingVideo;
  }

  private logOf(draft: StepDraft): string {
    const lines = this.phone.log.take();
    // An app may log a field at every key, and the first letters of a secret would not be recognised.
    draft.log = [...(draft.log ?? []), ...(this.isLogWithheld ? [LOG_WITHHELD] : lines)];
    this.isLogWithheld = false;
    return boundedLog(draft.log);
  }

  /** On a full disk nothing can be written anew without the secret, so what holds it has to go. */
  private discardSecret(): void {
    const stopped = `Recording stopped after step ${this.steps}, since it could not be written without a password.`;
    try {
      this.writer.discardHolders(this.redactor.scrub);
      this.failure = `${stopped} The files that held it were deleted. Free some disk space before the next run.`;
    } catch (error) {
      this.failure = `${stopped} The password is still in ${this.dir} (${messageOf(error)}). Delete that folder.`;
    }
    this.emit('change');
  }

  private async shoot(): Promise<Uint8Array | undefined> {
    if (!this.redactor.checksPictures) return this.phone.screenshot(this.closed.signal);
    const { screenshot, ...capture } = await this.phone.capture({ screenshot: true }, this.closed.signal);
    return this.redactor.judge(capture).isClean ? screenshot : undefined;
  }

  private noteTreeChecked(capture: PhoneCapture): void {
    if (capture.monotonicMs < this.hiddenUntilMs) return;
    const atMs = Math.max(0, Math.floor(capture.monotonicMs - this.beganAtMs));
    if (!this.redactor.judge(capture).isClean) {
      this.gaps.open('secret', this.redactor.checksPictures ? this.cleanAtMs : atMs);
      // A password that someone types on the phone itself is only known of from here.
      this.redactor.hasMetSecret = true;
      return this.video?.noteTreeChecked(false, atMs);
    }
    this.cleanAtMs = atMs;
    if (this.redactor.checksPictures) this.goOnWithPictures(atMs);
  }

  private goOnWithPictures(cleanAtMs: number): void {
    this.gaps.close('secret', this.nowMs());
    if (this.gaps.isOpen('paused')) return;
    if (this.redactor.checksPictures) this.video?.noteTreeChecked(true, cleanAtMs);
    else this.video?.resume();
  }

  private keepFrames(frames: Frame[]): void {
    const [first, last] = [frames[0], frames.at(-1)];
    if (!first || !last || this.failure) return;
    const piece = { type: 'video', startMs: first.atMs, endMs: last.atMs, isKey: first.config !== undefined } as const;
    this.writingVideo = this.writingVideo
      .then(() => this.writer.storeVideo(packFrames(frames)))
      .then((file) =>
        first.atMs < this.videoFromMs
          ? this.writer.remove(file)
          : this.write(() => this.writer.append({ ...piece, file })),
      )
      .catch((error: unknown) => this.fail(error));
  }

  private write(work: () => void): void {
    try {
      if (!this.failure) work();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.failure ??= `Recording stopped after step ${this.steps} (${messageOf(error)}). The steps up to there are kept. Free some disk space before the next run.`;
    this.video?.close();
    this.emit('change');
  }
}
