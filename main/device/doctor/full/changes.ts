import { messageOf, TapscopeError } from '../../../../shared/errors';
import type { Phone } from '../../phone';
import { Driver } from './driver';

interface Change {
  /** What the user must do by hand if `undo` fails. */
  byHand: string;
  undo(driver: Driver): Promise<unknown>;
}

/** What the full doctor has changed on a phone and not yet put back. A change is noted before it is made. */
export class Changes {
  private readonly pending = new Set<Change>();
  /** With no signal, so that a stop does not stop the putting back. */
  private readonly driver: Driver;

  constructor(phone: Phone) {
    this.driver = new Driver(phone);
  }

  /** Returns the way to put it back early. If that fails, it is tried again at the end. */
  note(change: Change): () => Promise<void> {
    this.pending.add(change);
    return async () => {
      await change.undo(this.driver);
      this.pending.delete(change);
    };
  }

  /** Latest first. Tries all of them, then throws what is left to do by hand. */
  async putBack(): Promise<void> {
    const left = new Set<string>();
    let cause: unknown;
    for (const change of [...this.pending].reverse()) {
      await change.undo(this.driver).catch((error: unknown) => {
        cause ??= error;
        left.add(change.byHand);
      });
    }
    this.pending.clear();
    if (left.size > 0) throw new TapscopeError('not-restored', `${messageOf(cause)} By hand: ${[...left].join(' ')}`);
  }
}
