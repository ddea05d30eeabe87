import { create } from 'zustand';
import type { Capture, RawNode } from '../../shared/capture/capture';
import { findLikely } from '../../shared/target/find-likely';
import type { Point } from '../../shared/geometry';
import { rawNodesAt } from '../../shared/semantic/hit-test';
import type { SemanticId, SemanticNode } from '../../shared/semantic/screen';
import { semanticNodeOf, semanticOf } from '../../shared/semantic/semantic';
import { shownCapture, useCapture, useScreen } from './screen-store';

/** The selection that the mirror and both views share, as raw nodes of the shown capture. */
interface SelectionState {
  selected?: number;
  hovered?: number;
  /** Where the pointer is on the mirror. */
  pointer?: Point;
  /** The nodes under the last click on the mirror, from the one that a finger would hit. */
  stack: number[];
}

export const useSelection = create<SelectionState>(() => ({ stack: [] }));

export function select(selected: number | undefined): void {
  useSelection.setState(({ stack }) => ({ selected, stack: stack.includes(selected ?? -1) ? stack : [] }));
}

export function hover(hovered: number | undefined): void {
  useSelection.setState({ hovered });
}

export function hoverAt(pointer: Point | undefined): void {
  const capture = shownCapture();
  useSelection.setState({ pointer, hovered: pointer && capture && rawNodesAt(capture, pointer)[0] });
}

/** A second click on the same nodes goes on to the next of them. */
export function pickAt(point: Point): void {
  const capture = shownCapture();
  const stack = capture ? rawNodesAt(capture, point) : [];
  const before = useSelection.getState();
  const next = stack.join() === before.stack.join() ? stack.indexOf(before.selected ?? -1) + 1 : 0;
  useSelection.setState({ stack, selected: stack[next % stack.length] });
}

export function semanticIdOf(capture: Capture, raw: number | undefined): SemanticId | undefined {
  const outcome = semanticOf(capture).fates[raw ?? -1];
  return outcome && outcome.kind !== 'dropped' ? outcome.id : undefined;
}

export function useSelected(): { capture: Capture; raw: RawNode; node?: SemanticNode } | undefined {
  const capture = useCapture();
  const raw = useSelection(({ selected }) => capture?.nodes[selected ?? -1]);
  return capture && raw && { capture, raw, node: semanticNodeOf(capture, raw.index) };
}

/** Finds a node in a later capture, by its control's identity or else by its kind and place. */
function follow(index: number | undefined, before: Capture, after: Capture): number | undefined {
  const raw = before.nodes[index ?? -1];
  if (!raw) return undefined;
  const node = semanticNodeOf(before, index);
  if (node) {
    const again = findLikely(semanticOf(before), node.id, semanticOf(after));
    return again?.raw[node.raw.indexOf(raw.index)] ?? again?.raw[0];
  }
  const keyOf = ({ className, resourceId, text, depth, bounds }: RawNode): string =>
    [className, resourceId, text, depth, ...bounds].join();
  const key = keyOf(raw);
  return [after.nodes[raw.index], ...after.nodes].find((other) => other && keyOf(other) === key)?.index;
}

useScreen.subscribe((state, previous) => {
  const [after, before] = [shownCapture(state), shownCapture(previous)];
  if (after === before) return;
  const { selected, stack, pointer } = useSelection.getState();
  const followed = before && after && follow(selected, before, after);
  const isSameTree = followed === selected && before?.nodes.length === after?.nodes.length;
  useSelection.setState({ selected: followed, stack: isSameTree ? stack : [] });
  hoverAt(pointer);
});
