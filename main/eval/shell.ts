import type { PhoneId, PhoneList } from '../../shared/device/phones';
import { TapscopeError } from '../../shared/errors';
import { excerpt } from '../../shared/semantic/words';
import { Link } from '../device/adb/link';
import { DEFAULT_LIMITS } from '../device/limits';

export type Shell = (command: string, signal: AbortSignal) => Promise<{ output: string; status: number }>;

/** A shell for a task's set-up and checks. Neither the decider nor the recording sees its commands. */
export function shellOf({ phones, servers }: PhoneList, id: PhoneId): Shell {
  const phone = phones.find((other) => other.id === id);
  const [, host, port] =
    /^\[?(.+?)\]?:(\d+)$/.exec(servers.find(({ name }) => name === phone?.server)?.address ?? '') ?? [];
  if (!phone || !host) throw new TapscopeError('disconnected', 'The phone is gone. Connect it again.');
  const link = new Link({ host, port: Number(port) }, phone.serial, DEFAULT_LIMITS);
  return async (command, signal) => {
    const { output, status } = await link.run(['sh', '-c', command], { signal, limitMs: DEFAULT_LIMITS.transferMs });
    return { output: output.toString(), status };
  };
}

export async function setUp(shell: Shell, commands: string[], signal: AbortSignal): Promise<void> {
  for (const command of commands) {
    const { output, status } = await shell(command, signal);
    // `am start` exits 0 on an error on older phones.
    if (status === 0 && !/^Error(:| type)/m.test(output)) continue;
    const next = 'Correct it, or end it with "2>/dev/null || true" if it may fail.';
    throw new TapscopeError(
      'bad-task',
      `Its set-up ${excerpt(command)} failed with status ${status}: ${excerpt(output.trim(), 200)}. ${next}`,
    );
  }
}
