/** The listeners to one event. */
export class Listeners<Args extends unknown[] = []> {
  private readonly listeners = new Set<(...args: Args) => void>();

  /** Listens until `until` aborts, or for good without one. */
  add(listener: (...args: Args) => void, until?: AbortSignal): void {
    if (until?.aborted) return;
    this.listeners.add(listener);
    until?.addEventListener('abort', () => this.listeners.delete(listener), { once: true });
  }

  emit(...args: Args): void {
    for (const listener of [...this.listeners]) listener(...args);
  }
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener('abort', () => resolve(), { once: true });
  });
}
