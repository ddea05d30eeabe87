import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { Api } from '../../shared/api';
import { choosePhone } from '../../shared/device/choose-phone';
import type { PhoneCapture, PhoneId, PhoneInfo, PhoneList } from '../../shared/device/phones';
import { failureOf, TapscopeError } from '../../shared/errors';
import { type AppConnection, joinOpenApp, startOwnApp } from '../app/connection';
import { findRunningApp } from '../app/running';
import { type RuleOptions, rulesOf } from '../cli/flag-rules';
import { ignore, JobQueue } from '../waiting';
import { type Caller, ClientRun } from './client-run';
import { Screens } from './screens';

export interface McpOptions extends RuleOptions {
  approve: ApprovalMode;
  allowShell?: boolean;
  /** In seconds. */
  idle: number;
  demo?: boolean;
  serial?: string;
}

const LOOK_FOR_APP_MS = 1000;

/** What the server holds for its one client: the way to the phone, the run under way, and the screens shown. */
export class Session {
  readonly options: McpOptions;
  private readonly jobs = new JobQueue();
  private readonly lookout: NodeJS.Timeout;
  /** The passwords that the client has typed. An app that this server moves to must hide them too. */
  private readonly passwords = new Set<string>();
  private app?: AppConnection;
  /** The phone in use, once one has been. */
  serial?: string;
  /** The phone that the client last picked with `use`. */
  picked?: string;
  /** The recordings of the client's runs that have ended since it last saved a flow. */
  unsaved: string[] = [];
  private run?: ClientRun;
  private idle?: NodeJS.Timeout;
  private isMoving = false;

  constructor(
    options: McpOptions,
    readonly screens = new Screens(),
  ) {
    // `serial` may have come from ANDROID_SERIAL, and must not put a real phone in the demo's place.
    this.options = options.demo ? { ...options, serial: undefined } : options;
    this.serial = this.options.serial || undefined;
    this.lookout = setInterval(() => this.moveToOpenApp(), LOOK_FOR_APP_MS).unref();
  }

  /** Clients may call in parallel, and a phone does one thing at a time. */
  inTurn<Result>(work: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    return this.jobs.take(async () => {
      await this.connect();
      signal.throwIfAborted();
      return work();
    }, signal);
  }

  get api(): Api {
    return (this.app ??= startOwnApp()).api;
  }

  get isAppOpen(): boolean {
    return this.app?.isShared ?? false;
  }

  async phones(): Promise<PhoneList> {
    if (this.options.demo) await this.api.call('phones.startDemo', {});
    return this.api.call('phones.followAdb', {});
  }

  /** The phone in use. Once one has been used, another is never taken in its place unasked. */
  async phone(): Promise<PhoneId> {
    if (this.options.demo && !this.serial) return this.api.call('phones.startDemo', {});
    try {
      const phone = await choosePhone(this.api, this.serial);
      this.serial ??= (await this.info(phone))?.serial;
      return phone;
    } catch (error) {
      const { code, message } = failureOf(error);
      if (code !== 'several-phones' && code !== 'no-phone') throw error;
      throw new TapscopeError(code, `${message} The tool devices lists the phones, and picks one with "use".`);
    }
  }

  async info(phone: PhoneId): Promise<PhoneInfo | undefined> {
    return (await this.phones()).phones.find(({ id }) => id === phone);
  }

  async use(serial: string): Promise<void> {
    const { serial: only } = this.options;
    if (only && serial !== only) {
      throw new TapscopeError('refused', `This server was started for "${only}" alone. Only the user can change that.`);
    }
    const [old, chosen] = [await this.phone().catch(ignore), await choosePhone(this.api, serial)];
    this.serial = this.picked = serial;
    if (old === chosen) return;
    await this.endRun('The client went on to another phone.');
    this.screens.forget();
    this.unsaved = [];
  }

  async capture(screenshot: boolean, signal: AbortSignal): Promise<PhoneCapture> {
    return this.api.call('phone.capture', { phone: await this.phone(), screenshot }, signal);
  }

  /** Works with the run under way, or a new one. Reading needs none, so only acting takes the phone from the user. */
  async drive<Result>(caller: Caller, work: (run: ClientRun) => Promise<Result>): Promise<Result> {
    const phone = await this.phone();
    caller.signal.throwIfAborted();
    clearTimeout(this.idle);
    // A take-over between two calls is told once, and not answered by taking the phone straight back.
    if (this.run?.phone !== phone || (this.run.isOver && !this.run.wasTakenOver)) {
      await this.endRun('The phone was connected anew.');
      this.run = undefined;
      const order = { phone, approval: this.options.approve, rules: rulesOf(this.options) };
      this.run = await ClientRun.begin(this.api, order, caller);
      this.run.onRecorded = (dir) => this.unsaved.push(dir);
    }
    const run = this.run;
    try {
      return await work(run);
    } finally {
      for (const password of run.passwords) this.passwords.add(password);
      if (run.isOver) this.run = undefined;
      // Reads do not put this off: a client in `wait_for` may be waiting for the user's own hand.
      const { idle } = this.options;
      const release = (): void => void run.end(`No action came for ${idle} s, so the phone is free again.`);
      this.idle = setTimeout(release, idle * 1000).unref();
    }
  }

  async close(reason = 'The client has disconnected.'): Promise<void> {
    clearInterval(this.lookout);
    await this.endRun(reason);
    await this.jobs.take(async () => this.app?.close());
  }

  async endRun(reason: string): Promise<void> {
    await this.run?.end(reason);
  }

  /** The open app is used from when it appears until it quits. */
  private async connect(): Promise<void> {
    const old = this.app;
    if (old?.isShared && old.isOpen()) return;
    const shared = await joinOpenApp();
    if (!shared && !old?.isShared) return;
    await this.endRun('The Tapscope app was opened, and later steps go through it.');
    await old?.close();
    this.app = shared;
    for (const value of this.passwords) await this.api.call('secrets.hide', { value });
  }

  /** Not left to the next call, since until then the window could neither drive the phone nor share its reader. */
  private moveToOpenApp(): void {
    if (this.isMoving || !this.app || this.app.isShared || !findRunningApp(process.env)) return;
    this.isMoving = true;
    void this.jobs
      .take(() => this.connect())
      .catch(ignore)
      .then(() => (this.isMoving = false));
  }
}
