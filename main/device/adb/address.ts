import { TapscopeError } from '../../../shared/errors';

interface AdbAddress {
  host: string;
  port: number;
  /** Whether the server is on this computer, so that it may be started. */
  local: boolean;
}

const LOOPBACK = '127.0.0.1';
export const DEFAULT_PORT = 5037;

/** Where adb itself would look for its server, given the same environment. */
export function adbAddressFrom(env: Record<string, string | undefined>): AdbAddress {
  const socket = env.ADB_SERVER_SOCKET;
  if (socket) {
    const [, host, port] = /^tcp:(?:(\[[^\]]+\]|[^:\s]+):)?([^:]*)$/.exec(socket) ?? [];
    if (port === undefined) {
      throw new TapscopeError(
        'bad-adb-address',
        `ADB_SERVER_SOCKET is "${socket}", which is not a TCP address. Set it to tcp:HOST:PORT or tcp:PORT.`,
      );
    }
    return addressOf(host, portFrom('ADB_SERVER_SOCKET', port));
  }
  const port = env.ANDROID_ADB_SERVER_PORT;
  return addressOf(env.ANDROID_ADB_SERVER_ADDRESS, port ? portFrom('ANDROID_ADB_SERVER_PORT', port) : DEFAULT_PORT);
}

function addressOf(named: string | undefined, port: number): AdbAddress {
  // adb listens on IPv4 only, and Node 18 may resolve `localhost` to ::1 and try nothing else.
  const host = !named || named.toLowerCase() === 'localhost' ? LOOPBACK : named.replace(/^\[(.*)\]$/, '$1');
  return { host, port, local: host === LOOPBACK || host === '::1' };
}

export function isPort(text: string): boolean {
  return /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65535;
}

function portFrom(variable: string, text: string): number {
  if (isPort(text)) return Number(text);
  throw new TapscopeError('bad-adb-address', `${variable} names the port "${text}". Use a number from 1 to 65535.`);
}
