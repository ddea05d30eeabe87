import type { Capture } from '../../capture/capture';
import { sameButForLive } from '../../diff/live';
import { TapscopeError } from '../../errors';

interface Attempt {
  capture: Capture;
  action: string;
  hadEffect: boolean;
}

const REMEMBERED = 12;

/** Refuses an action that has been tried on the same screen to no effect, or that the run keeps coming back to. */
export class RepeatGuard {
  private attempts: Attempt[] = [];

  check(capture: Capture, action: unknown): void {
    const key = JSON.stringify(action);
    const isSame = (attempt: Attempt): boolean => sameButForLive(attempt.capture, capture);
    const earlier = this.attempts.filter((attempt) => attempt.action === key && isSame(attempt));
    // Once the phone has shown something else, what failed here may work now.
    const unchanged = this.attempts.slice(this.attempts.findLastIndex((attempt) => !isSame(attempt)) + 1);
    if (earlier.some((attempt) => !attempt.hadEffect && unchanged.includes(attempt))) {
      throw refusal('That step was already tried on this screen, and the screen has not changed.');
    }
    if (earlier.length >= 2 && earlier.some((attempt) => !unchanged.includes(attempt))) {
      throw refusal('The run is going in circles: that step was taken on this same screen twice already.');
    }
  }

  /** The attempt counts as having had no effect until the caller says otherwise. */
  record(capture: Capture, action: unknown): { hadEffect: boolean } {
    const attempt = { capture, action: JSON.stringify(action), hadEffect: false };
    this.attempts = [...this.attempts, attempt].slice(-REMEMBERED);
    return attempt;
  }
}

function refusal(why: string): TapscopeError {
  const ways = 'Change something: look, query "system" or "logcat", use visual_tap, or take another route.';
  return new TapscopeError('invalid-step', `${why} ${ways}`);
}
