import delay from 'delay';
import { setMaxListeners } from 'node:events';
import type { FaultName } from '../faults';
import { Clock } from './clock';
import { Display, type Panel } from './display';
import { Files } from './files';
import { Listeners } from './listeners';
import { Log } from './log';
import { Ports } from './ports';
import { Processes, type Process } from './processes';

export type SettingsTables = Record<'system' | 'secure' | 'global', Record<string, string>>;

export interface MediaSession {
  packageName: string;
  playing: boolean;
  title: string;
  artist: string;
  /** The position at `updatedMs`, not a running clock. */
  positionMs: number;
  updatedMs: number;
  setPlaying: (playing: boolean) => void;
  skip: (tracks: number) => void;
}

/** The phone's system services (display, files, processes, settings, log), shared by the apps and the shell commands. */
export class System {
  readonly display: Display;
  readonly clock = new Clock();
  readonly files = new Files();
  readonly processes = new Processes();
  readonly ports = new Ports();
  readonly log = new Log();
  /** The status bar's time in System UI's demo mode, as 0941. */
  demoClock?: string;
  readonly settings: SettingsTables = {
    system: { screen_off_timeout: '30000', accelerometer_rotation: '0', user_rotation: '0', screen_brightness: '102' },
    secure: { default_input_method: 'com.android.inputmethod.latin/.LatinIME', location_mode: '3', ui_night_mode: '1' },
    global: { airplane_mode_on: '0', wifi_on: '1', bluetooth_on: '0', adb_enabled: '1', stay_on_while_plugged_in: '0' },
  };
  readonly clipboardChanged = new Listeners();
  /** The cable was pulled, so the phone is on battery. */
  readonly unplugged = new Listeners();
  /** The cable is loose. */
  readonly linkLost = new Listeners();
  /** Every argv that was run. */
  readonly history: string[][] = [];
  clipboard = '';
  media: MediaSession | undefined;
  telephony: { answer: () => void; end: () => void } | undefined;
  lastCaptureMs = -Infinity;
  dumpsUntilNullRoot = 0;

  private automationClient: Process | undefined;
  private readonly power = new AbortController();
  private readonly bootMs = performance.now() - 3_600_000;

  constructor(
    readonly serial: string,
    panel: Panel,
    readonly faults: Set<FaultName>,
  ) {
    this.display = new Display(panel);
    setMaxListeners(0, this.power.signal);
  }

  /** Aborts when the phone is switched off. */
  get on(): AbortSignal {
    return this.power.signal;
  }

  get uptimeMs(): number {
    return Math.round(performance.now() - this.bootMs);
  }

  /** Whether the window in front has FLAG_SECURE. */
  get showsSecureWindow(): boolean {
    return this.faults.has('secure-screen') || this.faults.has('secure-screen-empty');
  }

  get mirrorsSliders(): boolean {
    return this.faults.has('right-to-left') && !this.faults.has('unmirrored-sliders');
  }

  switchOff(): void {
    this.power.abort();
    for (const process of this.processes.list()) process.end();
  }

  /** A phone's own time under `real-latency`, and otherwise a short one. */
  latencyMs(realMs: number, quickMs = 0): number {
    return this.faults.has('real-latency') ? realMs : quickMs;
  }

  async take(signal: AbortSignal, realMs: number, quickMs = 0): Promise<void> {
    const durationMs = this.latencyMs(realMs, quickMs);
    if (durationMs > 0) await delay(durationMs, { signal });
  }

  /** Runs `action` later and redraws, unless the phone is off by then. */
  after(delayMs: number, action: () => void): void {
    const run = (): void => {
      action();
      this.display.changed.emit();
    };
    delay(delayMs, { signal: this.on }).then(run, () => undefined);
  }

  setClipboard(text: string): void {
    this.clipboard = text;
    this.clipboardChanged.emit();
  }

  /** Android connects one UiAutomation client at a time, which stays connected until its process ends. */
  connectAutomation(client: Process): boolean {
    if (this.automationClient && !this.automationClient.signal.aborted) {
      this.log.write('E', 'AndroidRuntime', `FATAL EXCEPTION: main\n${ALREADY_REGISTERED}`, client.pid);
      return false;
    }
    this.automationClient = client;
    return true;
  }
}

export const ALREADY_REGISTERED =
  'java.lang.IllegalStateException: UiAutomationService android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@5c1f3aealready registered!';
