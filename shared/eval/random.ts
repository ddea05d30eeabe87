/** A seeded random generator, which makes the same choices on any machine. */
export class Random {
  private state = 0x811c9dc5;

  constructor(seed: string) {
    // FNV-1a
    for (const char of seed) this.state = Math.imul(this.state ^ char.codePointAt(0)!, 0x01000193);
  }

  /** A whole number from 0 to just under `limit`, by mulberry32. */
  below(limit: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  /** `items` must not be empty. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.below(rest.length), 1));
  }
}
