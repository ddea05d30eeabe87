import type { Selector } from './transports';

export interface HostRequest {
  selector: Selector;
  service: string;
}

/** A serial may contain colons, so it runs up to the first colon that a service's name follows. */
const BY_SERIAL = /^host-serial:(.*?):((?:features|get-|forward:|killforward|list-forward|wait-for-).*)$/;

/** Undefined for a request that is meant for the phone, and not the server. */
export function parseHostRequest(request: string): HostRequest | undefined {
  const [, serial, serialService] = BY_SERIAL.exec(request) ?? [];
  if (serialService) return { selector: { serial }, service: serialService };
  const [, id, idService] = /^host-transport-id:(\d+):(.*)$/.exec(request) ?? [];
  if (idService) return { selector: { id: Number(id) }, service: idService };
  const [, kind, service] = /^host(?:-(usb|local|serial))?:([^]*)$/.exec(request) ?? [];
  return service === undefined ? undefined : { selector: byKind(kind), service };
}

/** The transport that a service switches the connection to, if it is one of those that do. */
export function switchTarget({ selector, service }: HostRequest): Selector | undefined {
  const [, serial] = /^(?:transport|tport:serial):(.*)$/.exec(service) ?? [];
  if (serial !== undefined) return { serial };
  const [, id] = /^transport-id:(\d+)$/.exec(service) ?? [];
  if (id) return { id: Number(id) };
  const [, kind] = /^(?:transport-|tport:)(any|usb|local)$/.exec(service) ?? [];
  return kind ? { ...selector, ...byKind(kind) } : undefined;
}

function byKind(kind: string | undefined): Selector {
  return kind === 'usb' || kind === 'local' ? { usb: kind === 'usb' } : {};
}
