import type { WatchedCapture } from '../capture/live-spot';
import type { Crash } from './crash';

/** Names one phone on one adb server, and stays the same when the phone is unplugged and comes back. */
export type PhoneId = string;

/** `dump` is `uiautomator dump`; `fast` is the UiAutomator2 server. */
export type ReaderKind = 'dump' | 'fast';

export interface ReaderStatus {
  inUse: ReaderKind;
  /** `released` means installed, but stopped so that another tool can read the phone. */
  fast: 'not-installed' | 'starting' | 'running' | 'released' | 'failed';
  /** Why the fast reader failed, and what to do. */
  advice?: string;
}

export interface PhoneInfo {
  id: PhoneId;
  /** The `name` of the adb server that lists it. */
  server: string;
  /** adb's serial for the link in use. */
  serial: string;
  /** Its model, or the serial until that is known. */
  name: string;
  state: 'ready' | 'connecting' | 'unauthorized' | 'offline' | 'disconnected' | 'unusable';
  /** What to do about any state but `ready`. */
  advice?: string;
  reader: ReaderStatus;
}

/** The name of the user's own adb server, which the environment points at. */
export const ADB_SERVER = 'adb';

export interface AdbServerInfo {
  name: string;
  /** `host:port` */
  address: string;
  state: 'connecting' | 'up' | 'down';
  /** Why it is down (no adb installed, say), and what to do. */
  advice?: string;
}

export interface PhoneList {
  servers: AdbServerInfo[];
  phones: PhoneInfo[];
}

export type CaptureId = string;

/** A capture read from a phone. Its `size` is the whole display, and its `facts` are filled in. */
export interface PhoneCapture extends WatchedCapture {
  id: CaptureId;
  reader: ReaderKind;
  /** Whether the screen was at rest: a dump waited for calm, or the read agreed with the one before, clocks and live text aside. */
  settled: boolean;
  /** The earliest moment that its tree can be of, in milliseconds since the epoch. */
  readAtMs: number;
  /** The same moment by main's `performance.now()`, which durations use since no change of the date moves it. */
  monotonicMs: number;
  /** A PNG of the same moment, where one was asked for and the phone gave it. */
  screenshot?: Uint8Array;
}

/** A capture as a run sees it: secrets scrubbed, and with no nodes and the reason when the tree could not be read. */
export interface Observation extends PhoneCapture {
  readFailure?: string;
  /** Of the app that the last step acted on or opened. It is given until it has failed a step, and the next is sent. */
  crash?: Crash;
}

export interface DoctorCheck {
  name: string;
  result: 'ok' | 'failed' | 'skipped';
  /** What was found, or the cause and the next move. Holds no serial, address, path or screen text. */
  detail: string;
  durationMs?: number;
}
