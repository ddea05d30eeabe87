import { Adb } from '@devicefarmer/adbkit';
import { TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import { isPort } from './address';

export interface Endpoint {
  host: string;
  port: number;
}

type AdbClient = ReturnType<typeof Adb.createClient>;
export type AdbConnection = Awaited<ReturnType<AdbClient['connection']>>;

const MAX_REQUEST_BYTES = 0xffff;

/** An adbkit client whose sockets are all destroyed when `signal` aborts. */
export function clientFor({ host, port }: Endpoint, signal: AbortSignal): AdbClient {
  // adbkit takes a missing host or port for the default server's, which has other phones.
  if (!host || !isPort(String(port))) {
    throw new TapscopeError('no-adb', `"${host}:${port}" is not the address of an adb server. Give a host and a port.`);
  }
  // On a refused connection adbkit runs `<bin> start-server`, even for a remote host. An empty name cannot be run.
  const client = Adb.createClient({ host, port, bin: '' });
  client.options.signal = signal;
  // The code that reads a socket handles its errors.
  client.on('error', ignore);
  return client;
}

/** Asks for a service, and resolves once adb has said OKAY. */
export async function request(connection: AdbConnection, service: string): Promise<void> {
  const bytes = Buffer.from(service);
  if (bytes.length > MAX_REQUEST_BYTES) {
    throw new TapscopeError('bad-input', 'That is too long to send to the phone. Shorten it.');
  }
  connection.write(Buffer.concat([Buffer.from(bytes.length.toString(16).padStart(4, '0')), bytes]));
  const reply = await connection.parser.readAscii(4);
  if (reply === 'FAIL') await connection.parser.readError();
  if (reply !== 'OKAY') await connection.parser.unexpected(reply, 'OKAY or FAIL');
}
