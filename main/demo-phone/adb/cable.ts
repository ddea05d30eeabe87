import type { System } from '../system/system';
import type { LinkState, Transports } from './transports';
import { mdnsName } from './wireless';

const LOOSE_MS = 300;

/** The phone's USB cable. It updates the server's list of devices when it is plugged or pulled, or a fault changes. */
export class Cable {
  private state: LinkState | undefined = 'device';
  private loose = false;

  constructor(
    private readonly system: System,
    private readonly transports: Transports,
  ) {
    system.linkLost.add(() => {
      this.setLoose(true);
      system.after(LOOSE_MS, () => this.setLoose(false));
    });
    this.refresh();
  }

  plug(state: LinkState): void {
    this.state = state;
    this.refresh();
  }

  unplug(): void {
    this.state = undefined;
    this.refresh();
    this.system.unplugged.emit();
  }

  refresh(): void {
    const { faults, serial } = this.system;
    const forced = (['unauthorized', 'offline'] as const).find((state) => faults.has(state));
    const overUsb = this.state && !this.loose ? (forced ?? this.state) : undefined;
    const overWifi = faults.has('listed-twice') && !this.loose ? (forced ?? 'device') : undefined;
    this.transports.set(serial, overUsb, true);
    this.transports.set(`${mdnsName(serial)} (2)._adb-tls-connect._tcp`, overWifi);
  }

  private setLoose(loose: boolean): void {
    this.loose = loose;
    for (const { sockets } of loose ? this.transports.list() : []) for (const socket of sockets) socket.destroy();
    this.refresh();
  }
}
