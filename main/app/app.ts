import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { Events, Hello } from '../../shared/api';
import { ADB_SERVER, type PhoneId } from '../../shared/device/phones';
import { messageOf } from '../../shared/errors';
import { KnownSecrets } from '../../shared/redaction/known-secrets';
import type { Settings } from '../../shared/settings';
import { adbAddressFrom } from '../device/adb/address';
import { createPhoneHub } from '../device/hub';
import { scrcpyServerSource } from '../device/mirror/server-file';
import type { PhoneHub } from '../device/phone';
import { type Client, Gate } from '../gate/gate';
import { Keys } from '../model/keys';
import { Models } from '../model/models';
import { Library } from '../recording/library';
import { RecordingManager } from '../recording/recording-manager';
import { homeFrom } from '../storage/home';
import { LogFile } from '../storage/log-file';
import { MemoryFile } from '../storage/memory-file';
import { SettingsFile } from '../storage/settings-file';
import { type EmbeddedDemo, startEmbeddedDemo } from './embedded-demo';
import { BUNDLED_SCRCPY_DIR } from './paths';
import { KeptFiles } from './kept-files';
import { Windows } from './windows';

/** What main holds for all of its windows and commands. Each of them is a `connect`ion to it. */
export class App extends EventEmitter<{ settings: [Settings]; edits: [Events['edits'], by: Client] }> {
  readonly home: string;
  readonly log: LogFile;
  readonly settings: SettingsFile;
  readonly memory: MemoryFile;
  readonly keys: Keys;
  readonly models: Models;
  readonly hub: PhoneHub;
  readonly library: Library;
  readonly recordingManager = new RecordingManager(this);
  readonly warnings: string[] = [];
  readonly secrets = new KnownSecrets();
  readonly windows = new Windows();
  readonly keptFiles = new KeptFiles();
  private readonly gates = new Map<PhoneId, Gate>();
  private readonly closing = new AbortController();
  private readonly unfinished = new Set<Promise<unknown>>();
  private adb?: Promise<void>;
  private demo?: Promise<EmbeddedDemo>;

  constructor(
    readonly env: NodeJS.ProcessEnv,
    readonly open: Hello['open'] = {},
  ) {
    super();
    this.setMaxListeners(0);
    this.home = homeFrom(env);
    this.log = new LogFile(this.home, env);
    this.settings = new SettingsFile(this.home);
    this.settings.warnings.forEach((warning) => this.warn(warning));
    this.library = new Library(this.home);
    this.memory = new MemoryFile(this.home);
    this.keys = new Keys(env);
    this.models = new Models(() => this.settings.current, this.keys);
    this.hub = createPhoneHub({ dataDir: this.home });
  }

  /** For a window. With `--demo`, adb is left alone until the user asks for it, unless the environment names a server. */
  lookForPhones(): void {
    if (this.open.demo && !this.env.ADB_SERVER_SOCKET && !this.env.ANDROID_ADB_SERVER_PORT) return;
    this.followAdb().catch((error: unknown) => this.warn(messageOf(error)));
  }

  /** Something that went wrong at start-up without stopping it. */
  warn(warning: string): void {
    this.warnings.push(warning);
    this.log.write('start', warning);
  }

  async followAdb(): Promise<void> {
    const { host, port, local } = adbAddressFrom(this.env);
    await (this.adb ??= this.hub.follow({
      name: ADB_SERVER,
      host,
      port,
      start: local,
      adbPath: () => this.settings.current.adbPath || undefined,
      scrcpyServer: scrcpyServerSource({
        cacheDir: join(this.home, 'cache'),
        bundledDir: BUNDLED_SCRCPY_DIR,
        configuredPath: () => this.settings.current.scrcpyServerPath || undefined,
        env: this.env,
      }),
    }));
  }

  startDemo(): Promise<EmbeddedDemo> {
    this.demo ??= startEmbeddedDemo(this.hub, this.log);
    this.demo.catch(() => (this.demo = undefined));
    return this.demo;
  }

  gate(id: PhoneId): Gate {
    const gate =
      this.gates.get(id) ?? new Gate(this.hub.phone(id), this.secrets).on('driver', () => this.windows.tellDriver(id));
    this.gates.set(id, gate);
    return gate;
  }

  changeSettings(change: Partial<Settings>): Settings {
    const settings = this.settings.change(change);
    this.emit('settings', settings);
    return settings;
  }

  /** For work that has changed a phone. Closing tells it to stop, and waits until it has put the phone back. */
  finishBeforeClosing<Result>(work: (closing: AbortSignal) => Promise<Result>): Promise<Result> {
    const result = work(this.closing.signal);
    this.unfinished.add(result);
    return result.finally(() => this.unfinished.delete(result));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.unfinished);
    await this.recordingManager.close();
    await this.hub.close();
    await (await this.demo?.catch(() => undefined))?.close();
  }
}
