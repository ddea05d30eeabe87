import type { SemanticNode } from '../../semantic/screen';
import { findAsWritten, hasWords, ownTextsOf } from '../../target/find-as-written';
import { contextPartsOf, familyOf, nameOf, titleOf } from '../../target/identity';
import type { WrittenSelector } from '../../target/selector';
import { literal, namesIn } from '../variables';
import type { Guess } from './guess-control';
import { type BothForms, variablesIn, withVariables } from './keep-variables';

/** `text` as the file should have it, with the variables of `old`. Undefined if it lacks the value of one. */
function withVariablesOf(old: BothForms<string>, text: string): string | undefined {
  const variables = variablesIn(old);
  const written = variables && withVariables(literal(text), variables);
  return written !== undefined && namesIn(written).length === namesIn(old.written).length ? written : undefined;
}

/**
 * The least change to a selector that makes it find a control, and no other. The words of its item are changed only
 * where an earlier screen shows that it is the same control, and never where they hold a variable or a number that is gone.
 */
export function mendSelector(
  old: BothForms<WrittenSelector>,
  { node, was }: Guess,
  nodes: SemanticNode[],
): BothForms<WrittenSelector> | undefined {
  const { label, role, id, nth } = old.filled;
  const [written, filled] = [{ ...old.written }, { ...old.filled }];
  const change = (parts: WrittenSelector, asWritten = parts): void => {
    Object.assign(filled, parts);
    Object.assign(written, asWritten);
  };
  const isMended = (): boolean => {
    const found = findAsWritten(filled, nodes);
    return found.length === 1 && found[0] === node;
  };

  if (label !== undefined && !ownTextsOf(node).some((text) => (label ? hasWords(text, label) : text === ''))) {
    const name = nameOf(node) && titleOf(node);
    const asWritten = withVariablesOf({ written: written.label ?? '', filled: label }, name);
    if (asWritten === undefined || (!name && !node.resourceId)) return undefined;
    change(name ? { label: name } : { label: undefined, id: node.resourceId }, name ? { label: asWritten } : undefined);
  }
  if (role !== undefined && familyOf({ role }) !== familyOf(node)) change({ role: node.role });
  if (id !== undefined && id.replace(/^.*:id\//, '') !== (node.resourceId ?? '')) {
    if (namesIn(written.id).length > 0) return undefined;
    change({ id: node.resourceId });
  }

  const item = contextPartsOf(node);
  // A price among an item's words is there to stop a purchase at another price.
  const keepsNumbers = (old.filled.in ?? []).every(
    (words) => !/\p{N}/u.test(words) || item.some((part) => hasWords(part, words)),
  );
  const further = [
    () => nth !== undefined && change({ nth: undefined }),
    () => node.resourceId && change({ id: node.resourceId }),
    () => {
      if (!was || namesIn(written.in).length > 0 || !keepsNumbers) return;
      change(
        item.length > 0 ? { in: item } : { in: undefined },
        item.length > 0 ? { in: item.map(literal) } : undefined,
      );
    },
  ];
  // An id that does not tell it from its twins is not left behind.
  for (const tryNext of further) {
    if (isMended()) break;
    const ids = [filled.id, written.id] as const;
    tryNext();
    if (!isMended()) change({ id: ids[0] }, { id: ids[1] });
  }
  return isMended() && Object.values(filled).some(Boolean) ? { written, filled } : undefined;
}
