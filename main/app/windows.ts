import type { PhoneId } from '../../shared/device/phones';
import type { Client } from '../gate/gate';

/** The connections that have a person in front of them. */
export class Windows {
  private readonly open = new Map<Client, (phone: PhoneId) => void>();
  private presence?: AbortController;

  /** Aborted while there is no window, and as soon as the last one closes. */
  get allClosed(): AbortSignal {
    return this.presence?.signal ?? AbortSignal.abort();
  }

  add(client: Client, tellDriver: (phone: PhoneId) => void): void {
    this.open.set(client, tellDriver);
    this.presence ??= new AbortController();
  }

  has(client: Client): boolean {
    return this.open.has(client);
  }

  remove(client: Client): void {
    if (!this.open.delete(client) || this.open.size > 0) return;
    this.presence?.abort();
    this.presence = undefined;
  }

  tellDriver(phone: PhoneId): void {
    this.open.forEach((tell) => tell(phone));
  }
}
