import type { Socket } from 'node:net';
import { Listeners } from '../system/listeners';
import { MODEL } from '../system/properties';
import { Refusal } from './wire';

export type LinkState = 'device' | 'unauthorized' | 'offline';

/** One line of `adb devices`. */
export interface Transport {
  id: number;
  serial: string;
  usb: boolean;
  state: LinkState;
  /** The streams that are open through it. */
  sockets: Set<Socket>;
}

/** Which transport a request means. With nothing set, the only one there is. */
export interface Selector {
  serial?: string;
  id?: number;
  usb?: boolean;
}

const UNAUTHORIZED = [
  'device unauthorized.',
  "This adb server's $ADB_VENDOR_KEYS is not set",
  "Try 'adb kill-server' if that seems wrong.",
  'Otherwise check for a confirmation dialog on your device.',
].join('\n');

/** The server's list of devices, as `adb devices` shows it, with the streams that are open to each. */
export class Transports {
  readonly changed = new Listeners();
  private readonly bySerial = new Map<string, Transport>();
  private nextId = 1;

  list(): Transport[] {
    return [...this.bySerial.values()];
  }

  /** Lists a serial in a state, or with none takes it off the list. Any change cuts its streams. */
  set(serial: string, state: LinkState | undefined, usb = false): void {
    const old = this.bySerial.get(serial);
    if (old?.state === state) return;
    for (const socket of old?.sockets ?? []) socket.destroy();
    if (state) this.bySerial.set(serial, { id: old?.id ?? this.nextId++, serial, usb, state, sockets: new Set() });
    else this.bySerial.delete(serial);
    this.changed.emit();
  }

  matching({ serial, id, usb }: Selector): Transport[] {
    return this.list().filter(
      (each) =>
        (serial ?? each.serial) === each.serial && (id ?? each.id) === each.id && (usb ?? each.usb) === each.usb,
    );
  }

  acquire(selector: Selector): Transport {
    const [transport, another] = this.matching(selector);
    if (!transport) {
      if (selector.id !== undefined) throw new Refusal(`no device with transport id '${selector.id}'`);
      if (selector.serial !== undefined) throw new Refusal(`device '${selector.serial}' not found`);
      if (selector.usb !== undefined) throw new Refusal(selector.usb ? 'no devices found' : 'no emulators found');
      throw new Refusal('no devices/emulators found');
    }
    if (another) throw new Refusal('more than one device/emulator');
    if (transport.state === 'unauthorized') throw new Refusal(UNAUTHORIZED);
    if (transport.state === 'offline') throw new Refusal('device offline');
    return transport;
  }

  describe(long: boolean): string {
    return this.list()
      .map((transport) => `${long ? longLine(transport) : `${transport.serial}\t${transport.state}`}\n`)
      .join('');
  }
}

function longLine({ serial, state, usb, id }: Transport): string {
  const product = state === 'device' ? ` product:demo model:${MODEL.replace(/[^A-Za-z0-9]/g, '_')} device:demo` : '';
  return `${serial.padEnd(22)} ${state}${usb ? ' usb:1-1' : ''}${product} transport_id:${id}`;
}
