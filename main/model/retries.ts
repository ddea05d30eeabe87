import delay from 'delay';
import { NetworkError } from '../network/outside-fetch';
import { ServerError } from './server-error';

/** The waits before each further try, where the server names none. */
const WAITS_MS = [2000, 4000];

/**
 * Tries again after a failure that may pass. A wait that would outlast the deadline is not begun, so that the cause is
 * reported and not a timeout. The AI SDK's own retries know no deadline, and ignore a wait of a minute or more.
 */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  deadlineMs: number,
  signal: AbortSignal,
): Promise<Result> {
  for (const usualWaitMs of WAITS_MS) {
    try {
      return await attempt();
    } catch (error) {
      const waitMs = (error instanceof ServerError ? error.waitMs : undefined) ?? usualWaitMs;
      if (!isTransient(error) || performance.now() + waitMs >= deadlineMs) throw error;
      await delay(waitMs, { signal });
    }
  }
  return attempt();
}

function isTransient(error: unknown): boolean {
  if (error instanceof ServerError) return ['busy', 'trouble', 'empty'].includes(error.fault);
  if (error instanceof NetworkError) return error.isTransient;
  // undici's error for a connection that breaks in the middle of a reply.
  return error instanceof TypeError && error.message === 'terminated';
}
