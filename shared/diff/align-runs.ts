import type { ScreenRef } from '../recording/format';
import { readCapture, readTurn, type Source } from '../recording/source';
import { appOf } from '../semantic/semantic';
import { alignSteps, type RecordedStep, type StepPair, wentWrong } from './align-steps';
import { isMove } from './describe';
import { diffCaptures } from './diff-versions';
import { withoutClocks } from './same-screen';

export interface RunPair {
  was: Source;
  now: Source;
}

/** The screen that a step was taken on, or the one that it led to. */
export type Moment = 'before' | 'after';

function readSteps(source: Source): Promise<RecordedStep[]> {
  return Promise.all(source.recording.steps.map(async (entry) => ({ entry, turn: await readTurn(source, entry) })));
}

function appNamedBy({ turn }: RecordedStep): string {
  const action = turn.proposal?.action;
  return action?.type === 'launch_app' || action?.type === 'stop_app' ? action.app : '';
}

/** The steps of both runs. A person names an app by its label and a replay by its package, so each gets the package. */
async function readBoth({ was, now }: RunPair): Promise<[RecordedStep[], RecordedStep[]]> {
  const packages = new Map<string, string>();
  const read = async (source: Source): Promise<RecordedStep[]> => {
    const steps = await readSteps(source);
    for (const step of steps.filter((one) => appNamedBy(one) && !wentWrong(one))) {
      const after = step.turn.proposal?.action.type === 'launch_app' && (await readCapture(source, step.entry.after));
      const known = after ? appOf(after) : step.turn.stoppedApp;
      if (known && !packages.has(appNamedBy(step))) packages.set(appNamedBy(step), known);
    }
    return steps;
  };
  const [olds, news] = [await read(was), await read(now)];
  const named = (step: RecordedStep): RecordedStep => ({ ...step, packageName: packages.get(appNamedBy(step)) });
  return [olds.map(named), news.map(named)];
}

/**
 * The screen that one recording showed at a line of the aligned steps. Where it has no step there, or the step has no
 * such screen, that is the last screen before.
 */
export function screenAt(pairs: StepPair[], at: number, side: keyof RunPair, moment: Moment): ScreenRef | undefined {
  const screensOf = (pair: StepPair): (ScreenRef | undefined)[] => {
    const { seen, before, after } = pair[side]?.entry ?? {};
    return [before ?? seen, after];
  };
  const screens = pairs.flatMap(screensOf);
  const end = 2 * at + (moment === 'before' ? 1 : 2);
  return screens.slice(0, end).findLast(Boolean) ?? screens.find(Boolean);
}

/** Whether two screens differ in more than their clocks and the places of things. */
async function screensDiffer(runs: RunPair, was: ScreenRef | undefined, now: ScreenRef | undefined): Promise<boolean> {
  if (was?.tree === now?.tree) return false;
  const [before, after] = await Promise.all([readCapture(runs.was, was), readCapture(runs.now, now)]);
  if (!before || !after) return false;
  const { added, removed, changed } = withoutClocks(diffCaptures(before, after));
  return added.length + removed.length > 0 || !changed.every(isMove);
}

export interface AlignedRuns {
  runs: RunPair;
  pairs: StepPair[];
  /** The first line at which the steps or their outcomes differ, or else the screens. */
  first?: { at: number; moment: Moment };
}

/** Lines up the steps of two recordings, and finds where they part. */
export async function alignRuns(runs: RunPair): Promise<AlignedRuns> {
  const pairs = alignSteps(...(await readBoth(runs)));
  const at = pairs.findIndex(({ differs }) => differs);
  if (at >= 0) return { runs, pairs, first: { at, moment: pairs[at]?.differs === 'step' ? 'before' : 'after' } };
  for (const at of pairs.keys()) {
    for (const moment of ['before', 'after'] as const) {
      if (await screensDiffer(runs, screenAt(pairs, at, 'was', moment), screenAt(pairs, at, 'now', moment)))
        return { runs, pairs, first: { at, moment } };
    }
  }
  return { runs, pairs };
}
