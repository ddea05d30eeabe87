import type { Review } from '../../shared/agent/ports';
import type { Proposal } from '../../shared/agent/steps/proposal';
import { applyEvent, type RunEvent, type RunState } from '../../shared/agent/run-state';
import type { WatchedRun, WindowReview } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';

const TURNS_SHOWN = 50;

/** A run as other windows see it, and the step that it has asked them to review. */
export class Watch {
  private held?: { proposal: Proposal; answer(review: Review): void };

  constructor(
    readonly driver: string,
    private state: RunState,
    private readonly changed: () => void,
  ) {}

  snapshot(isHolding: boolean): WatchedRun {
    const run = { ...this.state, turns: this.state.turns.slice(-TURNS_SHOWN) };
    return { driver: this.driver, run, held: this.held?.proposal, isHolding };
  }

  report(event: RunEvent): void {
    this.state = applyEvent(this.state, event);
    this.changed();
  }

  /** Undefined when the signal aborts before a window has answered. */
  ask(proposal: Proposal, signal: AbortSignal): Promise<Review | undefined> {
    return new Promise((resolve) => {
      const answer = (review?: Review): void => {
        signal.removeEventListener('abort', giveUp);
        this.held = undefined;
        this.changed();
        resolve(review);
      };
      const giveUp = (): void => answer();
      if (signal.aborted) return resolve(undefined);
      signal.addEventListener('abort', giveUp);
      this.held = { proposal, answer };
      this.changed();
    });
  }

  /** Lets go the step that is waiting, if one is. */
  pass(): void {
    this.held?.answer({ kind: 'pass' });
  }

  answer(ticket: string, review: WindowReview): void {
    if (this.held?.proposal.ticket !== ticket) throw new TapscopeError('spent', 'That step is no longer waiting.');
    this.held.answer(review);
  }
}
