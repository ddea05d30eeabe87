import type { Capture } from '../../capture/capture';
import type { SemanticNode } from '../../semantic/screen';
import { semanticNodeOf, semanticOf } from '../../semantic/semantic';
import { findAsWritten } from '../../target/find-as-written';
import type { WrittenSelector } from '../../target/selector';
import { matchSelector } from '../../target/versions/match-selector';
import { matchVersions } from '../../target/versions/match-versions';

export interface Guess {
  node: SemanticNode;
  /** The control on a screen of a run that passed, where one told. */
  was?: SemanticNode;
}

/** The control that a selector which no longer fits most likely means. `earlier` are screens of runs that passed. */
export function guessControl(selector: WrittenSelector, capture: Capture, earlier: Capture[]): Guess | undefined {
  for (const old of earlier) {
    const [was, another] = findAsWritten(selector, semanticOf(old).nodes);
    if (was?.raw[0] === undefined || another) continue;
    const match = matchVersions({ capture: old }, { capture });
    const counterpart = match.isSamePage ? match.find(was.raw[0]) : undefined;
    const node = counterpart?.kind === 'found' && semanticNodeOf(capture, counterpart.raw);
    if (node) return { node, was };
  }
  // An id is often the label in other letters, and outlasts a change of words.
  const id = selector.id ?? selector.label?.trim().toLowerCase().replace(/\s+/g, '_');
  const { found } = matchSelector({ ...selector, id }, semanticOf(capture).nodes);
  return found && { node: found };
}
