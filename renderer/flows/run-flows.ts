// Running flows on the viewed phone, one after another, with this window as their driver.
import { openRun, visionOver } from '../../shared/agent/over-api';
import type { RunEnding } from '../../shared/api';
import { messageOf } from '../../shared/errors';
import { loadFlow } from '../../shared/flow/plan';
import { playWithRepairs } from '../../shared/flow/repair/play';
import { FLOW_AUTHOR } from '../../shared/flow/run/ports';
import { driveWith } from '../console/controls';
import { engageModel } from '../console/deciders';
import { isGoing, useRun } from '../console/run-store';
import { isReady, usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';
import { notify } from '../platform/notices-store';
import { useSettings } from '../platform/settings-store';
import { useRecord } from '../replay/record-store';
import { allEditsSaved, useEdits } from './edits-store';
import { folderFiles } from './flow-files';
import { flowAt, openFlow, selectStep, showFlow, showTab, showView, useFlows } from './flows-store';
import { changeResult, isUnderWay, setResult, stepRunsOf, takeProgress, useResults } from './results-store';
import { askForVariables, givenFor, useVariables, variablesFor } from './variables-store';

/** Steps of the flow itself, by their indexes. With no `to`, it runs to the end. */
export interface Part {
  from: number;
  to?: number;
}

/** Why no flow can run now, as what to do about it. */
function obstacleTo(paths: string[]): string | undefined {
  const phones = usePhones.getState();
  const unsaved = paths.find((path) => useEdits.getState().typed[path]);
  if (!isReady(phones)) return 'Open a phone first.';
  if (isGoing(useRun.getState()) || Object.values(useResults.getState()).some(isUnderWay))
    return 'A run is going on this phone. Stop it first.';
  if (useRecord.getState().now[phones.viewed ?? '']?.isByHand) return 'End the recording first.';
  return unsaved && `Save or discard what you typed in ${unsaved} first. The file on disk is what runs.`;
}

export async function runFlows(paths: string[], part?: Part): Promise<void> {
  await allEditsSaved();
  const obstacle = obstacleTo(paths);
  if (obstacle) return notify(obstacle);
  const files = paths.flatMap((path) => flowAt(path) ?? []);
  const lacking = files.find((file) => variablesFor(file).some(({ isMissing }) => isMissing));
  if (lacking) {
    if (lacking !== openFlow()) showFlow(lacking.path);
    showView('steps');
    showTab('Variables');
    return askForVariables(() => void runFlows(paths, part));
  }
  if (useVariables.getState().waiting) showTab('Step');
  askForVariables(undefined);

  const { flows } = useFlows.getState();
  for (const { path } of files) setResult(path, { outcome: 'queued', flows, isPart: part !== undefined, steps: [] });
  let isStopped = false;
  for (const { path } of files) {
    if (isStopped) setResult(path, undefined);
    else await driveWith((stop) => runOne(path, part, stop).finally(() => (isStopped = stop.signal.aborted)));
  }
  showFirstFailure(paths);
}

async function runOne(path: string, part: Part | undefined, stop: AbortController): Promise<RunEnding> {
  changeResult(path, () => ({ outcome: 'running', flows: useFlows.getState().flows }));
  try {
    const [files, file] = [folderFiles(), flowAt(path)];
    const { env } = useVariables.getState();
    const plan = await loadFlow(path, { files, env, vars: file && givenFor(file) });
    const { approval, budgets, model } = useSettings.getState();
    const hasGoal = plan.steps.some(({ step }) => step.type === 'goal');
    const phone = usePhones.getState().viewed ?? '';
    const order = {
      phone,
      approval,
      budgets,
      goal: plan.name,
      by: FLOW_AUTHOR,
      driver: 'another window',
      pace: 'run',
    } as const;
    const played = await playWithRepairs(
      api,
      await openRun(api, hasGoal ? order : { ...order, approval: 'risky' }, stop),
      plan,
      {
        triesRepairs: false,
        vision: visionOver(api),
        model: hasGoal && model.name ? engageModel() : undefined,
        progress: (progress) => takeProgress(path, progress),
        report: (event) => event.type === 'turn' && changeResult(path, () => ({ turn: event.turn.description })),
        from: part && plan.steps.findIndex(({ topIndex }) => topIndex === part.from),
        to: part?.to === undefined ? undefined : plan.steps.findLastIndex(({ topIndex }) => topIndex === part.to),
      },
    );
    const { flow, recording, repairs, goals, baselines } = played;
    const { outcome, steps, durationMs } = flow;
    const manualSteps = useRun.getState().session?.manualSteps;
    changeResult(path, () => ({
      outcome,
      steps,
      durationMs,
      recording,
      manualSteps,
      repairs,
      goals,
      baselines,
      now: undefined,
    }));
    return played;
  } catch (error) {
    changeResult(path, () => ({ outcome: 'failed', refusal: messageOf(error), now: undefined }));
    return {};
  }
}

/** Selects the step that failed, if the open flow has one. */
function showFirstFailure(paths: string[]): void {
  const [results, open] = [useResults.getState(), useFlows.getState().openPath];
  const failed = paths.filter((path) => results[path]?.outcome === 'failed');
  const file = flowAt(failed.find((path) => path === open));
  const [index] = (file && [...stepRunsOf(results[file.path], file)].find(([, { state }]) => state === 'failed')) ?? [];
  if (index !== undefined) selectStep(index);
}
