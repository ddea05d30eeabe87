import delay from 'delay';
import { z } from 'zod';
import { hasCode, TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import { errorLine } from '../adb/failures';
import type { Link, RunOptions } from '../adb/link';
import { PhoneProcess } from '../adb/process';
import { commandLine } from '../adb/quote';
import { findOtherReaders, readerBusy } from '../tree/other-readers';
import { callReader, ReaderRefusal } from './http';
import { SERVER_PACKAGE, TEST_PACKAGE } from './install';

const INSTRUMENT = commandLine([
  ...['am', 'instrument', '-w', '-e', 'disableAnalytics', 'true'],
  // Without this, TalkBack and the like are suspended while the reader runs.
  ...['-e', 'DISABLE_SUPPRESS_ACCESSIBILITY_SERVICES', 'true'],
  `${TEST_PACKAGE}/androidx.test.runner.AndroidJUnitRunner`,
]);

/** A shell that waits for its own socket to close. After a crash or a lost link, only the phone can stop the reader. */
const STOP_ON_HANG_UP = `trap 'am force-stop ${SERVER_PACKAGE} >/dev/null 2>&1' EXIT HUP && read line`;

const SETTINGS = {
  waitForIdleTimeout: 0,
  waitForSelectorTimeout: 0,
  enableMultiWindows: true,
  includeA11yActionsInPageSource: true,
  includeExtrasInPageSource: true,
  // The default of 70 silently cuts off React Native screens and web pages.
  snapshotMaxDepth: 300,
};

const CONNECTION_TAKEN = /already registered|UiAutomation not connected/;

/** A session on a running UiAutomator2 server. */
export class ReaderSession {
  constructor(
    readonly link: Link,
    readonly id: string,
  ) {}

  /** Also the test of whether a running server's session is this one: another id is refused, and nothing changes. */
  async configure(signal?: AbortSignal): Promise<void> {
    const settings = { ...SETTINGS, shutdownOnPowerDisconnect: !this.link.wireless };
    await callReader(this.link, `/session/${this.id}/appium/settings`, { settings }, { signal });
  }

  async source(signal?: AbortSignal): Promise<string> {
    try {
      const { value } = await callReader(this.link, `/session/${this.id}/source`, undefined, { signal });
      return z.string().catch('').parse(value);
    } catch (error) {
      if (!(error instanceof ReaderRefusal && error.said.includes('waiting for the root'))) throw error;
      throw new TapscopeError('null-root', 'No window is active on the phone. Wake it, let it settle and try again.');
    }
  }

  /**
   * Sets the whole text of the focused field. False where there is none, or it does not take text this way. The server's
   * own appending is never used: it clears the field, sees the hint, and then throws the old text away.
   */
  async setText(text: string, options: RunOptions): Promise<boolean> {
    try {
      await callReader(this.link, `/session/${this.id}/keys`, { text, replace: true }, options);
      return true;
    } catch (error) {
      if (error instanceof ReaderRefusal || hasCode(error, 'refused')) return false;
      throw error;
    }
  }
}

/** Whether the session is over, as opposed to one read having failed. */
export function isSessionLost(error: unknown): boolean {
  if (!(error instanceof ReaderRefusal)) return hasCode(error, 'refused', 'disconnected');
  return error.kind === 'invalid session id' || CONNECTION_TAKEN.test(error.said);
}

export async function isListening(link: Link, signal: AbortSignal): Promise<boolean> {
  const reply = await callReader(link, '/status', undefined, { signal, limitMs: link.limits.closeMs }).catch(ignore);
  signal.throwIfAborted();
  return reply !== undefined;
}

export async function stopServer(link: Link, signal?: AbortSignal): Promise<void> {
  const options = { signal, limitMs: link.limits.closeMs };
  await Promise.all([SERVER_PACKAGE, TEST_PACKAGE].map((name) => link.run(['am', 'force-stop', name], options)));
}

/** Starts the server, which runs until `lifetime` aborts, and tries a first read. `signal` covers only the start. */
export async function startServer(
  link: Link,
  lifetime: AbortSignal,
  signal: AbortSignal,
): Promise<{ session: ReaderSession; ended: Promise<void> }> {
  await link.open(`exec:${STOP_ON_HANG_UP}`, lifetime).then((socket) => socket.resume());
  const instrument = await PhoneProcess.start(link, INSTRUMENT, lifetime);
  try {
    while (!(await isListening(link, signal))) {
      if (!instrument.running) throw new ReaderRefusal('unknown error', instrument.output);
      await delay(link.limits.pollMs, { signal });
    }
    const capabilities = { firstMatch: [{}], alwaysMatch: {} };
    const created = await callReader(link, '/session', { capabilities }, { signal });
    const id = created.sessionId;
    if (!id) throw new ReaderRefusal('session not created', 'It opened no session.');
    const session = new ReaderSession(link, encodeURIComponent(id));
    await session.configure(signal);
    await session.source(signal).catch((error: unknown) => {
      if (!hasCode(error, 'null-root')) throw error;
    });
    return { session, ended: instrument.ended };
  } catch (error) {
    if (!(error instanceof ReaderRefusal) && instrument.running) throw error;
    await stopServer(link, signal);
    const said = `${instrument.output}\n${error instanceof ReaderRefusal ? error.said : ''}`;
    const otherReaders = await findOtherReaders(link, signal);
    if (otherReaders.length > 0 || CONNECTION_TAKEN.test(said)) throw readerBusy(otherReaders);
    throw new TapscopeError(
      'reader-failed',
      `The fast reader did not start: ${errorLine(said)}. Remove it and try again.`,
    );
  }
}
