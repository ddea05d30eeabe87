import delay from 'delay';
import { TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import type { ReleaseClaim, PhoneStore } from './phone-store';

/** A claim may be on its way out, or two processes may have claimed at once. */
const TRIES = 4;
const RETRY_MS = 60;

/** Claims a phone for this process, or throws `busy`. A gate keeps apart only the clients of its own process. */
export async function claimPhone(store: PhoneStore, adbPort: number): Promise<ReleaseClaim> {
  // Every demo phone has the same identity, and only its adb server tells it from the next.
  const subject = `driver-${adbPort}`;
  for (let tries = 1; ; tries++) {
    const releaseClaim = await store.claim(subject).catch(ignore);
    // A data folder that cannot be written must not stop every run.
    if (!releaseClaim) return () => Promise.resolve();
    if ((await store.claims(subject)) <= 1) return releaseClaim;
    await releaseClaim();
    if (tries === TRIES) {
      throw new TapscopeError(
        'busy',
        'Another Tapscope process is driving this phone. Wait for it to finish, or end it.',
      );
    }
    await delay(RETRY_MS * (0.5 + Math.random()));
  }
}
