import type { Bounds } from '../../geometry';
import type { View } from '../view';
import { excerpt } from '../words';

/** Something that lies over part of the screen, and takes the touches there. */
export interface Cover {
  box: Bounds;
  /** Completes "It lies under ...". */
  name: string;
  /** Whether a dialog, sheet or menu is the cause. */
  modal: boolean;
  isOver(view: View): boolean;
}

export function mention({ raw, phrases, kind }: View): string {
  const [phrase] = phrases;
  return `raw node ${raw.index}, ${phrase ? excerpt(phrase.shown, 40) : `of class ${kind || 'View'}`}`;
}
