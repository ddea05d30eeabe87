import type { Transports } from './transports';
import { Refusal } from './wire';

/**
 * What the phone's "Wireless debugging" page would show. The addresses are in a range kept for documentation, and
 * are only compared as text: the demo phone never opens a connection.
 */
export const WIRELESS = {
  pairAddress: '192.0.2.10:37099',
  code: '482916',
  connectAddress: '192.0.2.10:41235',
} as const;

export function mdnsName(serial: string): string {
  return `adb-${serial}-Xk3vQa`;
}

/** Wireless debugging: `adb pair`, `adb connect` and `adb disconnect`. Each method returns the text that follows OKAY. */
export class Wireless {
  private paired = false;

  constructor(
    private readonly transports: Transports,
    private readonly serial: string,
  ) {}

  pair(code: string, address: string): string {
    if (address !== WIRELESS.pairAddress) throw new Refusal('Failed: Unable to start pairing client.');
    if (code !== WIRELESS.code) throw new Refusal('Failed: Wrong password or connection was dropped.');
    this.paired = true;
    return `Successfully paired to ${address} [guid=${mdnsName(this.serial)}]`;
  }

  /** adb answers OKAY even when it cannot connect, so only the text shows a failure. */
  connect(target: string): string {
    const address = withPort(target);
    if (this.isListed(address)) return `already connected to ${address}`;
    if (address !== WIRELESS.connectAddress) return `failed to connect to '${address}': Connection refused`;
    if (!this.paired) return `failed to authenticate to ${address}`;
    this.transports.set(address, 'device');
    return `connected to ${address}`;
  }

  disconnect(target: string): string {
    if (target === '') {
      for (const { serial } of this.transports.matching({ usb: false })) this.transports.set(serial, undefined);
      return 'disconnected everything';
    }
    const address = this.isListed(target) ? target : withPort(target);
    if (!this.isListed(address)) throw new Refusal(`no such device '${address}'`);
    this.transports.set(address, undefined);
    return `disconnected ${target}`;
  }

  private isListed(serial: string): boolean {
    return this.transports.matching({ serial, usb: false }).length > 0;
  }
}

function withPort(address: string): string {
  return /:\d+$/.test(address) ? address : `${address}:5555`;
}
