import type { ActionResult, DeviceAction } from '../../shared/device/actions';
import type { PhoneClock } from '../../shared/device/clock';
import type { Crash } from '../../shared/device/crash';
import type { App, Contact, LogFilter, MediaSession, SystemState, Versions } from '../../shared/device/facts';
import type { MirrorEvent, MirrorInput } from '../../shared/device/mirror';
import type { DoctorCheck, PhoneCapture, PhoneId, PhoneInfo, PhoneList } from '../../shared/device/phones';

/**
 * One phone. The object outlives unplugging: calls fail with the code `disconnected` while it is away, and work again
 * once it is back. Every call has a time limit and throws only TapscopeError, or its signal's reason.
 */
export interface Phone {
  readonly id: PhoneId;
  info(): PhoneInfo;

  /**
   * A capture whose read began after this call. Callers share one queue of reads. With `settle`, reads until the screen
   * is at rest or time is up. A failed read throws; it never gives an earlier tree.
   */
  capture(options: CaptureOptions, signal?: AbortSignal): Promise<PhoneCapture>;
  /** Tells of every tree read, whoever asked for it. Returns the way to stop listening. */
  onCapture(listener: (capture: PhoneCapture) => void): () => void;
  screenshot(signal?: AbortSignal): Promise<Uint8Array>;

  /** For main/gate, and the doctor under its lease. Throws `fate-unknown` when the link dropped after sending, and never sends twice. */
  perform(action: DeviceAction, signal?: AbortSignal): Promise<ActionResult>;
  /** For main/gate alone. Inputs reach the phone in the order of the calls: through the mirror, or else the shell. */
  input(input: MirrorInput): Promise<void>;

  /** False once scrcpy's server has failed to start, until it next works. It asks the phone nothing. */
  mayUseScrcpy(): boolean;

  /** Subscribers share one stream, which ends when the last one closes. */
  openMirror(listener: (event: MirrorEvent) => void): MirrorView;

  readonly facts: PhoneFacts;
  readonly fastReader: FastReaderControl;
  readonly log: LogFollower;

  /** Throws `busy` while another process has claimed the phone. Returns the way to give it up. */
  claim(): Promise<() => void>;
  /** Keeps the screen on until the returned function restores the phone's settings. */
  keepAwake(signal?: AbortSignal): Promise<() => Promise<void>>;
  /** Puts the status bar in Android's demo mode until the returned function takes it out again. */
  cleanStatusBar(signal?: AbortSignal): Promise<() => Promise<void>>;
  /** Undoes what `rotate` actions have set. */
  restoreRotation(): Promise<void>;
  /** Tries each way of reading and mirroring. It sends input only with `input` set. */
  examine(options: { input: boolean }, signal?: AbortSignal): Promise<DoctorCheck[]>;
}

export interface CaptureOptions {
  settle?: boolean;
  /** `if-free` gives one only where it could be taken while a dump was waiting. */
  screenshot?: boolean | 'if-free';
  /** Makes the read faster, for a caller that will read again. Its facts may be from just before its tree. */
  quick?: boolean;
  /** A dump that began earlier will do, if nothing was sent since and the mirror's picture has not moved. */
  reuse?: boolean;
}

export interface MirrorView {
  /** Asks for a `config` and a key frame, for a decoder that was reset or fell behind. */
  requestKeyFrame(): void;
  close(): void;
}

export interface PhoneFacts {
  system(signal?: AbortSignal): Promise<SystemState>;
  clock(signal?: AbortSignal): Promise<PhoneClock | undefined>;
  /** Empty when the clipboard holds no text. It needs scrcpy. */
  clipboard(signal?: AbortSignal): Promise<string>;
  media(signal?: AbortSignal): Promise<MediaSession[]>;
  contacts(name: string, signal?: AbortSignal): Promise<Contact[]>;
  apps(signal?: AbortSignal): Promise<App[]>;
  /** Also true of a package that has no icon. */
  isInstalled(packageName: string, signal?: AbortSignal): Promise<boolean>;
  /** The package that would open a link. Throws where opening it would. */
  appForLink(url: string, signal?: AbortSignal): Promise<string>;
  logcat(filter: LogFilter, signal?: AbortSignal): Promise<string[]>;
  versions(packageName: string, signal?: AbortSignal): Promise<Versions>;
  pull(path: string, signal?: AbortSignal): Promise<Uint8Array>;
}

/** The log of the apps that the latest step acted on or opened. It knows nothing unless somebody follows it. */
export interface LogFollower {
  /** Returns the way to stop following. */
  follow(): () => void;
  /** A crash or hang that has failed no earlier step. */
  crash(): Crash | undefined;
  /** The crash has failed a step, so the next step forgets it. */
  noteCrashReported(): void;
  /** The lines since the last call. */
  take(): string[];
}

export interface FastReaderControl {
  /** Installs it where needed, and starts it. Only for a user who has agreed to that. */
  enable(signal?: AbortSignal): Promise<void>;
  /** Stops it, so that another tool can read the phone. */
  release(signal?: AbortSignal): Promise<void>;
  remove(signal?: AbortSignal): Promise<void>;
  /** Stops another tool's reader, where it is one that can be stopped, for a user who asked. */
  evictOther(signal?: AbortSignal): Promise<void>;
}

export interface AdbServerSettings {
  /** Unique among the servers followed, and shown to the user. */
  name: string;
  host: string;
  port: number;
  /** Whether to find adb and start the server when nothing listens. Never for a server on another machine. */
  start: boolean;
  /** Its phones are chosen only by their serial, or when no other server has a phone. */
  isFallback?: boolean;
  /** Asked at each try, since a setting may change. Empty means to look in the usual places. */
  adbPath?: () => string | undefined;
  /** The scrcpy server for this adb server's phones, and no others. Asked each time that one is pushed. */
  scrcpyServer: (signal: AbortSignal) => Promise<ScrcpyServerFile>;
}

export interface ScrcpyServerFile {
  bytes: Uint8Array;
  version: string;
}

/** Follows any number of adb servers, and the phones on them. */
export interface PhoneHub {
  /** Resolves once the server's phones are first listed or it is known to be down. It goes on trying either way. */
  follow(server: AdbServerSettings): Promise<void>;
  list(): PhoneList;
  onChange(listener: (list: PhoneList) => void): () => void;
  /** Throws `unknown-phone` for an id that was never listed. */
  phone(id: PhoneId): Phone;
  /** The ready phone with this serial (any of its serials), or the only one. Throws with the next move otherwise. */
  choose(serial?: string): Phone;
  pair(server: string, address: string, code: string, signal?: AbortSignal): Promise<void>;
  connect(server: string, address: string, signal?: AbortSignal): Promise<void>;
  /** Stops mirrors and readers, restores the phones' settings, and closes every socket. */
  close(): Promise<void>;
}
