import type { Capture, RawNode } from './capture';
import { TapscopeError } from '../errors';
import { areaOf, boundsOf, intersect } from '../geometry';

export function nodeAt(capture: Capture, rawIndex: number): RawNode {
  const node = capture.nodes[rawIndex];
  if (node) return node;
  throw new TapscopeError('no-such-node', `This capture has no raw node ${rawIndex}. Pick the node again.`);
}

export function parentOf(capture: Capture, node: RawNode): RawNode | undefined {
  return node.parent < 0 ? undefined : capture.nodes[node.parent];
}

/** Nearest first. */
export function ancestorsOf(capture: Capture, node: RawNode, most = Infinity): RawNode[] {
  const ancestors: RawNode[] = [];
  for (let above = parentOf(capture, node); above && ancestors.length < most; above = parentOf(capture, above))
    ancestors.push(above);
  return ancestors;
}

export function childrenOf(capture: Capture, node: RawNode): RawNode[] {
  const children: RawNode[] = [];
  for (let child = capture.nodes[node.index + 1]; child?.parent === node.index; child = capture.nodes[child.last + 1]) {
    children.push(child);
  }
  return children;
}

/** The node and its descendants. */
export function subtreeOf(capture: Capture, node: RawNode): RawNode[] {
  return capture.nodes.slice(node.index, node.last + 1);
}

export function isWithin(node: RawNode, scope: RawNode): boolean {
  return scope.index <= node.index && node.index <= scope.last;
}

export function isOffScreen(node: RawNode, capture: Capture): boolean {
  return !node.visible || areaOf(intersect(node.bounds, boundsOf(capture.size))) === 0;
}

export function isWebView(node: RawNode): boolean {
  return node.className.endsWith('WebView');
}

/** Web pages, Compose and Flutter draw many nodes in one view. A real view with children is never a plain View. */
export function isDrawn(capture: Capture, node: RawNode): boolean {
  return ancestorsOf(capture, node).some(({ className }) =>
    /(WebView|ComposeView|^android\.view\.View)$/.test(className),
  );
}
