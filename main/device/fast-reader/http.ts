import { request, type IncomingMessage } from 'node:http';
import { z } from 'zod';
import { TapscopeError } from '../../../shared/errors';
import { jsonOrNothing } from '../../../shared/text/json';
import type { Link, RunOptions } from '../adb/link';

const PORT = 6790;

const Reply = z.object({ sessionId: z.string().nullish(), value: z.unknown() });
const Refusal = z.object({ error: z.string(), message: z.string().nullish() });

/** The server's own error. `kind` is its WebDriver name, such as `invalid session id`. */
export class ReaderRefusal extends TapscopeError {
  constructor(
    readonly kind: string,
    readonly said: string,
  ) {
    super('read-failed', `The fast reader reported "${said.split('\n')[0]?.slice(0, 200)}". Try again, or release it.`);
  }
}

/** One request to the UiAutomator2 server, over a socket of adb's. No port is opened on this computer. */
export function callReader(
  link: Link,
  path: string,
  body: object | undefined,
  options: RunOptions,
): Promise<z.infer<typeof Reply>> {
  return link.within('The fast reader', { limitMs: link.limits.readMs, ...options }, async (signal) => {
    const socket = await link.open(`tcp:${PORT}`, signal, options.onSend);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const headers = { connection: 'close', 'content-type': 'application/json; charset=utf-8' };
      request({ createConnection: () => socket, port: PORT, path, method: body ? 'POST' : 'GET', headers }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
    const answer = Buffer.concat((await response.toArray()) as Buffer[]).toString();
    const reply = Reply.safeParse(jsonOrNothing(answer)).data;
    if (reply && response.statusCode === 200) return reply;
    const refusal = Refusal.safeParse(reply?.value).data;
    throw new ReaderRefusal(refusal?.error ?? 'unknown error', refusal?.message ?? `HTTP ${response.statusCode}`);
  });
}
