import type { SemanticNode } from '../../semantic/screen';
import { excerpt, fold, says, wordsOf } from '../../semantic/words';

/** In full, with the characters that would hide or reorder part of it spelled out. */
export function verbatim(text: string, spared: string[] = []): string {
  return JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (char) =>
    spared.includes(char) ? char : `\\u{${char.codePointAt(0)?.toString(16)}}`,
  );
}

/** `verbatim`, but for the two joiners, which shape emoji, and Persian and Indic words. */
export function quoteTyped(text: string): string {
  return verbatim(text, ['\u200c', '\u200d']);
}

/** Drops what a model or a person does not copy faithfully: case, spacing, punctuation and the kind of hyphen. */
export function gist(text: string): string {
  return wordsOf(fold(text)).join(' ') || fold(text);
}

/** Whether the words of `part` stand together in `whole`. "Add" is in "Add to cart", and not in "Address". */
export function hasPhrase(whole: string, part: string): boolean {
  return says(gist(whole), gist(part));
}

/** Names a node without its id, which means nothing once the screen has changed. */
export function describeNode(node: SemanticNode): string {
  const name = node.label ? excerpt(node.label, 80) : `the ${node.role}`;
  return node.context ? `${name} in ${excerpt(node.context, 80)}` : name;
}
