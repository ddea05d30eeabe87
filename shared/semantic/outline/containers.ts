import { areaOf, containsPoint, shareOf } from '../../geometry';
import { isSpelledOut, type Phrase } from '../phrases';
import { isControl, type Reason } from '../view';
import { absorb, flatten, isPlain, type Entry } from './entry';
import { valueOf } from './state';

/** A rule that picks an entry inside a container to replace it, so that the container needs no line of its own. */
interface ContainerRule extends Reason {
  replacementFor(entry: Entry): Entry | undefined;
}

const NEAR_DESCENDANTS = 40;

function unsaid(entry: Entry): Phrase[] {
  if (entry.phrases.length === 0) return [];
  const said = flatten(entry.children, NEAR_DESCENDANTS).flatMap((child) => child.phrases);
  return entry.phrases.filter((phrase) => !isSpelledOut(phrase, said));
}

const filled: ContainerRule = {
  rule: 'filled',
  why: 'Its child controls fill it, so any tap on it lands on one of them.',
  replacementFor: ({ aim, role, state, view, children }) => {
    if (!aim.filled || role === 'list' || state.checked !== undefined || valueOf(view)) return undefined;
    const canInherit = (child: Entry): boolean =>
      isControl(child.view) &&
      (role !== 'input' || child.role === 'input') &&
      child.state.disabled === state.disabled &&
      containsPoint(view.box, child.aim.tap);
    const candidates = flatten(children, NEAR_DESCENDANTS).filter(canInherit);
    return candidates.sort((a, b) => areaOf(b.view.box) - areaOf(a.view.box))[0];
  },
};

const nestedScroller: ContainerRule = {
  rule: 'nested-scroller',
  why: 'Another scrolling container takes up most of it, and one swipe moves both.',
  replacementFor: ({ role, view, children }) =>
    role === 'list' && !isControl(view)
      ? children.find((child) => child.role === 'list' && shareOf(view.box, child.view.box) >= 0.6)
      : undefined,
};

const summary: ContainerRule = {
  rule: 'summary',
  why: 'Its words only repeat those of the nodes inside it.',
  replacementFor: (entry) =>
    isPlain(entry) && entry.children.length > 0 && unsaid(entry).length === 0 ? entry.children[0] : undefined,
};

const CONTAINER_RULES = [filled, nestedScroller, summary];

/** Adds a finished entry to its siblings, or only its children where one of them stands for it. */
export function foldInto(siblings: Entry[], entry: Entry): void {
  for (const container of CONTAINER_RULES) {
    const replacement = container.replacementFor(entry);
    if (!replacement) continue;
    replacement.phrases.unshift(...unsaid(entry));
    if (entry.state.selected) replacement.state.selected = true;
    absorb(replacement, entry, container);
    for (const child of entry.children) siblings.push(child);
    return;
  }
  siblings.push(entry);
  // Plain text is a heading to what it holds, and not a container.
  if (isPlain(entry)) for (const child of entry.children.splice(0)) siblings.push(child);
}
