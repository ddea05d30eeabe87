import type { RunEvent } from './run-state';

const GATHER_MS = 100;

/**
 * Passes a run's events on. Most only move its clock or its phase, a dozen times a step, and each of those outdates
 * the last: the latest is sent soon, or before the run's end.
 */
export function gathering(send: (event: RunEvent) => void): (event: RunEvent) => void {
  const unsent = new Map<RunEvent['type'], RunEvent>();
  const flush = (): void => {
    unsent.forEach((event) => send(event));
    unsent.clear();
  };
  return (event) => {
    if (event.type === 'end') flush();
    if (event.type !== 'budgets' && event.type !== 'phase') return send(event);
    if (unsent.size === 0) setTimeout(flush, GATHER_MS);
    unsent.set(event.type, event);
  };
}
