import { memoizeOne } from 'memoize-one';
import { parseCapture } from '../../shared/capture/parse';
import type { ActionResult, DeviceAction } from '../../shared/device/actions';
import { describeClock } from '../../shared/device/clock';
import type { MirrorEvent, MirrorInput } from '../../shared/device/mirror';
import type { DoctorCheck, PhoneCapture, PhoneId, PhoneInfo } from '../../shared/device/phones';
import { messageOf, TapscopeError } from '../../shared/errors';
import { ignore, scoped, JobQueue, within } from '../waiting';
import type { Identity } from './adb/identity';
import type { Link, RunOptions } from './adb/link';
import { DISCONNECTED, notReady, READY, type ConnectionState } from './adb/states';
import type { Attachment } from './attachment';
import { examinePhone } from './doctor/phone';
import { AppList, isInstalled, packageOf } from './facts/apps';
import { readClock } from './facts/clock';
import { findContacts } from './facts/contacts';
import { readLog } from './facts/logcat';
import { readMedia } from './facts/media';
import { takeScreenshot } from './facts/screenshot';
import { readBlackout, readSystemState } from './facts/system';
import { readVersions } from './facts/versions';
import { FastReader } from './fast-reader/fast-reader';
import { resolveLink } from './input/launching';
import { needsScrcpy } from './input/clipboard';
import { ManualInput } from './input/manual-input';
import { act, afterSending } from './input/perform';
import { ShellInput } from './input/shell-input';
import { wake } from './input/wake';
import type { Limits } from './limits';
import { PhoneLog } from './log/phone-log';
import { Mirror } from './mirror/mirror';
import { startControlOnly, type ScrcpyControl } from './mirror/scrcpy-control';
import type { AdbServerSettings, CaptureOptions, MirrorView, Phone, PhoneFacts } from './phone';
import { CLEAN_STATUS_BAR } from './stored/clean-status-bar';
import { KEEP_AWAKE } from './stored/keep-awake';
import { RotationLock } from './stored/rotation-lock';
import { TemporarySettings } from './stored/temporary-settings';
import { PhoneStore } from './stored/phone-store';
import { Captures } from './tree/captures';
import type { Tree } from './tree/consistent-read';
import { readDump } from './tree/dump';

/** The implementation of `Phone`. It owns the phone's reader, mirror and input, and keeps them while links come and go. */
export class AndroidPhone implements Phone {
  /** `Identity.key`, once the phone has answered. */
  key?: string;
  readonly facts: PhoneFacts;
  readonly fastReader: FastReader;
  readonly log: PhoneLog;

  private attachment?: Attachment;
  private connection: ConnectionState = DISCONNECTED;
  private model = '';
  private hasScrcpyFailed = false;
  private announceChange: () => void = ignore;
  private change = this.nextChange();
  /** Android allows one tree read at a time. Media checks queue here too, since a read can pause a player. */
  private readonly reads = new JobQueue();
  private readonly actions = new JobQueue();
  /** Most reads find the screen unchanged. The same nodes then keep what was already worked out from them. */
  private readonly parse = memoizeOne(parseCapture);
  private readonly captures: Captures;
  private readonly mirror: Mirror;
  private readonly manualInput: ManualInput;
  private readonly awake: TemporarySettings;
  private readonly statusBar: TemporarySettings;
  private readonly rotation: RotationLock;
  private readonly apps: AppList;

  constructor(
    readonly id: PhoneId,
    private serial: string,
    private readonly server: AdbServerSettings,
    private readonly options: { dataDir: string; limits: Limits; changed: () => void },
  ) {
    const { limits, changed } = options;
    const { scrcpyServer } = server;
    const attached = (): Attachment => this.attached();
    const link = (): Link => this.attached().link;

    this.fastReader = new FastReader(attached, this.reads, limits.retryMs, changed);
    this.captures = new Captures({
      link,
      readTree: (on, signal) => this.readTree(on, signal),
      isPictureStillSince: (sinceMs) => this.mirror.isStillSince(sinceMs),
      jobs: this.reads,
      limits,
    });
    this.awake = new TemporarySettings(attached, KEEP_AWAKE);
    this.statusBar = new TemporarySettings(attached, CLEAN_STATUS_BAR);
    this.rotation = new RotationLock(attached);
    this.apps = new AppList(scrcpyServer);
    this.mirror = new Mirror({ link, scrcpyServer, limits, nextChange: () => this.change }, () =>
      this.manualInput.releaseTouch(),
    );
    this.manualInput = new ManualInput({
      link,
      remote: () => this.mirror.remote,
      shell: (on) => this.shellInput(on, {}),
      scrcpy: (on, signal) => this.scrcpyControl(on, signal),
      onSent: () => this.noteInput('sent'),
    });
    this.captures.onCapture(() => this.mirror.noteRead());
    this.log = new PhoneLog(link, limits.retryMs);
    this.captures.onCapture(({ facts }) => this.log.noteFront(facts.packageName));
    this.facts = {
      system: async (signal) => {
        const on = link();
        const [state, { isSecure }, clock] = await Promise.all([
          readSystemState(on, signal),
          readBlackout(on, signal),
          readClock(on, signal),
        ]);
        return { ...state, ...(isSecure && { isSecure }), ...(clock && { now: describeClock(clock) }) };
      },
      clock: async (signal) => readClock(link(), signal),
      clipboard: async (signal) =>
        scoped([signal, link().signal], async (scope) => {
          const control = await this.scrcpyControl(link(), scope).catch(needsScrcpy('The clipboard'));
          return control.readClipboard({ signal: scope });
        }),
      media: (signal) => this.reads.take(() => readMedia(link(), signal), signal),
      contacts: async (name, signal) => findContacts(link(), name, signal),
      apps: async (signal) => this.apps.read(link(), signal),
      isInstalled: async (packageName, signal) => isInstalled(link(), packageName, signal),
      appForLink: async (url, signal) =>
        packageOf((await resolveLink({ link: link(), signal }, url)).destination.component),
      logcat: async (filter, signal) => readLog(link(), filter, signal),
      versions: async (packageName, signal) => readVersions(attached(), packageName, signal),
      pull: async (path, signal) => link().pull(path, signal),
    };
  }

  info(): PhoneInfo {
    const { id, serial, model, connection } = this;
    return {
      id,
      server: this.server.name,
      serial,
      name: model || serial,
      ...connection,
      reader: this.fastReader.status,
    };
  }

  uses(link: Link): boolean {
    return this.attachment?.link === link;
  }

  attach(link: Link, identity: Identity): void {
    const attachment = { link, identity, store: new PhoneStore(this.options.dataDir, identity.key, this.server) };
    this.model = identity.model;
    this.become(READY, link.serial, attachment);
    // Each of these is tried again at the next attachment, and the reader also at the next read.
    if (this.awake.isAcquired) void wake(link).catch(ignore);
    void this.awake.reconcile();
    void this.statusBar.reconcile();
    void this.rotation.reconcile();
    void this.fastReader.resume().catch(ignore);
  }

  detach(connection: ConnectionState, serial = this.serial): void {
    if (this.attachment || connection.advice !== this.connection.advice) this.become(connection, serial, undefined);
  }

  async close(): Promise<void> {
    this.log.close();
    const closings = [this.mirror, this.fastReader, this.awake, this.statusBar, this.rotation].map((part) =>
      part.close(),
    );
    await within('Closing', this.options.limits.closeMs, [], () => Promise.allSettled(closings)).catch(ignore);
  }

  capture(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture> {
    return this.captures.capture(options, signal);
  }

  onCapture(listener: (capture: PhoneCapture) => void): () => void {
    return this.captures.onCapture(listener);
  }

  async screenshot(signal?: AbortSignal): Promise<Uint8Array> {
    return takeScreenshot(this.attached().link, signal);
  }

  async perform(action: DeviceAction, signal?: AbortSignal): Promise<ActionResult> {
    const { link, identity } = this.attached();
    this.log.beginStep();
    let sent = false;
    const onSend = (): void => {
      sent = true;
      this.captures.noteScreenMayChange();
    };
    const run = (scope: AbortSignal): Promise<ActionResult> =>
      act(
        {
          link,
          sdk: identity.sdk,
          signal: scope,
          onSend,
          input: this.shellInput(link, { signal: scope, onSend }),
          captures: this.captures,
          apps: this.apps,
          rotation: this.rotation,
          fastReader: () => this.fastReader.session,
          scrcpy: () => this.scrcpyControl(link, scope),
          mirrorGeometry: () => this.mirror.remote?.geometry(),
        },
        action,
      );
    try {
      return await this.actions.take(() => scoped([signal, link.signal], run), signal);
    } catch (error) {
      signal?.throwIfAborted();
      throw sent ? afterSending(error) : error;
    } finally {
      if (sent) this.noteInput('sent');
    }
  }

  input(input: MirrorInput): Promise<void> {
    this.log.beginStep();
    return this.manualInput.send(input);
  }

  mayUseScrcpy(): boolean {
    return this.mirror.remote !== undefined || !(this.hasScrcpyFailed || this.mirror.hasFallenBack);
  }

  openMirror(listener: (event: MirrorEvent) => void): MirrorView {
    return this.mirror.open(listener);
  }

  async claim(): Promise<() => void> {
    return this.attached().store.lockDriver();
  }

  async keepAwake(signal?: AbortSignal): Promise<() => Promise<void>> {
    await wake(this.attached().link, signal);
    return this.awake.acquire(signal);
  }

  cleanStatusBar(signal?: AbortSignal): Promise<() => Promise<void>> {
    return this.statusBar.acquire(signal);
  }

  async restoreRotation(): Promise<void> {
    await this.rotation.close();
    this.captures.noteScreenMayChange();
  }

  async examine({ input }: { input: boolean }, signal?: AbortSignal): Promise<DoctorCheck[]> {
    const { reads, fastReader, server } = this;
    return examinePhone({ ...this.attached(), reads, fastReader, scrcpyServer: server.scrcpyServer, input }, signal);
  }

  private attached(): Attachment {
    if (this.attachment) return this.attachment;
    throw notReady(this.connection);
  }

  private become(connection: ConnectionState, serial: string, attachment: Attachment | undefined): void {
    this.connection = connection;
    this.serial = serial;
    this.attachment = attachment;
    this.captures.noteScreenMayChange();
    this.fastReader.forget();
    this.announceChange();
    this.change = this.nextChange();
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => (this.announceChange = resolve));
  }

  private async readTree(link: Link, signal: AbortSignal): Promise<Tree> {
    const source = await this.fastReader.source(signal);
    if (source === undefined) return { capture: await readDump(link, signal, this.parse), reader: 'dump' };
    try {
      return { capture: this.parse(source), reader: 'fast' };
    } catch (cause) {
      throw new TapscopeError('read-failed', `The fast reader gave no tree. ${messageOf(cause)}`, { cause });
    }
  }

  private shellInput(link: Link, options: RunOptions): ShellInput {
    return new ShellInput(link, { ...options, onDone: (outcome) => this.noteInput(outcome) });
  }

  private async scrcpyControl(link: Link, lifetime: AbortSignal): Promise<ScrcpyControl> {
    if (this.mirror.remote) return this.mirror.remote.control;
    try {
      const control = await startControlOnly(link, this.server.scrcpyServer, lifetime);
      this.hasScrcpyFailed = false;
      return control;
    } catch (error) {
      this.hasScrcpyFailed = !lifetime.aborted;
      throw error;
    }
  }

  private noteInput(outcome: 'sent' | 'blocked'): void {
    this.captures.noteScreenMayChange();
    this.mirror.noteInput(outcome);
  }
}
