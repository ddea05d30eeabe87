import { resolve } from 'node:path';
import { runOverApi } from '../../shared/agent/over-api';
import type { RunPorts } from '../../shared/agent/ports';
import type { Api } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';
import { type OfferHandOver, Replay, replayBudgets } from '../../shared/recording/replay';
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
  await drive({ goal, settings, models, given: givenCriteria(options) }, options, (api) =>
    modelDecider(api, settings, models),
  );
}

export function replayCommand(path: string, options: RunOptions & { handOver?: boolean }): Promise<void> {
  const stored = chosenSettings(options, options.handOver === true);
  const models = new Models(() => stored, new Keys(process.env));
  return withRecording(path, (source) => {
    const { goal, title } = source.recording.manifest;
    const widened = replayBudgets(source, stored.budgets);
    const { maxSteps: steps = widened.steps, maxRetries: retries = widened.retries } = options;
    const settings = { ...stored, budgets: { ...widened, steps, retries } };
    return drive({ goal: goal || title, settings, models }, options, (api) => {
      const handOver: OfferHandOver = (why) => {
        console.error(printable(`${why}\nHanding over to ${settings.model.name}.`));
        return modelDecider(api, settings, models);
      };
      return Promise.resolve(new Replay(source, options.handOver ? handOver : undefined));
    });
  });
}

async function drive(
  { goal, settings, models, given }: { goal: string; settings: Settings; models: Models; given?: RunPorts['given'] },
  options: RunOptions,
  deciderFor: (api: Api) => Promise<RunPorts['decider']>,
): Promise<void> {
  announceRules(options);
  const stop = new AbortController();
  const finished = await withPhone(options, async (api, phone) => {
    const decider = await deciderFor(api);
    void interrupted().then(() => stop.abort());
    const { approval, budgets } = settings;
    const record = options.record === undefined ? undefined : resolve(options.record);
    const rules = rulesOf(options);
    const order = { phone, goal, approval, budgets, rules, driver: 'the command line', record, video: options.video };
    const supervisor = terminalSupervisor(() => stop.abort());
    return runOverApi(api, order, { decider, vision: models, supervisor, given, report: progressPrinter() }, stop);
  });
  const { outcome } = finished.result;
  await new Promise(setImmediate);
  if (finished.recordingFailure) console.error(finished.recordingFailure);
  if (finished.recording) console.error(`Recorded in ${finished.recording}`);
  console.log(options.json ? printableJson(reportOf(finished)) : printable(describeRun(finished)));
  if (outcome !== 'completed') process.exitCode = 1;
}
