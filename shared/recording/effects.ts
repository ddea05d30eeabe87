import type { Check } from '../agent/verify/checks';
import type { Capture } from '../capture/capture';
import { diffScreens } from '../diff/diff';
import { centreOf, containsPoint } from '../geometry';
import { showsText } from '../semantic/find-text';
import type { SemanticNode, SemanticScreen } from '../semantic/screen';
import { appOf, semanticOf } from '../semantic/semantic';

const LONGEST_TEXT = 60;

export const isHome = (capture: Capture): boolean => /launcher|\.home$/i.test(appOf(capture));

/** The innermost list that a node lies in. */
function listAround(screen: SemanticScreen, node: SemanticNode): SemanticNode | undefined {
  return screen.nodes.findLast(
    (other) => other !== node && other.actions.includes('scroll') && containsPoint(other.bounds, centreOf(node.bounds)),
  );
}

/** A text on one screen and not on the other. Numbers and the rows of lists are the likeliest to differ next time. */
function textOnlyOn(screen: SemanticScreen, other: SemanticScreen): string | undefined {
  const { added, changed } = diffScreens(other, screen);
  const nodes = [...added, ...changed.map(({ after }) => after)].filter(({ role }) => role !== 'input');
  return [...nodes.filter((node) => !listAround(screen, node)), ...nodes]
    .flatMap((node) => node.texts ?? (node.unlabeled ? [] : [node.label]))
    .find(
      (text) =>
        /\p{L}{2}/u.test(text) && !/\d|\{\{/.test(text) && text.length <= LONGEST_TEXT && !showsText(other, text),
    );
}

/** What a step visibly did, as a check for next time. It is for steps that came with no expectation that can be run. */
export function effectOf(before: Capture, after: Capture): Check | undefined {
  const [old, now] = [semanticOf(before), semanticOf(after)];
  const appears = textOnlyOn(now, old);
  if (appears) return { appears };
  const gone = textOnlyOn(old, now);
  return gone ? { gone } : undefined;
}
