// A flow's run that also says why it failed, and what would mend it. The command line, MCP and the window use it.
import type { OpenRun } from '../../agent/over-api';
import type { Api } from '../../api';
import type { Capture } from '../../capture/capture';
import { readCapture, type Source } from '../../recording/source';
import { type LocalFlowPorts, playToEnd, type RecordedFlow } from '../over-api';
import type { FlowPlan } from '../plan';
import type { FlowOptions } from '../run';
import { variableFor } from '../withheld';
import { replaceGoal } from './goals';
import type { NewBaseline, Repair } from './repair';
import { type Diagnosis, Repairer } from './repairer';

export interface RepairedFlow extends RecordedFlow {
  /** Every failure of the run, in order, those that a repair got past among them. */
  diagnoses: Diagnosis[];
  repairs: Repair[];
  baselines: NewBaseline[];
  /** For each goal that was met, the steps that could take its place. */
  goals: Repair[];
}

export type RepairPorts = Omit<LocalFlowPorts, 'repair'> & FlowOptions & { triesRepairs: boolean };

const EARLIER_RUNS = 3;

async function sourceAt(api: Api, dir: string): Promise<Source> {
  const recording = await api.call('recordings.open', { dir });
  return { recording, read: (file) => api.call('recordings.file', { dir, file }) };
}

/** The screens of the latest runs of this name that passed, where the library still has them. */
async function earlierScreens(api: Api, name: string): Promise<Capture[]> {
  const passed = (await api.call('recordings.list', { examplesOnly: false })).filter(
    ({ summary }) => summary?.manifest.title === name && summary.result?.outcome === 'completed',
  );
  const screens: Capture[] = [];
  for (const { dir } of passed.slice(0, EARLIER_RUNS)) {
    const source = await sourceAt(api, dir);
    for (const { before } of source.recording.steps)
      screens.push(...[(await readCapture(source, before)) ?? []].flat());
  }
  return screens;
}

/**
 * As `playToEnd`. Without `triesRepairs` the run ends at its first failure, and only looks into the screen's menus for a
 * control that is missing. With it, repairs are tried and the run goes on. No file is changed.
 */
export async function playWithRepairs(
  api: Api,
  run: OpenRun,
  plan: FlowPlan,
  local: RepairPorts,
): Promise<RepairedFlow> {
  const { triesRepairs } = local;
  let lastTurn: number | undefined;
  const repairer = new Repairer({
    triesRepairs,
    files: plan.files,
    // They only sharpen a guess.
    earlier: () => earlierScreens(api, plan.name).catch(() => []),
    lastTurn: () => lastTurn,
  });
  const secretNames = new Map<string, string>();
  const addSecret = async (value: string): Promise<string> => {
    const placeholder = await run.gate.addSecret(value);
    const [name] = [...plan.secrets()].find(([, own]) => own === value) ?? [];
    if (name) secretNames.set(variableFor(placeholder, 0), name);
    return placeholder;
  };
  const played = await playToEnd(api, { ...run, gate: { ...run.gate, addSecret } }, plan, {
    ...local,
    repair: repairer.repair,
    report(event) {
      if (event.type === 'turn') lastTurn = event.turn.number;
      local.report?.(event);
    },
  });

  const { diagnoses, repairs, baselines } = repairer;
  for (const { at, failure, turns } of played.flow.steps) {
    if (failure && !diagnoses.some((known) => known.failure === failure))
      diagnoses.push({ planned: plan.steps[at]!, failure, turn: turns.at(-1) ?? lastTurn });
  }
  // A recording that is gone costs the run only this offer.
  const goals = await replaceGoals(api, played, plan, secretNames).catch(() => []);
  return { ...played, diagnoses, repairs, baselines, goals };
}

async function replaceGoals(
  api: Api,
  { flow, recording }: RecordedFlow,
  plan: FlowPlan,
  secretNames: Map<string, string>,
): Promise<Repair[]> {
  const met = flow.steps.filter(({ at, outcome }) => outcome === 'passed' && plan.steps[at]?.step.type === 'goal');
  if (met.length === 0 || !recording) return [];
  const source = await sourceAt(api, recording);
  // A recording also numbers what the user did by hand.
  const numbers = source.recording.steps.filter(({ by }) => by.kind !== 'person').map(({ number }) => number);
  const repairs = met.map(({ at, turns }) => {
    const own = turns.flatMap((turn) => numbers[turn - 1] ?? []);
    return replaceGoal(plan.steps[at]!, source, { from: Math.min(...own), to: Math.max(...own) }, secretNames);
  });
  return (await Promise.all(repairs)).filter((repair) => repair !== undefined);
}
