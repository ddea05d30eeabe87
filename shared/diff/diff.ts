import { sameBounds } from '../geometry';
import type { SemanticNode, SemanticScreen } from '../semantic/screen';
import type { Aspect, ScreenDiff } from './changes';
import { inSamePlace, nameOf } from '../target/identity';
import { matchNodes } from '../target/match-nodes';

/** A label is cut at a length, so the whole of each long text is compared too. */
function wordingOf(node: SemanticNode): string {
  return node.label.includes('…') ? [node.label, ...(node.texts ?? [])].join('\n') : nameOf(node);
}

export function aspectsChanged(before: SemanticNode, after: SemanticNode): Aspect[] {
  const what: Aspect[] = [];
  if (wordingOf(before) !== wordingOf(after)) what.push('label');
  if (before.value !== after.value || before.state.filled !== after.state.filled) what.push('value');
  const hasOnlyResized = what.length > 0 && inSamePlace(before.bounds, after.bounds);
  if (!before.state.checked !== !after.state.checked) what.push('checked');
  if (before.state.disabled !== after.state.disabled) what.push('enabled');
  if (before.state.selected !== after.state.selected) what.push('selected');
  if (!sameBounds(before.bounds, after.bounds) && !hasOnlyResized) what.push('moved');
  return what;
}

export function diffScreens(before: SemanticScreen, after: SemanticScreen): ScreenDiff {
  const pairs = matchNodes(before, after);
  const stayed = new Set(pairs.values());
  return {
    added: after.nodes.filter((node) => !stayed.has(node)),
    removed: before.nodes.filter((node) => !pairs.has(node)),
    changed: before.nodes.flatMap((old) => {
      const now = pairs.get(old);
      const what = now ? aspectsChanged(old, now) : [];
      return now && what.length > 0 ? [{ before: old, after: now, what }] : [];
    }),
  };
}
