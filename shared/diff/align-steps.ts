import { diffIndices } from 'node-diff3';
import type { Turn } from '../agent/run-state';
import type { StepEntry } from '../recording/format';
import { contextPartsOf, nameOf } from '../target/identity';
import { maskFigures } from './figures';

export interface RecordedStep {
  entry: StepEntry;
  turn: Turn;
  /** For a step that names an app: its package, where either run tells it. */
  packageName?: string;
}

/** A step of each of two recordings, or of one alone. */
export interface StepPair {
  was?: RecordedStep;
  now?: RecordedStep;
  /** `step`: something else was done, or only one did it. `outcome`: the same was done, and only one went wrong. */
  differs?: 'step' | 'outcome';
}

/** What a step does, without its place, which differs between phones. */
function kindOf({ turn }: RecordedStep): string {
  return JSON.stringify(turn.proposal?.action.type ?? turn.step?.type ?? '');
}

/** The fields of an action that say what it does and not where. */
const TELLING = ['text', 'key', 'direction', 'app', 'url', 'percent', 'zoom', 'command'];

function identityOf(step: RecordedStep): string {
  const { action, node } = step.turn.proposal ?? {};
  // A field's label may be what it holds, and an item's price may be another today.
  const name = node && (node.role === 'input' ? '' : maskFigures(nameOf(node), ['amount', 'time']));
  const item = node && contextPartsOf(node).map((part) => maskFigures(part, ['amount', 'time']));
  const aimed = step.packageName ? { ...action, app: step.packageName } : action;
  return JSON.stringify([kindOf(step), aimed, name || node?.resourceId, item], TELLING);
}

export const wentWrong = ({ entry }: RecordedStep): boolean =>
  !['verified', 'uncertain', 'taken'].includes(entry.state);

/** Pairs the longest run of steps with equal keys, and leaves each stretch between them to `alignRest`. */
function align(
  was: RecordedStep[],
  now: RecordedStep[],
  keyOf: (step: RecordedStep) => string,
  alignRest: (was: RecordedStep[], now: RecordedStep[]) => StepPair[],
): StepPair[] {
  const pairs: StepPair[] = [];
  let [from, to] = [0, 0];
  const pairUpTo = (end: number): void => {
    while (from < end) pairs.push({ was: was[from++], now: now[to++] });
  };
  for (const { buffer1, buffer2 } of diffIndices(was.map(keyOf), now.map(keyOf))) {
    pairUpTo(buffer1[0]);
    pairs.push(...alignRest(was.slice(from, (from += buffer1[1])), now.slice(to, (to += buffer2[1]))));
  }
  pairUpTo(was.length);
  return pairs;
}

/** Lines up the steps of two recordings: first those that do the same, and between them those of one kind. */
export function alignSteps(was: RecordedStep[], now: RecordedStep[]): StepPair[] {
  const alone = (olds: RecordedStep[], news: RecordedStep[]): StepPair[] => [
    ...olds.map((step) => ({ was: step })),
    ...news.map((step) => ({ now: step })),
  ];
  return align(was, now, identityOf, (olds, news) => align(olds, news, kindOf, alone)).map((pair) => {
    if (!pair.was || !pair.now || identityOf(pair.was) !== identityOf(pair.now)) return { ...pair, differs: 'step' };
    return wentWrong(pair.was) === wentWrong(pair.now) ? pair : { ...pair, differs: 'outcome' };
  });
}
