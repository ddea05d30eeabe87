import type { Capture } from '../../../../shared/capture/capture';
import { overlaps } from '../../../../shared/geometry';
import type { SemanticNode } from '../../../../shared/semantic/screen';
import { semanticOf } from '../../../../shared/semantic/semantic';

/** Its first text. The summary below that may change by itself, as a battery's level does. */
const titleOf = ({ texts, label }: SemanticNode): string => texts?.[0] ?? label;

function named(capture: Capture): SemanticNode[] {
  return semanticOf(capture).nodes.filter((node) => node.label && !node.unlabeled);
}

/** Whether `row` is still where it was, as a control. */
export function showsRow(capture: Capture, row: SemanticNode): boolean {
  return named(capture).some(
    (node) => node.role === row.role && titleOf(node) === titleOf(row) && overlaps(node.bounds, row.bounds),
  );
}

export function showsTitleOf(capture: Capture, row: SemanticNode): boolean {
  return named(capture).some((node) => titleOf(node) === titleOf(row));
}

/** One new title may be a suggestion that came late. A page brings several, or takes most of the others away. */
export function isOtherPage(before: Capture, after: Capture): boolean {
  const [old, now] = [named(before).map(titleOf), named(after).map(titleOf)];
  const kept = now.filter((title) => old.includes(title)).length;
  return now.length - kept > 1 || kept < old.length / 2;
}

/** Whether some row has moved up, or all have left. */
export function hasScrolledDown(before: Capture, after: Capture): boolean {
  const now = named(after);
  const rises = named(before).flatMap((old) => {
    const [same, ...twins] = now.filter((node) => titleOf(node) === titleOf(old));
    return same && twins.length === 0 ? [old.bounds[3] - same.bounds[3]] : [];
  });
  return rises.some((rise) => rise > 0) || isOtherPage(before, after);
}
