import { resolve } from 'node:path';
import { type LocalPorts, type RecordedRun, type RunOrder, runOverApi } from '../../shared/agent/over-api';
import type { Decider } from '../../shared/agent/ports';
import type { Api } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';
import { replay } from '../../shared/recording/replay/replay';
import type { Settings } from '../../shared/settings';
import { printableJson } from '../../shared/text/json';
import { Keys } from '../model/keys';
import { Models } from '../model/models';
import { chosenSettings } from './chosen-settings';
import { announceRules, type RuleOptions, rulesOf } from './flag-rules';
import { givenCriteria } from './given-criteria';
import { interrupted } from './interrupt';
import { modelDecider } from './model-decider';
import type { ModelOptions } from './model-options';
import { progressPrinter } from './progress';
import { describeRun, reportOf } from './run-report';
import { printable, terminalSupervisor } from './terminal-supervisor';
import { withPhone } from './with-app';
import { withRecording } from './with-recording';

export interface RunOptions extends ModelOptions, RuleOptions {
  record?: string;
  video?: boolean;
  demo?: boolean;
  json?: boolean;
  serial?: string;
  expect?: string[];
  question?: boolean;
}

export async function runCommand(goal: string, options: RunOptions): Promise<void> {
  if (!goal.trim()) throw new TapscopeError('usage', 'The goal is empty. Say what the agent should do.');
  const settings = chosenSettings(options);
  const models = new Models(() => settings, new Keys(process.env));
  const given = givenCriteria(options);
  await drive(goal, settings, options, async (api, order, ports, stop) => {
    const decider = await modelDecider(api, settings, models);
    return runOverApi(api, order, { ...ports, decider, vision: models, given }, stop);
  });
}

export type ReplayOptions = RunOptions & { handOver?: boolean };

/** `play` does the replay itself. */
export function replayCommand(path: string, options: ReplayOptions, play = replay): Promise<void> {
  const settings = chosenSettings(options, options.handOver === true);
  const models = new Models(() => settings, new Keys(process.env));
  return withRecording(path, (source) => {
    const { goal, title } = source.recording.manifest;
    return drive(goal || title, settings, options, (api, order, ports, stop) => {
      const handOver = (why: string): Promise<Decider> => {
        console.error(printable(`${why}\nHanding over to ${settings.model.name}.`));
        return modelDecider(api, settings, models);
      };
      const limits = { steps: options.maxSteps, seconds: options.maxSeconds };
      const local = { ...ports, vision: models, limits, offerHandOver: options.handOver ? handOver : undefined };
      return play(api, order, source, local, stop);
    });
  });
}

type Play = (
  api: Api,
  order: Omit<RunOrder, 'by'>,
  ports: Pick<LocalPorts, 'supervisor' | 'report'>,
  stop: AbortController,
) => Promise<RecordedRun>;

async function drive(goal: string, { approval, budgets }: Settings, options: RunOptions, play: Play): Promise<void> {
  announceRules(options);
  const stop = new AbortController();
  const finished = await withPhone(options, (api, phone) => {
    void interrupted().then(() => stop.abort());
    const record = options.record === undefined ? undefined : resolve(options.record);
    const rules = rulesOf(options);
    const order = { phone, goal, approval, budgets, rules, driver: 'the command line', record, video: options.video };
    return play(api, order, { supervisor: terminalSupervisor(() => stop.abort()), report: progressPrinter() }, stop);
  });
  const { outcome } = finished.result;
  await new Promise(setImmediate);
  if (finished.recordingFailure) console.error(finished.recordingFailure);
  if (finished.recording) console.error(`Recorded in ${finished.recording}`);
  console.log(options.json ? printableJson(reportOf(finished)) : printable(describeRun(finished)));
  if (outcome !== 'completed') process.exitCode = 1;
}
