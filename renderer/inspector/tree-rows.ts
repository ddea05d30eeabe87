import type { Capture, RawNode } from '../../shared/capture/capture';
import { shortClass, withoutPackage } from '../../shared/capture/short-names';
import { publicNodesOf } from '../../shared/redaction/without-passwords';

export interface TreeRow {
  node: RawNode;
  indentPx: number;
}

// Real trees are thirty wrappers deep. An only child is indented less, so that its row still fits the pane.
const BRANCH_INDENT_PX = 11;
const ONLY_CHILD_INDENT_PX = 3;

export function rowsOf({ nodes }: Capture, collapsed: ReadonlySet<number>): TreeRow[] {
  const rows: TreeRow[] = [];
  const indents: number[] = [];
  for (let node = nodes[0]; node; node = nodes[(collapsed.has(node.index) ? node.last : node.index) + 1]) {
    const parent = nodes[node.parent];
    const isOnlyChild = parent?.index === node.index - 1 && parent.last === node.last;
    const indentPx = parent
      ? (indents[parent.index] ?? 0) + (isOnlyChild ? ONLY_CHILD_INDENT_PX : BRANCH_INDENT_PX)
      : 0;
    indents[node.index] = indentPx;
    rows.push({ node, indentPx });
  }
  return rows;
}

export function shortClassOf(node: RawNode): string {
  return shortClass(node.className) || 'node';
}

export function shortIdOf(node: RawNode): string {
  return withoutPackage(node.resourceId);
}

export function wordsOf(capture: Capture, node: RawNode): string {
  const { text, description } = publicNodesOf(capture)[node.index]!;
  return text || description;
}
