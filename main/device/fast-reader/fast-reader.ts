import { z } from 'zod';
import type { ReaderStatus } from '../../../shared/device/phones';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { ignore, newLifetime, type JobQueue, within } from '../../waiting';
import { isLinkFailure } from '../adb/failures';
import type { Attachment } from '../attachment';
import type { FastReaderControl } from '../phone';
import type { Unlock } from '../stored/file-lock';
import { evictOtherReaders, readerBusy } from '../tree/other-readers';
import { ReaderRefusal } from './http';
import { install, isInstalled, MIN_SDK, uninstall } from './install';
import { isListening, isSessionLost, ReaderSession, startServer, stopServer } from './server';

const SUBJECT = 'reader';
/** A start that failed is not tried at every read, but after this many of the usual pauses. */
const PAUSES_AFTER_FAILURE = 30;
/** After this many failures in a row, the server makes way for dumps. */
const READ_TRIES = 3;

/** Stored from installing to removing. `sessionId` is set while a server of ours may run, and is '' as it starts. */
const Stored = z.object({ agreed: z.boolean(), sessionId: z.string().optional() });
type Stored = z.infer<typeof Stored>;

const takenByAppium = (): TapscopeError => readerBusy([{ tool: 'Appium', stop: [] }]);

interface Running {
  session: ReaderSession;
  /** Absent where the server is another Tapscope process's, which is used but left running. */
  releaseServer?: Unlock;
}

/**
 * Installs, starts, reads from and stops the UiAutomator2 server on one phone. It runs only if the user has agreed,
 * from the first read on. Starting and stopping go through the read queue, because a dump and the server cannot both be
 * connected.
 */
export class FastReader implements FastReaderControl {
  status: ReaderStatus = { inUse: 'dump', fast: 'not-installed' };
  private running?: Running;
  private notBefore = 0;
  private installing = false;
  private readonly lifetime = newLifetime();

  constructor(
    private readonly attached: () => Attachment,
    private readonly jobs: JobQueue,
    private readonly retryMs: number,
    private readonly changed: () => void,
  ) {}

  get session(): ReaderSession | undefined {
    return this.running?.session;
  }

  async enable(signal?: AbortSignal): Promise<void> {
    const attachment = this.attached();
    const { link, store, identity } = attachment;
    if (this.running) return;
    try {
      if (identity.sdk > 0 && identity.sdk < MIN_SDK) {
        throw new TapscopeError('unsupported', 'The fast reader needs Android 8 or later. Dumps still work.');
      }
      this.installing = true;
      this.report('starting');
      await link.within('Installing the fast reader', { signal, limitMs: 2 * link.limits.transferMs }, (scope) =>
        store.withLock(SUBJECT, scope, async () => {
          const stored = await store.read(SUBJECT, Stored);
          // Installing would end the session of whoever runs it now.
          if (!(await isListening(link, scope))) await install(link, scope);
          await store.write(SUBJECT, { ...stored, agreed: true });
        }),
      );
      this.installing = false;
      await this.jobs.take(() => this.start(attachment, signal), signal);
    } catch (error) {
      this.installing = false;
      if (signal?.aborted) await this.reportStopped(attachment);
      else this.fail(error);
      throw error;
    }
  }

  release(signal?: AbortSignal): Promise<void> {
    return this.stopFor(signal, async ({ store }, stored) => {
      if (stored) await store.write(SUBJECT, { agreed: false });
    });
  }

  remove(signal?: AbortSignal): Promise<void> {
    return this.stopFor(signal, async ({ link, store }, _stored, scope) => {
      // Ours has stopped, so this is Appium's, whose session would end with the packages.
      if (await isListening(link, scope)) throw takenByAppium();
      await store.delete(SUBJECT);
      await uninstall(link, signal);
    });
  }

  async evictOther(signal?: AbortSignal): Promise<void> {
    const attachment = this.attached();
    await this.jobs.take(async () => {
      if (this.running) return;
      await evictOtherReaders(attachment.link, signal);
      this.notBefore = 0;
      await this.reportStopped(attachment);
    }, signal);
  }

  /** The page source, or undefined if a dump must be used. Call it only from a job of the read queue. */
  async source(signal: AbortSignal): Promise<string | undefined> {
    for (let tried = 1; ; tried++) {
      await this.startIfAgreed();
      const { running } = this;
      try {
        return await running?.session.source(signal);
      } catch (error) {
        const lost = isSessionLost(error);
        if (signal.aborted || !(lost || error instanceof ReaderRefusal)) throw error;
        if (lost) this.forget(running);
        if (tried < READ_TRIES) continue;
        if (running?.releaseServer) await stopServer(running.session.link, signal);
        this.forget(running);
        this.fail(error);
        return undefined;
      }
    }
  }

  /** Called when the phone becomes ready. Restarts a server that was running when the link or the process died. */
  async resume(): Promise<void> {
    const attachment = this.attached();
    this.notBefore = 0;
    const stored = await this.reportStopped(attachment);
    if (stored?.sessionId !== undefined) await this.jobs.take(() => this.startIfAgreed());
  }

  async close(): Promise<void> {
    this.lifetime.abort(new TapscopeError('disconnected', 'Tapscope is closing.'));
    const { running } = this;
    if (running?.releaseServer) await stopServer(running.session.link).catch(ignore);
    this.forget(running);
    if (!running?.releaseServer) return;
    const { store } = this.attached();
    const stored = await store.read(SUBJECT, Stored);
    if (stored?.sessionId === running.session.id) await store.write(SUBJECT, { agreed: stored.agreed });
  }

  private async startIfAgreed(): Promise<void> {
    if (this.running || this.installing || performance.now() < this.notBefore) return;
    const attachment = this.attached();
    try {
      if ((await this.reportStopped(attachment))?.agreed) await this.start(attachment);
    } catch (error) {
      if (!isLinkFailure(error)) this.fail(error);
    }
  }

  private start(attachment: Attachment, signal?: AbortSignal): Promise<void> {
    const { link, store } = attachment;
    const parents = [signal, link.signal, this.lifetime.signal];
    return within('Starting the fast reader', link.limits.readerStartMs, parents, (scope) =>
      store.withLock(SUBJECT, scope, async () => {
        const stored = await store.read(SUBJECT, Stored);
        if (this.running) return;
        if (stored?.agreed) this.running = await this.joinOrLaunch(attachment, stored, scope);
        if (this.running) this.report('running');
        else await this.reportStopped(attachment);
      }),
    );
  }

  private async joinOrLaunch(
    attachment: Attachment,
    { sessionId }: Stored,
    signal: AbortSignal,
  ): Promise<Running | undefined> {
    const { link, store } = attachment;
    if (await isListening(link, signal)) {
      const session = new ReaderSession(link, sessionId ?? '');
      const accepted = async (): Promise<boolean> =>
        (await session.configure(signal).then(() => true, ignore)) ?? false;
      if (sessionId === undefined || (sessionId !== '' && !(await accepted()))) {
        signal.throwIfAborted();
        throw takenByAppium();
      }
      if (sessionId !== '' && (await store.isClaimed(SUBJECT))) return { session };
      // One left by a crash still answers, but cannot read: its connection lived in the command that started it.
      await stopServer(link, signal);
    }
    if (await isInstalled(link, signal)) return this.launch(attachment, signal);
    // The user has removed it on the phone, which takes their agreement back.
    await store.delete(SUBJECT);
    return undefined;
  }

  private async launch({ link, store }: Attachment, signal: AbortSignal): Promise<Running> {
    await store.write(SUBJECT, { agreed: true, sessionId: '' });
    const releaseClaim = await store.claim(SUBJECT);
    const server = newLifetime();
    const hangUp = (): void => server.abort(link.signal.reason ?? signal.reason);
    const releaseServer = (): void => {
      link.signal.removeEventListener('abort', hangUp);
      hangUp();
      releaseClaim();
    };
    link.signal.addEventListener('abort', hangUp);
    signal.addEventListener('abort', hangUp);
    try {
      signal.throwIfAborted();
      const { session, ended } = await startServer(link, server.signal, signal);
      await store.write(SUBJECT, { agreed: true, sessionId: session.id });
      signal.throwIfAborted();
      const running = { session, releaseServer };
      void ended.then(() => this.forget(running));
      return running;
    } catch (error) {
      releaseServer();
      const stopped = await stopServer(link).then(() => true, ignore);
      if (stopped) await store.write(SUBJECT, { agreed: true });
      throw error;
    } finally {
      signal.removeEventListener('abort', hangUp);
    }
  }

  /** Stops a server of ours, whichever Tapscope process started it, since the user asked. Another tool's is left. */
  private async stopFor(
    signal: AbortSignal | undefined,
    then: (attachment: Attachment, stored: Stored | undefined, scope: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const attachment = this.attached();
    const { link, store } = attachment;
    const stop = (scope: AbortSignal): Promise<void> =>
      store.withLock(SUBJECT, scope, async () => {
        const stored = await store.read(SUBJECT, Stored);
        if (this.running || (await store.isClaimed(SUBJECT))) await stopServer(link, scope);
        this.forget(this.running);
        await then(attachment, stored, scope);
      });
    try {
      const options = { signal, limitMs: link.limits.transferMs };
      await this.jobs.take(() => link.within('Stopping the fast reader', options, stop), signal);
    } finally {
      await this.reportStopped(attachment);
    }
  }

  /** Forgets a server that has ended or is out of reach. The next read starts another. */
  forget(running = this.running): void {
    if (running && this.running === running) {
      this.running = undefined;
      this.report('starting');
    }
    running?.releaseServer?.();
  }

  private async reportStopped({ store }: Attachment): Promise<Stored | undefined> {
    const stored = await store.read(SUBJECT, Stored).catch(ignore);
    if (this.running) return stored;
    if (stored) this.report(stored.agreed ? 'starting' : 'released');
    else this.report('not-installed');
    return stored;
  }

  private fail(error: unknown): void {
    if (this.running || this.lifetime.signal.aborted) return;
    this.notBefore = performance.now() + PAUSES_AFTER_FAILURE * this.retryMs;
    this.report('failed', messageOf(error));
  }

  private report(fast: ReaderStatus['fast'], advice?: string): void {
    this.status = { inUse: fast === 'running' ? 'fast' : 'dump', fast, ...(advice ? { advice } : {}) };
    this.changed();
  }
}
