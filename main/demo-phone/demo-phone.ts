import type { Size } from '../../shared/geometry';
import { Cable } from './adb/cable';
import { AdbServer } from './adb/server';
import type { LinkState } from './adb/transports';
import { applyFault } from './apply-fault';
import type { LiveControls } from './apps/live/state';
import type { ShopVersion } from './apps/shop/version-2';
import { addContents, type Contents } from './contents';
import type { FaultName } from './faults';
import { assembleHandset, type Handset } from './handset';
import { SCRCPY_CLASS } from './scrcpy/server';
import { loadScreens } from './screen/recorded-folder';
import { stateOf, type DemoPhoneState } from './state';
import type { Rotation } from './system/display';
import type { InputRecord } from './system/input';
import { System } from './system/system';

export interface DemoPhoneOptions {
  /** 0 for any free one. */
  port: number;
  /** A folder of captures to show in place of the simulated apps. */
  screensDir?: string;
  faults?: FaultName[];
  serial?: string;
  size?: Size;
  densityDpi?: number;
  shopVersion?: ShopVersion;
  /** How many phones the server has. They are alike, and the controls and the state are those of the first. */
  phones?: number;
  onInput?: (input: InputRecord, serial: string) => void;
}

/** A running demo phone. Its controls stand for what a person does to a phone, and are meant for tests. */
export interface DemoPhone {
  readonly port: number;
  readonly serial: string;
  /** A copy, taken now. */
  readonly state: DemoPhoneState;
  /** Opens and changes the screens of the Live app, whose state is `state.apps.live`. */
  readonly live: LiveControls;
  close(): Promise<void>;
  unplug(): void;
  plug(state?: LinkState): void;
  rotate(rotation: Rotation): void;
  /** The display takes another size, given as at rotation 0. */
  fold(size: Size): void;
  /** The screen goes off. It wakes to a lock screen that a swipe or the Menu key dismisses. */
  sleep(): void;
  /** Locks the phone with a PIN, which nothing sent over adb passes. */
  lock(): void;
  addContents(contents: Contents): void;
  /** A call comes in. */
  ring(number: string): void;
  /** Shop sells only these products, in this order. */
  stockShop(productIds: string[]): void;
  /** The clock runs on from this time. `timeZone` is a name such as Asia/Kolkata. */
  setClock(time: Date, timeZone?: string): void;
  /** Somebody copies a text on the phone. */
  setClipboard(text: string): void;
  setFault(name: FaultName, on: boolean): void;
  killScrcpy(): void;
  /** The adb server is killed. The phone goes on. */
  dropServer(): Promise<void>;
  restartServer(): Promise<void>;
  /** The service that each open connection last asked for. */
  openSockets(): string[];
  /** The command line of each running process that adb started. Apps are not among them. */
  processes(): string[];
}

export async function start(options: DemoPhoneOptions): Promise<DemoPhone> {
  const { serial = 'DEMO0001', size = { width: 1080, height: 2400 }, densityDpi = 420 } = options;
  const recorded = options.screensDir === undefined ? undefined : await loadScreens(options.screensDir);
  const assemble = (itsSerial: string): Handset =>
    assembleHandset(
      new System(itsSerial, { size, densityDpi }, new Set()),
      recorded,
      (input) => options.onInput?.(input, itsSerial),
      options.shopVersion,
    );
  const handset = assemble(serial);
  const { system } = handset;
  const { display, processes } = system;
  const server = new AdbServer(handset, options.port);
  const cable = new Cable(system, server.transports);
  const setFault = (name: FaultName, on: boolean): void => {
    applyFault(handset, name, on);
    cable.refresh();
  };
  for (const name of options.faults ?? []) setFault(name, true);
  for (let number = 2; number <= (options.phones ?? 1); number++) {
    const other = assemble(`DEMO${String(number).padStart(4, '0')}`);
    for (const name of options.faults ?? []) applyFault(other, name, true);
    server.others.push(other);
    new Cable(other.system, server.transports).refresh();
  }
  await server.start();

  return {
    port: server.port,
    serial,
    get state() {
      return stateOf(handset);
    },
    live: handset.apps.live,
    async close() {
      for (const each of [handset, ...server.others]) each.system.switchOff();
      await server.stop();
    },
    unplug: () => cable.unplug(),
    plug: (state = 'device') => cable.plug(state),
    rotate: (rotation) => display.update({ rotation }),
    fold: (size) => display.update({ panel: { size, densityDpi: display.densityDpi }, override: {} }),
    sleep: () => display.sleep(),
    lock: () => display.update({ keyguard: 'pin' }),
    addContents: (contents) => addContents(handset, contents),
    ring: handset.apps.ring,
    stockShop(productIds) {
      handset.apps.states.shop.stock = [...productIds];
      display.changed.emit();
    },
    setClock(time, timeZone) {
      system.clock.set(time, timeZone);
      display.changed.emit();
    },
    setClipboard: (text) => system.setClipboard(text),
    setFault,
    killScrcpy() {
      for (const process of processes.list()) if (process.argv.includes(SCRCPY_CLASS)) process.end();
    },
    dropServer: () => server.stop(),
    restartServer: () => server.stop().then(() => server.start()),
    openSockets: () => [...server.connections.values()],
    processes: () =>
      processes
        .list()
        .map(({ argv }) => argv.join(' '))
        .filter((name) => !handset.tasks.apps.some((app) => app.packageName === name)),
  };
}
