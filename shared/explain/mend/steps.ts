import type { Axis, Path, Step } from '../../locator/query/query';
import { count } from '../../text/amounts';
import { nameOfNode } from '../naming';
import { isNaming, type Mend, type Place } from './mend';

const MOST_LEVELS = 3;
const UP: Step = { axis: 'parent', source: '/..', tests: [] };
const DOWN: Step = { axis: 'child', source: '/*', tests: [] };

/** Axes that are taken for each other. */
const OTHER_AXIS: Partial<Record<Axis, [axis: Axis, why: string]>> = {
  child: ['descendant', 'The node is deeper than a child.'],
  parent: ['ancestor', 'The node is higher than the parent.'],
  'following-sibling': ['preceding-sibling', 'The node comes before, not after.'],
  'preceding-sibling': ['following-sibling', 'The node comes after, not before.'],
  above: ['below', 'The two are the other way up.'],
  below: ['above', 'The two are the other way up.'],
};

const unnumbered = (step: Step): Step => ({ ...step, tests: step.tests.filter(({ kind }) => kind !== 'index') });

/** The path with a step more, a step less or another axis, at one of its steps. */
export function mendWay(path: Path, at: number, { capture, language, isAnchored }: Place): Mend<Path>[] {
  const [step, next] = [path[at]!, path[at + 1]];
  const mends: Mend<Path>[] = [];
  const add = (cost: number, why: string, replaced: number, ...steps: Step[]): void => {
    const finding = (raw: number): string => `${why} With that put right, it finds ${nameOfNode(capture, raw)}.`;
    mends.push({ to: path.toSpliced(at, replaced, ...steps), part: step.source, cost, finding, mayStray: true });
  };
  const [axis, why] = OTHER_AXIS[step.axis] ?? [];
  if (axis && why && (isAnchored || step.tests.some(isNaming))) add(0.48, why, 1, { ...unnumbered(step), axis });
  if (step.axis === 'all' || (language !== 'xpath' && step.axis !== 'parent')) return mends;

  const isRelative = path.slice(0, at).some(({ tests }) => tests.some(isNaming));
  const isBare = step.axis === 'parent' && step.tests.length === 0;
  for (let levels = 1; isRelative && (!isBare || language !== 'xpath') && levels <= MOST_LEVELS; levels++) {
    const short = `The path stops ${count(levels, 'level')} too low`;
    const advice = language === 'xpath' ? `, and needs ${UP.source.repeat(levels)} before that step` : '';
    add(0.06 + 0.08 * levels, `${short}${advice}.`, 0, ...Array<Step>(levels).fill(UP));
  }
  for (let levels = 1; isRelative && /sibling$/.test(step.axis) && levels <= MOST_LEVELS; levels++) {
    const inside: Step = { ...unnumbered(step), axis: 'descendant' };
    add(0.42 + 0.07 * levels, 'The node is near, but is no sibling.', 1, ...Array<Step>(levels).fill(UP), inside);
  }
  for (let levels = 1; isRelative && step.axis === 'child' && levels <= MOST_LEVELS; levels++) {
    const why = `The node is near, and needs ${UP.source.repeat(levels)} and then // before that step.`;
    add(0.18 + 0.08 * levels, why, 1, ...Array<Step>(levels).fill(UP), { ...unnumbered(step), axis: 'descendant' });
  }
  const index = step.tests.at(-1);
  if (step.axis === 'anywhere' && index?.kind === 'index') {
    const why = 'A number there counts among siblings. To count all matches, put the path before it in round brackets.';
    add(0.15, why, 1, unnumbered(step), { axis: 'all', source: index.source, tests: [index] });
  }
  if (step.axis === 'child') {
    const wrapped = 'The screen has one more level above that step.';
    add(0.26, wrapped, 0, DOWN);
    // A node that has been wrapped has left its siblings, and so its number.
    add(0.42, wrapped, 1, DOWN, unnumbered(step));
  }
  if (next && !step.tests.some(isNaming)) {
    const extra = isBare ? 'The path goes up one level too many.' : 'The screen has no such level.';
    // The less that a step asks for, the less is lost with it.
    add(0.21 + 0.05 * step.tests.length, extra, 1);
    add(0.42, extra, 2, unnumbered(next));
  }
  return mends;
}
