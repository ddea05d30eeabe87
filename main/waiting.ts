import delay from 'delay';
import { setMaxListeners } from 'node:events';
import { TapscopeError } from '../shared/errors';

/** An AbortController with no limit on listeners. Many sockets share one signal, which Node would report as a leak. */
export function newLifetime(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** Stops waiting when the signal aborts. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/**
 * Runs `work` under a signal that aborts when a parent does, and in any case once the work is over. Every socket is
 * opened under such a signal, so none outlives the work that opened it.
 */
export async function scoped<T>(
  parents: (AbortSignal | undefined)[],
  work: (signal: AbortSignal, abort: (reason: Error) => void) => Promise<T>,
): Promise<T> {
  for (const parent of parents) parent?.throwIfAborted();
  const scope = newLifetime();
  const follow = (event: Event): void => scope.abort((event.target as AbortSignal).reason);
  for (const parent of parents) parent?.addEventListener('abort', follow);
  try {
    const abort = (reason: Error): void => scope.abort(reason);
    return await unlessAborted(work(scope.signal, abort), scope.signal);
  } finally {
    for (const parent of parents) parent?.removeEventListener('abort', follow);
    scope.abort(new TapscopeError('disconnected', 'The connection to the phone was closed. Try again.'));
  }
}

export function timedOut(what: string, limitMs: number): TapscopeError {
  return new TapscopeError(
    'timeout',
    `${what} took more than ${limitMs / 1000} s. Check that the phone responds and that its cable or Wi-Fi is sound.`,
  );
}

/** `scoped`, with a time limit. `what` begins the sentence that reports it. */
export function within<T>(
  what: string,
  limitMs: number,
  parents: (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return scoped(parents, (signal, abort) => {
    const timer = setTimeout(() => abort(timedOut(what, limitMs)), limitMs);
    signal.addEventListener('abort', () => clearTimeout(timer));
    return work(signal);
  });
}

/** Polls until `done` is true or time is up, and returns the last value either way. */
export async function pollUntil<T>(
  look: () => Promise<T>,
  done: (seen: T) => boolean,
  timing: { forMs: number; everyMs: number },
  signal?: AbortSignal,
): Promise<T> {
  const deadline = performance.now() + timing.forMs;
  for (;;) {
    const seen = await look();
    if (done(seen) || performance.now() >= deadline) return seen;
    await delay(timing.everyMs, { signal });
  }
}

/** A queue that runs jobs one at a time, in order. A job whose signal aborts while it waits never runs. */
export class JobQueue {
  private last: Promise<unknown> = Promise.resolve();

  take<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = this.last.then(() => {
      signal?.throwIfAborted();
      return job();
    });
    this.last = result.catch(ignore);
    return unlessAborted(result, signal);
  }
}

/** A callback that does nothing, for errors that can be ignored. */
export function ignore(): undefined {
  return undefined;
}
