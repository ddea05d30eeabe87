import type { Capture, RawNode } from '../capture/capture';
import { isWithin } from '../capture/tree';
import { contentOf, hintOf } from '../semantic/fields';
import type { SemanticNode } from '../semantic/screen';
import { boxesSpelling, shownIn } from './boxes';
import { MASK, SecretMatcher } from './matcher';
import { SHORTEST_DISTINCT } from './patterns';
import { scrubData } from './scrub-data';
import { SecretField } from './secret-field';

/** Stands in each box after the first, where a secret is spread over several. */
const BULLET = '•';

/** Whether a secret is so short or so plain that an app may use it as a word of its own. */
export const mayBeCommon = (secret: string): boolean => secret.length < SHORTEST_DISTINCT || /^\p{L}+$/u.test(secret);

/** Whether the app's own words hold a secret already. Masking them would garble the screen, and give the secret away. */
function isCommonOn({ nodes }: Capture, secret: string): boolean {
  const isShort = secret.length < SHORTEST_DISTINCT;
  if (!mayBeCommon(secret)) return false;
  const { scrub } = new SecretMatcher().add(secret);
  const ownWords = nodes.flatMap((node) => {
    if (node.editable || node.password) return hintOf(node);
    return isShort || node.clickable ? [node.text, node.description] : [];
  });
  return ownWords.some((words) => scrub(words) !== words);
}

/**
 * Every secret that this process has been given, and the fields that they were typed into. It lives in memory only,
 * and outlasts each run, because a secret can still be on the screen when its run has ended.
 */
export class KnownSecrets {
  private readonly matcher = new SecretMatcher();
  private readonly fields: SecretField[] = [];
  /** For any text from the phone: a node's, a log line or an error. */
  readonly scrub = this.matcher.scrubScreenText;

  get isEmpty(): boolean {
    return this.matcher.isEmpty;
  }

  has(secret: string): boolean {
    return this.matcher.secrets.includes(secret);
  }

  /** `screen` is the one on show before the secret is typed. */
  add(secret: string, mask = this.matcher.maskOf(secret), screen?: Capture): void {
    // Each run numbers its placeholders from 1, so an earlier secret may have to give this one up.
    for (const earlier of this.matcher.secrets)
      if (mask !== MASK && earlier !== secret && this.matcher.maskOf(earlier) === mask) this.matcher.add(earlier, MASK);
    this.matcher.add(secret, mask, screen && !this.has(secret) ? isCommonOn(screen, secret) : undefined);
  }

  /** Remembers a secret, and the field of `capture` that it goes into. */
  addTyped(secret: string, capture: Capture, field: SemanticNode, mask?: string): void {
    this.add(secret, mask, capture);
    const raws = field.raw.flatMap((index) => capture.nodes[index] ?? []);
    const raw = raws.find((node) => node.editable || node.password);
    if (raw && secret.trim()) this.fields.push(new SecretField(secret, raw, capture));
  }

  /** Takes each capture as it is read. */
  noteCapture(capture: Capture): void {
    for (const field of this.fields) field.noteCapture(capture);
  }

  /** Called before each step is sent. */
  noteStep(): void {
    for (const field of this.fields) field.stopReadBack();
  }

  /** For a screen whose tree cannot be read: whether a secret was typed into its app, or the app is unknown. */
  mayShowIn(app: string | undefined): boolean {
    return !this.isEmpty && (!app || this.fields.some(({ typedInto }) => typedInto.packageName === app));
  }

  /** For a recording's text. It gets no numbers, since a replay would take an earlier run's for its own. */
  scrubForRecording(text: string): string {
    return this.matcher.scrubScreenTextWith(MASK, text);
  }

  /** The same object where no secret shows. Otherwise a copy with masks, and with no screenshot. */
  scrubCapture<Read extends Capture & { screenshot?: Uint8Array }>(capture: Read): Read {
    if (this.isEmpty) return capture;
    if (capture.nodes.length === 0)
      return this.mayShowIn(capture.facts.packageName) ? { ...capture, screenshot: undefined } : capture;
    const holders = this.holdersIn(capture);
    const nodes = capture.nodes.map((node) => {
      const scrubs = holders.filter((holder) => isWithin(node, holder.node)).map(({ scrub }) => scrub);
      return scrubData(node, (text, key) => {
        // The hint is the field's name, and stays even where the secret is "password".
        const inField = key === 'hint' ? text : scrubs.reduce((rest, scrub) => scrub(rest), text);
        return this.scrub(inField);
      });
    });
    const toasts = scrubData(capture.toasts, this.scrub);
    const isClean = toasts === capture.toasts && nodes.every((node, at) => node === capture.nodes[at]);
    return isClean ? capture : { ...capture, nodes, toasts, screenshot: undefined };
  }

  /** The boxes and fields that hold some of a secret, each with the way to mask its text, there and in its children. */
  private holdersIn(capture: Capture): { node: RawNode; scrub: (text: string) => string }[] {
    const masks = new Map<RawNode, string>();
    const found = this.fields.flatMap((field) => {
      const node = field.findIn(capture);
      return node ? { field, node } : [];
    });
    // The latest first, since a field most likely holds what was last typed into it.
    for (const { field, node } of found.toReversed()) {
      const masked = field.masked(masks.get(node) ?? contentOf(node), this.matcher.maskOf(field.secret));
      if (masked !== contentOf(node)) masks.set(node, masked);
    }
    for (const secret of this.matcher.secrets) {
      const typedInto = found.findLast(({ field }) => field.secret === secret)?.node;
      for (const { nodes, isWhole } of boxesSpelling(secret, capture, typedInto))
        nodes.forEach((node, at) => masks.set(node, at > 0 ? BULLET : isWhole ? this.matcher.maskOf(secret) : MASK));
    }
    return [...masks].map(([node, mask]) => {
      const { scrub } = new SecretMatcher().add(shownIn(node), mask);
      return { node, scrub: (text) => (text === shownIn(node) ? mask : scrub(text)) };
    });
  }
}
