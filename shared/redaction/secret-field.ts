import type { Capture, RawNode } from '../capture/capture';
import { contentOf, isPassword } from '../semantic/fields';
import { MASK, SecretMatcher } from './matcher';
import { essenceOf } from './patterns';

const fieldsOf = ({ nodes }: Capture): RawNode[] => nodes.filter((node) => node.editable || node.password);

/** Whether `part` is the start of `whole`, or is what is left when some of its characters are dropped. */
function isPartOf(part: string, whole: string): boolean {
  let next = 0;
  const isInOrder = Array.from(part).every((character) => (next = whole.indexOf(character, next) + 1) > 0);
  return part !== '' && (whole.startsWith(part) || (part.length > 2 && isInOrder));
}

/** A field that a secret was typed into. It is found again on later screens, whatever the app made of the text. */
export class SecretField {
  /** Its place among the fields that looked like it, and how many they were. */
  private readonly place: { at: number; count: number };
  /** What the field showed after the typing, where that was nothing like the secret. */
  private readBack?: string;
  private awaitsReadBack = true;

  constructor(
    readonly secret: string,
    readonly typedInto: RawNode,
    capture: Capture,
  ) {
    const alike = this.fieldsLikeIt(capture);
    this.place = { at: alike.indexOf(typedInto), count: alike.length };
  }

  findIn(capture: Capture): RawNode | undefined {
    const alike = this.fieldsLikeIt(capture);
    if (alike.length === this.place.count) return alike[this.place.at];
    const distance = ({ bounds: [left, top] }: RawNode): number =>
      Math.hypot(left - this.typedInto.bounds[0], top - this.typedInto.bounds[1]);
    return alike.sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Takes each new capture, until one has shown what the typing led to. */
  noteCapture(capture: Capture): void {
    if (!this.awaitsReadBack) return;
    const field = this.findIn(capture);
    const content = field ? contentOf(field) : '';
    if (!field || isPassword(field) || essenceOf(content) === essenceOf(this.secret)) return this.stopReadBack();
    if (!content || content === this.typedInto.text || this.masked(content, MASK) !== content) return;
    this.readBack = content;
    this.stopReadBack();
  }

  /** Another step has been sent, so what the field shows from now on need not come from the secret. */
  stopReadBack(): void {
    this.awaitsReadBack = false;
  }

  /** The field's content as it may be shown. Content that does not come from the secret is left as it is. */
  masked(content: string, mask: string): string {
    const [shown, secret] = [essenceOf(content), essenceOf(this.secret)];
    if (shown !== '' && shown === secret) return mask;
    // In an older dump, an empty field gives its hint as its text.
    if (content === this.typedInto.text && !this.typedInto.hint) return content;
    const lettersAndDigits = shown.replace(/[^\p{L}\p{N}]/gu, '');
    if (content === this.readBack || isPartOf(lettersAndDigits, secret) || isPartOf(shown, secret)) return MASK;
    return new SecretMatcher().add(this.secret, mask).scrub(content);
  }

  /** With no id or hint to go by, a field is known by its sides, which stay when the keyboard or a scroll moves it. */
  private fieldsLikeIt(capture: Capture): RawNode[] {
    const was = this.typedInto;
    return fieldsOf(capture).filter(({ packageName, resourceId, hint, bounds }) => {
      if (packageName !== was.packageName || resourceId !== was.resourceId) return false;
      if (resourceId) return true;
      if (hint && was.hint && hint === was.hint) return true;
      const isInPlace = bounds[0] === was.bounds[0] && bounds[1] === was.bounds[1];
      return isInPlace || (!(hint && was.hint) && bounds[0] === was.bounds[0] && bounds[2] === was.bounds[2]);
    });
  }
}
