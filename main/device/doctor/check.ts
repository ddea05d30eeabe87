import type { DoctorCheck } from '../../../shared/device/phones';
import { messageOf } from '../../../shared/errors';
import { UnusableServerFile } from '../mirror/server-file';
import { anonymize } from './anonymize';

/** What a check found, or why it was skipped. */
export type CheckOutcome = string | { skipped: string };

/** Makes and times one trial. What it throws becomes a failed check, unless `signal` has aborted. */
export async function runCheck(
  name: string,
  trial: () => Promise<CheckOutcome>,
  privateNames: string[],
  signal?: AbortSignal,
): Promise<DoctorCheck> {
  const began = performance.now();
  try {
    const found = await trial();
    if (typeof found !== 'string') return { name, result: 'skipped', detail: found.skipped };
    return { name, result: 'ok', detail: found, durationMs: performance.now() - began };
  } catch (error) {
    signal?.throwIfAborted();
    // That message may hold a path of any shape, which no pattern is sure to find.
    const said = error instanceof UnusableServerFile ? error.summary : messageOf(error);
    return { name, result: 'failed', detail: anonymize(said, privateNames), durationMs: performance.now() - began };
  }
}
