import type { Capture } from '../capture/capture';
import { TapscopeError } from '../errors';
import { PLACEHOLDER, SecretMatcher } from './matcher';
import { scrubData } from './scrub-data';

export function placeholdersIn(text: string): string[] {
  return text.match(PLACEHOLDER) ?? [];
}

export function mentionsSecret(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0;
}

/** The secrets that the user gave one run. The decider knows each only by its placeholder. */
export class Secrets {
  private readonly values = new Map<string, string>();
  private readonly matcher = new SecretMatcher();
  readonly scrub = this.matcher.scrub;

  add(value: string): string {
    const placeholder = `{{secret_${this.values.size + 1}}}`;
    this.values.set(placeholder, value);
    this.matcher.add(value, placeholder);
    return placeholder;
  }

  fill(text: string): string {
    return text.replace(PLACEHOLDER, (placeholder) => {
      const value = this.values.get(placeholder);
      if (value !== undefined) return value;
      throw new TapscopeError('invalid-step', `The user has given no ${placeholder}. Ask for it with "secret": true.`);
    });
  }

  /** The same object where no secret shows. Otherwise a copy with placeholders, and with no screenshot. */
  scrubCapture<Read extends Capture & { screenshot?: Uint8Array }>(capture: Read): Read {
    if (this.matcher.isEmpty) return capture;
    const [nodes, toasts] = [scrubData(capture.nodes, this.scrub), scrubData(capture.toasts, this.scrub)];
    // With no tree there is no telling whether a secret is in the picture.
    const isClean = nodes === capture.nodes && toasts === capture.toasts && nodes.length > 0;
    return isClean ? capture : { ...capture, nodes, toasts, screenshot: undefined };
  }
}
