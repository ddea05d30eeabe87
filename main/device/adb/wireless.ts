import { TapscopeError } from '../../../shared/errors';
import { within } from '../../waiting';
import type { Limits } from '../limits';
import { isPort } from './address';
import { clientFor, request, type Endpoint } from './client';
import { errorLine, refusalIn, UNAUTHORIZED_ADVICE } from './failures';

const WHERE = 'Developer options > Wireless debugging';

export async function pairPhone(
  server: Endpoint,
  address: string,
  code: string,
  limits: Limits,
  signal: AbortSignal,
): Promise<void> {
  const target = checkedAddress(address, undefined);
  const digits = code.replace(/\s/g, '');
  if (!/^\d{6}$/.test(digits)) {
    throw new TapscopeError('bad-input', `A pairing code is six digits. Find it under ${WHERE} > Pair device.`);
  }
  await within('Pairing', 2 * limits.commandMs, [signal], async (scope) => {
    try {
      await clientFor(server, scope).pair(target, digits);
    } catch (error) {
      const refusal = refusalIn(error);
      if (refusal === undefined) throw serverLost(error);
      const nextMove = /unknown host service/.test(refusal)
        ? 'Pairing needs adb 30 or later: update Android SDK Platform-Tools.'
        : "Keep the phone's pairing dialog open, and use the code and the port that it shows: both change each time.";
      throw new TapscopeError(
        'pair-failed',
        `Pairing failed: ${errorLine(refusal.replace(/^Failed: /, ''))}. ${nextMove}`,
      );
    }
  });
}

export async function connectPhone(
  server: Endpoint,
  address: string,
  limits: Limits,
  signal: AbortSignal,
): Promise<void> {
  const target = checkedAddress(address, '5555');
  const reply = await within('Connecting', 2 * limits.commandMs, [signal], async (scope) => {
    try {
      // adbkit's own connect() misreads IPv6 addresses.
      const connection = await clientFor(server, scope).connection();
      await request(connection, `host:connect:${target}`);
      return (await connection.parser.readValue()).toString();
    } catch (error) {
      return refusalIn(error) ?? Promise.reject(serverLost(error));
    }
  });
  // adb says OKAY whatever happened, so only the text tells.
  if (/^(already )?connected to/.test(reply)) return;
  if (reply.startsWith('failed to authenticate')) throw new TapscopeError('unauthorized', UNAUTHORIZED_ADVICE);
  throw new TapscopeError(
    'connect-failed',
    `adb says: ${errorLine(reply)}. Pair the phone first, keep it on the same network, and use the port on the main page ` +
      `of ${WHERE}, which is not the pairing port.`,
  );
}

function checkedAddress(address: string, defaultPort: string | undefined): string {
  const [, host, port = defaultPort] = /^(\[[\w:.%]+\]|[\w.-]+)(?::(\d+))?$/.exec(address.trim()) ?? [];
  if (host && port && isPort(port)) return `${host}:${port}`;
  throw new TapscopeError(
    'bad-input',
    `"${address}" is not an address and port, such as 192.168.1.5:37123. The phone shows its own under ${WHERE}.`,
  );
}

function serverLost(cause: unknown): TapscopeError {
  return new TapscopeError('no-adb', 'The adb server did not answer. Try again once it is up.', { cause });
}
