import { quoteTyped } from '../agent/steps/wording';
import { escapeRegExp } from '../locator/escape';

export const PLACEHOLDER = /\{\{secret(?:_\d+)?\}\}/g;
/** Stands for a secret that cannot be typed by its placeholder. */
export const MASK = '{{secret}}';
/** A shorter secret turns up in other text by chance, so it is matched only as a whole word. */
export const SHORTEST_TRACEABLE = 4;

/** Finds known secrets in a text and masks them. Runs, saved captures, recordings and the log all use it. */
export class SecretMatcher {
  private readonly masks = new Map<string, string>();
  private compiled?: { pattern: RegExp; masks: string[] };

  get isEmpty(): boolean {
    return this.masks.size === 0;
  }

  add(secret: string, mask = MASK): void {
    // A model's reply and a step's description hold a secret as a quoted string.
    for (const form of [secret, ...[JSON.stringify(secret), quoteTyped(secret)].map((it) => it.slice(1, -1))])
      if (secret.trim()) this.masks.set(form.trim(), mask);
    this.compiled = undefined;
  }

  readonly scrub = (text: string): string => {
    if (this.isEmpty) return text;
    const { pattern, masks } = (this.compiled ??= this.compile());
    return text.replace(pattern, (found, ...groups: unknown[]) => masks.find((_, at) => groups[at]) ?? found);
  };

  private compile(): { pattern: RegExp; masks: string[] } {
    // Longest first, so that a secret which holds another is not left half showing. Apps may change the case.
    const forms = [...this.masks].sort(([a], [b]) => b.length - a.length);
    const groups = forms.map(([form]) =>
      form.length < SHORTEST_TRACEABLE ? `(?<!\\w)(${escapeRegExp(form)})(?!\\w)` : `(${escapeRegExp(form)})`,
    );
    return { pattern: new RegExp([PLACEHOLDER.source, ...groups].join('|'), 'gi'), masks: forms.map(([, it]) => it) };
  }
}
