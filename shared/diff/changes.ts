import type { SemanticNode } from '../semantic/screen';

/** The last three are found only by `diff-versions.ts`. */
export type Aspect = 'label' | 'value' | 'checked' | 'enabled' | 'selected' | 'moved' | 'id' | 'class' | 'merged';

export interface Change {
  before: SemanticNode;
  after: SemanticNode;
  what: Aspect[];
  /** With the aspect `id`: the resource ids of the control and its parts that differ, without their package. */
  ids?: { lost: string[]; gained: string[] };
}

/** Nodes in `added` and `after` belong to the new capture; those in `removed` and `before` to the old. */
export interface ScreenDiff {
  added: SemanticNode[];
  removed: SemanticNode[];
  changed: Change[];
}
