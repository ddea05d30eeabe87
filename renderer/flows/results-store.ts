import { create } from 'zustand';
import type { ManualStepNow } from '../../shared/agent/session';
import { followSteps } from '../../shared/flow/editor/follow-steps';
import type { NewBaseline, Repair } from '../../shared/flow/repair/repair';
import type { FlowProgress, FlowResult, FlowStepResult } from '../../shared/flow/result';
import { type FlowOnDisk, useFlows } from './flows-store';

/** The last run of a flow in this window, whole or in part. */
export interface LastRun {
  outcome: 'queued' | 'running' | FlowResult['outcome'];
  /** The folder's flows as they were run. Its steps count in those. */
  flows: FlowOnDisk[];
  isPart: boolean;
  steps: FlowStepResult[];
  /** The step that is under way. */
  now?: Extract<FlowProgress, { type: 'began' }>['step'];
  /** The latest of the turns that this step has made. */
  turn?: string;
  durationMs?: number;
  /** Why it did not begin. */
  refusal?: string;
  recording?: string;
  /** What the user did by hand during it, which its recording counts too. */
  manualSteps?: ManualStepNow[];
  repairs?: Repair[];
  /** The replacement of each goal that was met. */
  goals?: Repair[];
  baselines?: NewBaseline[];
  /** Its repair or baseline has been accepted, so its outcome is no longer the flow's. */
  isMended?: boolean;
}

/** By a flow's path. */
export const useResults = create<Record<string, LastRun | undefined>>(() => ({}));

useFlows.subscribe((now, before) => now.folder !== before.folder && useResults.setState({}, true));

export const isUnderWay = (run: LastRun | undefined): boolean =>
  run?.outcome === 'queued' || run?.outcome === 'running';

export function setResult(path: string, run: LastRun | undefined): void {
  useResults.setState({ [path]: run });
}

export function changeResult(path: string, change: (run: LastRun) => Partial<LastRun>): void {
  const run = useResults.getState()[path];
  if (run) setResult(path, { ...run, ...change(run) });
}

export function takeProgress(path: string, progress: FlowProgress): void {
  changeResult(path, ({ steps }) =>
    progress.type === 'began'
      ? { now: progress.step, turn: undefined }
      : { now: undefined, steps: [...steps, progress.step] },
  );
}

/** For each step of a file as it was run, its index now. One that has been changed has none. */
export function indexesNow(run: LastRun, { path, flow }: FlowOnDisk): (number | undefined)[] {
  const then = run.flows.find((file) => file.path === path)?.flow?.steps ?? [];
  return followSteps(then, flow?.steps ?? []).map(({ index }) => index);
}

/** What a run made of one step of the flow itself. An `include` has the results of all its steps. */
export interface StepRun {
  state: 'running' | 'passed' | 'failed' | 'skipped' | 'stopped';
  results: FlowStepResult[];
  durationMs: number;
  /** What an `include` or a `goal` is at. */
  doing?: string;
}

/** By the index that each step has now. */
export function stepRunsOf(run: LastRun | undefined, file: FlowOnDisk): Map<number, StepRun> {
  const runs = new Map<number, StepRun>();
  if (!run) return runs;
  for (const [then, index] of indexesNow(run, file).entries()) {
    const results = run.steps.filter(({ topIndex, outcome }) => topIndex === then && outcome !== 'not-run');
    const now = run.now?.topIndex === then ? run.now : undefined;
    if (index === undefined || (!now && results.length === 0)) continue;
    const failure = results.find(({ outcome }) => outcome === 'failed')?.failure;
    const ended = failure?.kind === 'stopped' ? 'stopped' : failure ? 'failed' : results[0]?.outcome;
    runs.set(index, {
      state: now ? 'running' : (ended as StepRun['state']),
      results,
      durationMs: results.reduce((sum, { durationMs }) => sum + durationMs, 0),
      doing:
        now &&
        (file.flow?.steps[index]?.type === 'goal' ? run.turn : now.file !== file.path ? now.description : undefined),
    });
  }
  return runs;
}
