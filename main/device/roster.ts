import delay from 'delay';
import type { AdbServerInfo } from '../../shared/device/phones';
import { ignore, newLifetime } from '../waiting';
import { identify, type Identity } from './adb/identity';
import { isWireless, Link } from './adb/link';
import { DISCONNECTED, connectionStateOf } from './adb/states';
import { trackServer, type Listing } from './adb/tracking';
import { AndroidPhone } from './android-phone';
import type { Limits } from './limits';
import type { AdbServerSettings } from './phone';

/** One line of adb's list. */
interface Entry {
  adbState: string;
  link?: Link;
  identity?: Identity;
  /** Set until the phone first answers or fails to, since only then is it known whether it is one already listed. */
  unasked?: boolean;
}

/** The phones of one adb server. adb lists links; a phone may have several at once, and others later. */
export class Roster {
  info: AdbServerInfo;
  /** Resolves once the phones are first listed, or the server is known to be down. */
  readonly known: Promise<void>;
  /** Every phone ever listed, by each id that it has had. */
  readonly byId = new Map<string, AndroidPhone>();
  private readonly bySerial = new Map<string, AndroidPhone>();
  private readonly entries = new Map<string, Entry>();
  private readonly lifetime = newLifetime();
  private readonly tracking: Promise<void>;
  private markKnown: () => void = ignore;

  constructor(
    readonly server: AdbServerSettings,
    private readonly options: { dataDir: string; limits: Limits; changed: () => void },
  ) {
    const named = { name: server.name, address: `${server.host}:${server.port}` };
    this.info = { ...named, state: 'connecting' };
    this.known = new Promise((resolve) => (this.markKnown = resolve));
    const report = (info: AdbServerInfo, listing: Listing): void => {
      this.info = info;
      this.update(listing);
    };
    this.tracking = trackServer(
      server,
      {
        listed: (listing) => report({ ...named, state: 'up' }, listing),
        down: (advice) => report({ ...named, state: 'down', advice }, new Map()),
      },
      options.limits,
      this.lifetime.signal,
    );
  }

  /** A Wi-Fi address that never led to a phone is not worth listing once adb has forgotten it. */
  phones(): AndroidPhone[] {
    return [...new Set(this.byId.values())].filter((phone) => {
      const { state, serial } = phone.info();
      return state !== 'disconnected' || phone.key !== undefined || !isWireless(serial);
    });
  }

  withSerial(serial: string): AndroidPhone | undefined {
    return this.bySerial.get(serial) ?? this.phones().find((phone) => phone.key === serial);
  }

  async close(): Promise<void> {
    this.lifetime.abort();
    await Promise.all([this.tracking, ...this.phones().map((phone) => phone.close())]);
    this.update(new Map());
  }

  private update(listing: Listing): void {
    for (const [serial, entry] of this.entries) {
      if (listing.get(serial) === entry.adbState) continue;
      entry.link?.drop();
      this.entries.delete(serial);
    }
    for (const [serial, adbState] of listing) {
      if (this.entries.has(serial)) continue;
      const entry: Entry = { adbState };
      this.entries.set(serial, entry);
      if (adbState === 'device') void this.meet(entry, new Link(this.server, serial, this.options.limits));
    }
    this.assign();
  }

  private async meet(entry: Entry, link: Link): Promise<void> {
    Object.assign(entry, { link, unasked: true });
    while (!link.signal.aborted) {
      entry.identity = await identify(link).catch(ignore);
      entry.unasked = false;
      if (this.lifetime.signal.aborted) return;
      this.assign();
      if (entry.identity) return;
      await delay(this.options.limits.retryMs, { signal: link.signal }).catch(ignore);
    }
  }

  /** Gives each phone its best link, or else the reason that it has none. */
  private assign(): void {
    const listed = [...this.entries].sort(([a], [b]) => Number(isWireless(a)) - Number(isWireless(b)));
    const cableUnasked = listed.some(([serial, entry]) => entry.unasked && !isWireless(serial));
    for (const [serial, entry] of listed) {
      if (entry.identity) this.bySerial.set(serial, this.phoneFor(serial, entry.identity.key));
      else if (!entry.unasked && !this.bySerial.has(serial)) this.bySerial.set(serial, this.phoneNamed(serial, serial));
    }
    for (const phone of new Set(this.byId.values())) {
      const own = listed.filter(([serial]) => this.bySerial.get(serial) === phone);
      // Changing links would cut off whatever is under way, so the one in use is kept while it lasts.
      if (own.some(([, entry]) => entry.link && phone.uses(entry.link))) continue;
      const [serial, entry] = own.find(([, { identity }]) => identity) ?? own[0] ?? [];
      if (entry?.link && entry.identity && !(entry.link.wireless && cableUnasked)) {
        phone.attach(entry.link, entry.identity);
      } else {
        phone.detach(entry ? connectionStateOf(entry.adbState) : DISCONNECTED, serial);
      }
    }
    this.options.changed();
    if (!listed.some(([, entry]) => entry.unasked)) this.markKnown();
  }

  private phoneFor(serial: string, key: string): AndroidPhone {
    const earlier = this.bySerial.get(serial);
    // Listed under its serial while it was unauthorized or offline, before it could say who it is.
    const standIn = earlier?.key === undefined ? earlier : undefined;
    const phone = this.phones().find((each) => each.key === key) ?? standIn ?? this.phoneNamed(key, serial);
    phone.key = key;
    if (standIn && standIn !== phone) {
      standIn.detach(DISCONNECTED);
      this.byId.set(standIn.id, phone);
    }
    return phone;
  }

  private phoneNamed(name: string, serial: string): AndroidPhone {
    const id = `${this.server.name}/${name}`;
    const phone = this.byId.get(id) ?? new AndroidPhone(id, serial, this.server, this.options);
    this.byId.set(id, phone);
    return phone;
  }
}
