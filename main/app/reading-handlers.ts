import type { PhoneId } from '../../shared/device/phones';
import { TapscopeError } from '../../shared/errors';
import { scrubData } from '../../shared/redaction/scrub-data';
import type { Handlers } from '../../shared/rpc/server';
import type { Client } from '../gate/gate';
import { observe } from '../gate/observe';
import type { App } from './app';

type ReadingHandlers = Pick<Handlers, 'phone.capture' | 'phone.screenshot' | 'phone.media' | 'phone.logcat'>;

const DEFAULT_LOG_LINES = 200;

/** Reads outside a run. A window shows the phone to the user as it is. Any other client gets no known secret. */
export function readingHandlers({ hub, secrets, windows }: App, client: Client): ReadingHandlers {
  const hidesSecrets = (): boolean => !secrets.isEmpty && !windows.has(client);

  async function screenshotWithoutSecret(phone: PhoneId, signal: AbortSignal): Promise<Uint8Array> {
    const read = await observe(hub.phone(phone), { screenshot: true }, signal);
    if (secrets.scrubCapture(read) === read) return read.screenshot ?? hub.phone(phone).screenshot(signal);
    throw new TapscopeError('refused', 'The screen may show a secret, so no picture is given. Read its text instead.');
  }

  return {
    'phone.capture': async ({ phone, screenshot }, signal) => {
      const capture = await hub.phone(phone).capture({ screenshot }, signal);
      return hidesSecrets() ? secrets.scrubCapture(capture) : capture;
    },
    'phone.screenshot': ({ phone }, signal) =>
      hidesSecrets() ? screenshotWithoutSecret(phone, signal) : hub.phone(phone).screenshot(signal),
    'phone.media': async ({ phone }, signal) => {
      const sessions = await hub.phone(phone).facts.media(signal);
      return hidesSecrets() ? scrubData(sessions, secrets.scrub) : sessions;
    },
    'phone.logcat': async ({ phone, ...filter }, signal) => {
      const { facts } = hub.phone(phone);
      if (!hidesSecrets()) return facts.logcat(filter, signal);
      // Searched after scrubbing, or the presence of a line would spell out a secret letter by letter.
      const { text = '', limit = DEFAULT_LOG_LINES, ...rest } = filter;
      const lines = (await facts.logcat({ ...rest, limit: Infinity }, signal)).map(secrets.scrub);
      return lines.filter((line) => line.toLowerCase().includes(text.toLowerCase())).slice(-limit);
    },
  };
}
