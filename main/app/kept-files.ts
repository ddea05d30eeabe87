/** Far more than a window's history of ordinary captures with their screenshots. */
const MAX_BYTES = 256 * 2 ** 20;

/** The files that windows have open, held for a reload. They may show passwords, so they stay in memory. */
export class KeptFiles {
  private readonly files = new Map<string, Uint8Array>();

  /** The oldest give way once all are over the limit. */
  keep(key: string, bytes: Uint8Array): void {
    this.files.delete(key);
    this.files.set(key, bytes);
    let total = [...this.files.values()].reduce((sum, { length }) => sum + length, 0);
    for (const [oldest, { length }] of this.files) {
      if (total <= MAX_BYTES) return;
      this.files.delete(oldest);
      total -= length;
    }
  }

  get(key: string): Uint8Array | undefined {
    return this.files.get(key);
  }
}
