import type { Capture } from '../capture/capture';
import type { Crash } from '../device/crash';
import { TapscopeError } from '../errors';
import type { SemanticNode } from '../semantic/screen';
import { KnownSecrets } from './known-secrets';
import { PLACEHOLDER } from './matcher';
import { scrubData } from './scrub-data';

export function placeholdersIn(text: string): string[] {
  return text.match(PLACEHOLDER) ?? [];
}

export function mentionsSecret(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0;
}

/** The secrets that one run may type. Its decider knows each only by a placeholder, and sees no other run's either. */
export class Secrets {
  private readonly values = new Map<string, string>();

  constructor(private readonly known = new KnownSecrets()) {}

  add(value: string, screen?: Capture): string {
    const placeholder = `{{secret_${this.values.size + 1}}}`;
    this.values.set(placeholder, value);
    this.known.add(value, placeholder, screen);
    return placeholder;
  }

  fill(text: string): string {
    return text.replace(PLACEHOLDER, (placeholder) => {
      const value = this.values.get(placeholder);
      if (value !== undefined) return value;
      throw new TapscopeError('invalid-step', `The user has given no ${placeholder}. Ask for it with "secret": true.`);
    });
  }

  /** Called as a step is sent, with what it types if it does. All that goes into a password field is a secret. */
  noteSending(capture: Capture, field?: SemanticNode, text = ''): void {
    this.known.noteStep();
    if (!field || !text) return;
    if (field.state.password && !mentionsSecret(text)) this.known.addTyped(text, capture, field);
    for (const placeholder of placeholdersIn(text))
      this.known.addTyped(this.fill(placeholder), capture, field, placeholder);
  }

  scrub(text: string): string {
    return this.known.scrub(text);
  }

  scrubCapture<Read extends Capture & { screenshot?: Uint8Array; crash?: Crash }>(read: Read): Read {
    const capture = read.crash ? { ...read, crash: scrubData(read.crash, this.known.scrub) } : read;
    // With no tree, there is no telling whether a secret of this run is in the picture.
    if (capture.nodes.length === 0 && this.values.size > 0) return { ...capture, screenshot: undefined };
    return this.known.scrubCapture(capture);
  }
}
