import type { Capture, RawNode } from '../capture/capture';
import { TapscopeError } from '../errors';
import { escapeRegExp } from '../locator/escape';

export const PLACEHOLDER = /\{\{secret(?:_\d+)?\}\}/g;

export function placeholdersIn(text: string): string[] {
  return text.match(PLACEHOLDER) ?? [];
}

export function mentionsSecret(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0;
}

/** What the user gave one run in confidence. The decider knows each only by its placeholder. */
export class Secrets {
  private readonly values = new Map<string, string>();
  private readonly concealed = new Set<string>();
  private pattern?: RegExp;

  add(value: string): string {
    const placeholder = `{{secret_${this.values.size + 1}}}`;
    this.values.set(placeholder, value);
    this.conceal(value);
    return placeholder;
  }

  /** Has a text scrubbed, with no placeholder of its own to type it by. */
  conceal(value: string): void {
    this.concealed.add(value);
    // Longest first, so that a secret which holds another is not left half showing. Apps may change the case.
    const literals = [...this.concealed].sort((a, b) => b.length - a.length).map(escapeRegExp);
    this.pattern = new RegExp([PLACEHOLDER.source, ...literals].join('|'), 'gi');
  }

  fill(text: string): string {
    return text.replace(PLACEHOLDER, (placeholder) => {
      const value = this.values.get(placeholder);
      if (value !== undefined) return value;
      throw new TapscopeError('invalid-step', `The user has given no ${placeholder}. Ask for it with "secret": true.`);
    });
  }

  scrub(text: string): string {
    if (!this.pattern) return text;
    return text.replace(this.pattern, (found) => {
      const entry = [...this.values].find(([, value]) => value.toLowerCase() === found.toLowerCase());
      return entry?.[0] ?? (mentionsSecret(found) ? found : '{{secret}}');
    });
  }

  /** The same object where no secret shows. Otherwise a copy with placeholders, and with no screenshot. */
  scrubCapture<Read extends Capture & { screenshot?: Uint8Array }>(capture: Read): Read {
    if (!this.pattern) return capture;
    const nodes = capture.nodes.map((node) => this.scrubNode(node));
    const toasts = capture.toasts.map((toast) => this.scrub(toast));
    const isClean =
      nodes.every((node, index) => node === capture.nodes[index]) &&
      toasts.every((toast, index) => toast === capture.toasts[index]);
    // With no tree there is no telling whether a secret is in the picture.
    return isClean && nodes.length > 0 ? capture : { ...capture, nodes, toasts, screenshot: undefined };
  }

  private scrubNode(node: RawNode): RawNode {
    const texts = {
      text: this.scrub(node.text),
      description: this.scrub(node.description),
      hint: this.scrub(node.hint),
    };
    const attributes = Object.fromEntries(
      // A short PIN may well occur among the digits of some bounds, and that is no sighting of it.
      Object.entries(node.attributes).map(([name, value]) => [name, WORDY.test(name) ? this.scrub(value) : value]),
    );
    const isClean = Object.entries(attributes).every(([name, value]) => value === node.attributes[name]);
    const isSame = texts.text === node.text && texts.description === node.description && texts.hint === node.hint;
    return isClean && isSame ? node : { ...node, ...texts, attributes };
  }
}

const WORDY = /^(text|content-desc|hint|error|extras|tooltip-text|pane-title)$/;
