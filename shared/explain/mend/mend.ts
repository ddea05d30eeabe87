import type { Capture } from '../../capture/capture';
import type { Language, Test } from '../../locator/query/query';
import type { Lead } from '../leads';

/** One change to one part of a locator. `to` is what the locator's path, or a piece of it, then is. */
export interface Mend<T> extends Omit<Lead, 'raws'> {
  to: T;
  /** It gives up a name, so it tells something only if it leaves one control. */
  isBlind?: boolean;
  /** Its last node is the likeliest. */
  isLastFirst?: boolean;
  /** It changes the way from a neighbour, and so may stray into another item of a list. */
  mayStray?: boolean;
}

/** Where in a locator a part stands. */
export interface Place {
  capture: Capture;
  language: Language;
  /** Whether any node on the screen passes a test. */
  holdsAnywhere: (test: Test) => boolean;
  /** The part asks about the node that is sought, and not about one on the way to it. */
  isTarget: boolean;
  /** The locator has an earlier step, or a relative, that names a node. */
  isAnchored: boolean;
}

export function within<T, U>(mends: Mend<T>[], put: (to: T) => U): Mend<U>[] {
  return mends.map((mend) => ({ ...mend, to: put(mend.to) }));
}

/** Whether a test asks for a text or an id, of the node or of a relative. */
export function isNaming(test: Test): boolean {
  if (test.kind === 'either') return test.options.every((option) => option.some(isNaming));
  return test.kind === 'name' || (test.kind === 'related' && test.path.some(({ tests }) => tests.some(isNaming)));
}
