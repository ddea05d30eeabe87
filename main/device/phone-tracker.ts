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

/** One line of adb's device list. */
interface ListedLink {
  adbState: string;
  link?: Link;
  identity?: Identity;
  /** Set until the phone first answers or fails to. Only then is it known whether the link belongs to a listed phone. */
  isIdentifying?: boolean;
}

/** Tracks the phones of one adb server. adb lists links, and this groups them by phone, since one may have several. */
export class PhoneTracker {
  info: AdbServerInfo;
  /** Resolves once the phones are first listed, or the server is known to be down. */
  readonly firstListed: Promise<void>;
  /** Every phone ever listed, by each id that it has had. */
  readonly byId = new Map<string, AndroidPhone>();
  private readonly bySerial = new Map<string, AndroidPhone>();
  private readonly entries = new Map<string, ListedLink>();
  private readonly lifetime = newLifetime();
  private readonly tracking: Promise<void>;
  private markListed: () => void = ignore;

  constructor(
    readonly server: AdbServerSettings,
    private readonly options: { dataDir: string; limits: Limits; changed: () => void },
  ) {
    const named = { name: server.name, address: `${server.host}:${server.port}` };
    this.info = { ...named, state: 'connecting' };
    this.firstListed = new Promise((resolve) => (this.markListed = resolve));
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

  /** The phones to list. A disconnected Wi-Fi address that never led to a phone is left out. */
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
      const entry: ListedLink = { adbState };
      this.entries.set(serial, entry);
      if (adbState === 'device') void this.identifyLink(entry, new Link(this.server, serial, this.options.limits));
    }
    this.assign();
  }

  private async identifyLink(entry: ListedLink, link: Link): Promise<void> {
    Object.assign(entry, { link, isIdentifying: true });
    while (!link.signal.aborted) {
      entry.identity = await identify(link).catch(ignore);
      entry.isIdentifying = false;
      if (this.lifetime.signal.aborted) return;
      this.assign();
      if (entry.identity) return;
      await delay(this.options.limits.retryMs, { signal: link.signal }).catch(ignore);
    }
  }

  /** Gives each phone its best link, or else the reason that it has none. */
  private assign(): void {
    const listed = [...this.entries].sort(([a], [b]) => Number(isWireless(a)) - Number(isWireless(b)));
    const isIdentifyingCable = listed.some(([serial, entry]) => entry.isIdentifying && !isWireless(serial));
    for (const [serial, entry] of listed) {
      if (entry.identity) this.bySerial.set(serial, this.phoneFor(serial, entry.identity.key));
      else if (!entry.isIdentifying && !this.bySerial.has(serial))
        this.bySerial.set(serial, this.phoneNamed(serial, serial));
    }
    for (const phone of new Set(this.byId.values())) {
      const own = listed.filter(([serial]) => this.bySerial.get(serial) === phone);
      // Changing links would cut off whatever is under way, so the one in use is kept while it lasts.
      if (own.some(([, entry]) => entry.link && phone.uses(entry.link))) continue;
      const [serial, entry] = own.find(([, { identity }]) => identity) ?? own[0] ?? [];
      if (entry?.link && entry.identity && !(entry.link.wireless && isIdentifyingCable)) {
        phone.attach(entry.link, entry.identity);
      } else {
        phone.detach(entry ? connectionStateOf(entry.adbState) : DISCONNECTED, serial);
      }
    }
    this.options.changed();
    if (!listed.some(([, entry]) => entry.isIdentifying)) this.markListed();
  }

  private phoneFor(serial: string, key: string): AndroidPhone {
    const earlier = this.bySerial.get(serial);
    // A phone that was listed under its serial while unauthorized or offline, before it could be identified.
    const unidentified = earlier?.key === undefined ? earlier : undefined;
    const phone = this.phones().find((each) => each.key === key) ?? unidentified ?? this.phoneNamed(key, serial);
    phone.key = key;
    if (unidentified && unidentified !== phone) {
      unidentified.detach(DISCONNECTED);
      this.byId.set(unidentified.id, phone);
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
