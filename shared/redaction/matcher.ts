import { patternsFor } from './patterns';

export const PLACEHOLDER = /\{\{secret(?:_\d+)?\}\}/g;
/** Stands for a secret that has no placeholder, and for a part of any secret. */
export const MASK = '{{secret}}';

interface Entry {
  mask: string;
  /** The app shows the same word of its own accord, as it does "password". */
  isCommon: boolean;
}

/** `mask`, where given, stands for every secret in place of its own. */
type Scrub = (text: string, mask?: string) => string;

/** Finds known secrets in a text and masks them. Runs, saved captures, recordings and the log all use it. */
export class SecretMatcher {
  private readonly entries = new Map<string, Entry>();
  private compiled: { anywhere?: Scrub; onScreen?: Scrub } = {};

  constructor(private readonly patternsOf: typeof patternsFor = patternsFor) {}

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  get secrets(): string[] {
    return [...this.entries.keys()];
  }

  maskOf(secret: string): string {
    return this.entries.get(secret)?.mask ?? MASK;
  }

  add(secret: string, mask = MASK, isCommon = this.entries.get(secret)?.isCommon ?? false): this {
    this.entries.delete(secret);
    if (secret.trim()) this.entries.set(secret, { mask, isCommon });
    this.compiled = {};
    return this;
  }

  /** Masks every secret, a short one too where it is a whole word. */
  readonly scrub = (text: string): string => (this.compiled.anywhere ??= this.compile(false))(text);

  /** For text that an app wrote, where a short or common secret would hide a price or a label. */
  readonly scrubScreenText = (text: string): string => this.scrubScreenTextWith(undefined, text);

  scrubScreenTextWith(mask: string | undefined, text: string): string {
    return (this.compiled.onScreen ??= this.compile(true))(text, mask);
  }

  private compile(onScreen: boolean): Scrub {
    if (this.isEmpty) return (text) => text;
    // Longest first, so that a secret which holds another is not left half showing. Among equals, the latest.
    const entries = [...this.entries].reverse().sort(([a], [b]) => b.length - a.length);
    const all = entries.map(([secret, { mask, isCommon }]) => ({
      mask,
      ...this.patternsOf(secret, { onScreen, isCommon }),
    }));
    const choices = [
      ...all.flatMap(({ exact, reformatted, mask }) => [exact, reformatted].map((source) => ({ source, mask }))),
      // Only a whole secret gets its placeholder, so that a field which cut it short is not taken to hold it.
      ...all.map(({ cutShort, mask }) => ({ source: cutShort, mask: mask.replace(PLACEHOLDER, MASK) })),
    ].filter(({ source }) => source);
    const pattern = new RegExp([PLACEHOLDER.source, ...choices.map(({ source }) => `(${source})`)].join('|'), 'giu');
    return (text, mask) =>
      text.replace(pattern, (found, ...groups: unknown[]) => {
        const choice = choices.find((_, at) => groups[at]);
        return choice ? (mask ?? choice.mask) : found;
      });
  }
}
