import type { PhoneList } from '../../shared/device/phones';
import { TapscopeError } from '../../shared/errors';
import { newLifetime, scoped } from '../waiting';
import { notReady } from './adb/states';
import { connectPhone, pairPhone } from './adb/wireless';
import { DEFAULT_LIMITS, type Limits } from './limits';
import type { AdbServerSettings, Phone, PhoneHub } from './phone';
import { PhoneTracker } from './phone-tracker';

interface PhoneHubOptions {
  /** Holds what must outlive a crash: settings to restore, and who agreed to the fast reader. */
  dataDir: string;
  limits?: Partial<Limits>;
}

export function createPhoneHub(options: PhoneHubOptions): PhoneHub {
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const trackers = new Map<string, PhoneTracker>();
  const listeners = new Set<(list: PhoneList) => void>();
  const lifetime = newLifetime();
  let lastReported = '';
  let closing: Promise<unknown> | undefined;

  const list = (): PhoneList => ({
    servers: [...trackers.values()].map((tracker) => tracker.info),
    phones: [...trackers.values()].flatMap((tracker) => tracker.phones().map((phone) => phone.info())),
  });

  const changed = (): void => {
    const now = list();
    const text = JSON.stringify(now);
    if (text === lastReported || lifetime.signal.aborted) return;
    lastReported = text;
    for (const listener of [...listeners]) listener(now);
  };

  const serverNamed = (name: string): AdbServerSettings => {
    const tracker = trackers.get(name);
    if (tracker) return tracker.server;
    throw new TapscopeError('unknown-server', `There is no adb server named "${name}". Pick one from the list.`);
  };

  return {
    list,
    async follow(server) {
      lifetime.signal.throwIfAborted();
      const tracker =
        trackers.get(server.name) ?? new PhoneTracker(server, { dataDir: options.dataDir, limits, changed });
      trackers.set(server.name, tracker);
      changed();
      await tracker.firstListed;
    },
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    phone(id) {
      const phone = [...trackers.values()].find((tracker) => tracker.byId.has(id))?.byId.get(id);
      if (phone) return phone;
      throw new TapscopeError('unknown-phone', `There is no phone "${id}". Pick one from the list.`);
    },
    choose: (serial) => choose([...trackers.values()], serial),
    pair: (server, address, code, signal) =>
      scoped([signal, lifetime.signal], (scope) => pairPhone(serverNamed(server), address, code, limits, scope)),
    connect: (server, address, signal) =>
      scoped([signal, lifetime.signal], (scope) => connectPhone(serverNamed(server), address, limits, scope)),
    async close() {
      lifetime.abort(new TapscopeError('disconnected', 'Tapscope is closing.'));
      await (closing ??= Promise.all([...trackers.values()].map((tracker) => tracker.close())));
    },
  };
}

function choose(trackers: PhoneTracker[], serial: string | undefined): Phone {
  const presentOn = (some: PhoneTracker[]): Phone[] =>
    some.flatMap((tracker) => tracker.phones()).filter((phone) => phone.info().state !== 'disconnected');
  const present = presentOn(trackers);
  const preferred = presentOn(trackers.filter(({ server }) => !server.isFallback));
  const unnamed = preferred.length > 0 ? preferred : present;
  const candidates = serial ? trackers.flatMap((tracker) => tracker.withSerial(serial) ?? []) : unnamed;
  const ready = candidates.filter((phone) => phone.info().state === 'ready');
  const serialsOf = (phones: Phone[]): string => phones.map((phone) => `"${phone.info().serial}"`).join(', ');

  if (ready.length > 1 && !serial) {
    throw new TapscopeError(
      'several-phones',
      `Several phones are connected: ${serialsOf(ready)}. Name one with --serial or ANDROID_SERIAL.`,
    );
  }
  if (ready[0]) return ready[0];
  if (candidates[0]) throw notReady(candidates[0].info());
  if (present.length > 0) {
    throw new TapscopeError('no-phone', `No phone has the serial "${serial}". Use one of ${serialsOf(present)}.`);
  }
  const down = trackers.find((tracker) => tracker.info.state === 'down');
  if (down?.info.advice) throw new TapscopeError('no-adb', down.info.advice);
  throw new TapscopeError(
    'no-phone',
    'No phone is connected. Plug one in with USB debugging on (Settings > Developer options), or start an emulator.',
  );
}
