import { EventEmitter } from 'node:events';
import type { RunResult } from '../../shared/agent/run-state';
import type { RecordingNow, RunEnding } from '../../shared/api';
import type { VisionPort } from '../../shared/agent/ports';
import type { PhoneId } from '../../shared/device/phones';
import { messageOf, TapscopeError } from '../../shared/errors';
import { type Author, FORMAT_VERSION, KIND } from '../../shared/recording/format';
import { firstTitle } from '../../shared/recording/recording';
import type { Settings } from '../../shared/settings';
import type { KnownSecrets } from '../../shared/redaction/known-secrets';
import type { Phone } from '../device/phone';
import type { Gate, Client } from '../gate/gate';
import { ignore } from '../waiting';
import { Redactor } from './redactor';
import { BY_HAND, ManualSteps } from './manual-steps';
import type { Library } from './library';
import { Recorder } from './recorder';
import { RunSteps } from './run-steps';
import { Writer } from './writer';

export interface Session {
  recorder: Recorder;
  manual: ManualSteps;
  /** The window that is driving by hand, where no run is. */
  owner?: Client;
  /** Written when it ends. */
  result?: RunResult;
  /** Gives the way to put the phone's status bar back, where it was made clean. */
  statusBar?: Promise<(() => Promise<void>) | void>;
  warning?: string;
}

export interface RecordingOrder {
  goal: string;
  by: Author;
  /** In place of a new folder in the library. */
  dir?: string;
  video: boolean;
}

/** The recordings that are being made: at most one on each phone. */
export class RecordingManager extends EventEmitter<{ change: [PhoneId] }> {
  private readonly sessions = new Map<PhoneId, Session>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    private readonly app: {
      env: NodeJS.ProcessEnv;
      secrets: KnownSecrets;
      library: Library;
      settings: { current: Settings };
      models: VisionPort;
      hub: { phone(id: PhoneId): Phone };
      gate(id: PhoneId): Gate;
    },
  ) {
    super();
    this.setMaxListeners(0);
  }

  now(phone: PhoneId): RecordingNow | undefined {
    const { recorder, owner, warning } = this.sessions.get(phone) ?? {};
    if (!recorder) return undefined;
    const { dir, steps, failure } = recorder;
    const handSteps = owner ? [] : recorder.manualSteps;
    const gap = (['paused', 'secret'] as const).find((why) => recorder.gaps.isOpen(why));
    const more = { ...(handSteps.length > 0 && { handSteps }), ...(gap && { gap }), ...(warning && { warning }) };
    return { dir, steps, isByHand: owner !== undefined, failure, ...more };
  }

  isRecordingInto(dir: string): boolean {
    return [...this.sessions.values()].some(({ recorder }) => recorder.dir === dir);
  }

  /** Any recording by hand on that phone ends here. */
  beginRun(phone: PhoneId, order: RecordingOrder): Session & { steps: RunSteps } {
    const session = this.begin(phone, order);
    return Object.assign(session, { steps: new RunSteps(session.recorder, session.manual) });
  }

  beginByHand(phone: PhoneId, owner: Client): void {
    if (this.sessions.has(phone)) throw new TapscopeError('busy', 'This phone is being recorded already.');
    const session = this.begin(phone, { goal: '', by: BY_HAND, video: true });
    Object.assign(session, { owner, result: { outcome: 'completed', reason: 'Driven by hand.' } });
    void Promise.resolve(session.statusBar).then(() => session.manual.prepare());
    this.emit('change', phone);
  }

  /** The user is taking a run's phone over, and what they do next belongs in its recording. */
  passToHand(phone: PhoneId, owner: Client): void {
    const session = this.sessions.get(phone);
    if (session) session.owner = owner;
    this.emit('change', phone);
  }

  async endByHand(phone: PhoneId): Promise<RunEnding> {
    const session = this.sessions.get(phone);
    if (!session?.owner) return {};
    await this.end(phone, session);
    return { recording: session.recorder.dir, recordingFailure: session.recorder.failure };
  }

  /** What the user does by hand during a pause reaches the phone, and is not recorded. */
  async setPaused(phone: PhoneId, isPaused: boolean): Promise<void> {
    const session = this.sessions.get(phone);
    if (!session?.owner)
      throw new TapscopeError('usage', 'Only a recording by hand can be paused. Press Record first.');
    const { manual, recorder } = session;
    this.app.gate(phone).manualObserver = isPaused ? undefined : manual;
    await manual.finish();
    manual.noteScreenMayChange();
    recorder.setPaused(isPaused);
    if (!isPaused) void manual.prepare();
  }

  /** Writes the step under way, and lets no later typing join it. Returns the number of the last step. */
  async mark(phone: PhoneId): Promise<number> {
    const session = this.sessions.get(phone);
    if (!session) throw new TapscopeError('usage', 'This phone is not being recorded. Press Record first.');
    await session.manual.finish();
    session.manual.noteScreenMayChange();
    return session.recorder.steps;
  }

  endAllOf(owner: Client): void {
    for (const [phone, session] of this.sessions) if (session.owner === owner) void this.end(phone, session);
  }

  /** A piece that comes for a recording which has ended is dropped. */
  addVoice(dir: string, startedAtMs: number, piece: Uint8Array): void {
    for (const { recorder } of this.sessions.values())
      if (recorder.dir === dir) recorder.writeVoice(startedAtMs, piece);
  }

  end(phone: PhoneId, session: Session): Promise<void> {
    if (this.sessions.get(phone) !== session) return Promise.resolve();
    const { recorder, manual, result } = session;
    this.sessions.delete(phone);
    this.app.gate(phone).manualObserver = undefined;
    const closing = (async () => {
      await manual.close();
      if (result) recorder.writeEnd(result);
      await recorder.close();
      await (
        await session.statusBar
      )?.();
      await this.prune(recorder.dir);
      this.emit('change', phone);
    })().finally(() => this.closing.delete(closing));
    this.closing.add(closing);
    return closing;
  }

  async close(): Promise<void> {
    for (const [phone, session] of this.sessions) void this.end(phone, session);
    await Promise.allSettled(this.closing);
  }

  private async prune(newest: string): Promise<void> {
    const { recordingsLimitMb } = this.app.settings.current;
    const isSpared = (dir: string): boolean => dir === newest || this.isRecordingInto(dir);
    if (recordingsLimitMb > 0) await this.app.library.prune(recordingsLimitMb * 1e6, isSpared).catch(ignore);
  }

  private begin(id: PhoneId, { goal, by, dir, video }: RecordingOrder): Session {
    const phone = this.app.hub.phone(id);
    const redactor = new Redactor(this.app.env, this.app.secrets);
    const manifest = redactor.scrub({
      kind: KIND,
      version: FORMAT_VERSION,
      title: firstTitle(goal, phone.info().name),
      goal,
      startedAt: new Date().toISOString(),
      phone: phone.info().name,
      by,
    } as const);
    const writer = new Writer(dir ?? this.app.library.newFolder(), manifest);
    const earlier = this.sessions.get(id);
    if (earlier) void this.end(id, earlier);
    const recorder = new Recorder(phone, writer, redactor, video).on('change', () => this.emit('change', id));
    const session: Session = { recorder, manual: new ManualSteps(phone, recorder, this.app.models) };
    if (this.app.settings.current.cleanStatusBar)
      session.statusBar = phone.cleanStatusBar().catch((error: unknown) => {
        session.warning = messageOf(error);
        this.emit('change', id);
      });
    this.sessions.set(id, session);
    this.app.gate(id).manualObserver = session.manual;
    this.emit('change', id);
    return session;
  }
}
