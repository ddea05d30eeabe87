import type { Capture } from '../capture/capture';
import { shortClass, withoutPackage } from '../capture/short-names';
import { publicNodesOf } from '../redaction/without-passwords';
import { hasId } from '../semantic/screen';
import { semanticNodeOf, semanticOf } from '../semantic/semantic';
import { cleanText, excerpt } from '../semantic/words';

const SHOWN_CHARACTERS = 50;

/** What a node says, or else what its control does. */
export function wordsOfNode(capture: Capture, raw: number): string {
  const control = semanticNodeOf(capture, raw);
  const { text, description, hint, password } = publicNodesOf(capture)[raw]!;
  const label = control?.unlabeled ? '' : (control?.label ?? '');
  return [password ? '' : text, description, label, hint].map(cleanText).find(Boolean) ?? '';
}

/** A raw node in a few words, such as `button_4 "Add" in "Oat Milk"`. */
export function nameOfNode(capture: Capture, raw: number): string {
  const control = semanticNodeOf(capture, raw);
  const { className, resourceId } = publicNodesOf(capture)[raw]!;
  const words = wordsOfNode(capture, raw);
  const kind = control && hasId(control) ? control.id : cleanText(shortClass(className)) || 'node';
  const name = words || withoutPackage(resourceId);
  const item = control?.context ? ` in ${excerpt(control.context, SHOWN_CHARACTERS)}` : '';
  return `${kind}${name && ` ${words ? '' : 'with the id '}${excerpt(name, SHOWN_CHARACTERS)}`}${item}`;
}

/** One of the raw nodes for each control that they belong to, in their order. */
export function onePerControl(capture: Capture, raws: number[]): number[] {
  const { fates } = semanticOf(capture);
  const controls = new Map<string | number, number>();
  for (const raw of raws) {
    const outcome = fates[raw];
    const key = outcome && outcome.kind !== 'dropped' ? outcome.id : raw;
    if (!controls.has(key)) controls.set(key, raw);
  }
  return [...controls.values()];
}

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
