import type { Point } from '../../shared/geometry';
import type { SemanticNode } from '../../shared/semantic/screen';

/**
 * Whether a step's marker shows the finger. A plain tap on a control is marked by its outline alone, since the finger
 * lands on the very label that the user must read.
 */
export function showsFinger([from, to]: Point[], node: Pick<SemanticNode, 'tap'> | undefined): boolean {
  return from !== undefined && (to !== undefined || from.join() !== node?.tap.join());
}
