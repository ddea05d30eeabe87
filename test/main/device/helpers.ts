import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { onTestFinished, vi } from 'vitest';
import type { Link, Words } from '../../../main/device/adb/link';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tapscope-device-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Listens on a free loopback port until the test ends. */
export async function listen(server: Server) {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** A loopback port that was ours a moment ago, and on which nothing listens. */
export async function closedPort() {
  const server = createServer();
  const port = await listen(server);
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Stands in for a phone of which only some printed output is known. */
export const linkSaying = (answer: (command: string) => string) =>
  ({ text: (words: Words) => Promise.resolve(answer(words.join(' '))) }) as Link;

export function eventually<T>(check: () => T | Promise<T>) {
  return vi.waitFor(check, { timeout: 30_000, interval: 10 });
}

/** Text made of what a shell or `input text` would act on. Were any of it run, it would only print or touch a file. */
export const hostileText = fc
  .array(
    fc.constantFrom(
      ...['; rm nothing', '$(echo run)', '`echo run`', '&& echo run', '| cat', '> made', '$HOME', '${x}', '$?'],
      ...["'", '"', "'\\''", '\\', '\\n', '&', '%s', '%', 's', ' ', '*', '~', '#', '(', ')', '-n', '!', 'a=b', 'ok'],
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((parts) => parts.join(''));
