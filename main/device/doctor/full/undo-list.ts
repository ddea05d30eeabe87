import { messageOf, TapscopeError } from '../../../../shared/errors';
import type { Phone } from '../../phone';
import { Driver } from './driver';

interface Change {
  /** What the user must do by hand if `undo` fails. */
  manualFix: string;
  undo(driver: Driver): Promise<unknown>;
}

/** The changes that the full doctor has made to a phone, with how to undo each. A change is added before it is made. */
export class UndoList {
  private readonly pending = new Set<Change>();
  /** It has no abort signal, so that Stop does not interrupt the undoing. */
  private readonly driver: Driver;

  constructor(phone: Phone) {
    this.driver = new Driver(phone);
  }

  /** Returns a function that undoes the change early. If that fails, `undoAll` tries again. */
  add(change: Change): () => Promise<void> {
    this.pending.add(change);
    return async () => {
      await change.undo(this.driver);
      this.pending.delete(change);
    };
  }

  /** Undoes every change, latest first. Then throws if any is left for the user to undo. */
  async undoAll(): Promise<void> {
    const left = new Set<string>();
    let cause: unknown;
    for (const change of [...this.pending].reverse()) {
      await change.undo(this.driver).catch((error: unknown) => {
        cause ??= error;
        left.add(change.manualFix);
      });
    }
    this.pending.clear();
    if (left.size > 0) throw new TapscopeError('not-restored', `${messageOf(cause)} By hand: ${[...left].join(' ')}`);
  }
}
