import { basename, join, resolve } from 'node:path';
import { INSTRUCTIONS } from '../../shared/agent/prompt/instructions';
import type { Representation } from '../../shared/agent/prompt/representation';
import { describeSharing } from '../../shared/agent/policy/sharing';
import { REPRESENTATIONS } from '../../shared/model/choices';
import { failureOf, TapscopeError } from '../../shared/errors';
import { goalOf } from '../../shared/eval/pick';
import type { Setup } from '../../shared/eval/results';
import { resultsTable } from '../../shared/eval/table';
import { parseTaskFile, type WrittenTask } from '../../shared/eval/task-file';
import type { Settings } from '../../shared/settings';
import { printableJson } from '../../shared/text/json';
import { modelAgent } from '../eval/agents';
import { digestOf } from '../eval/digest';
import { targetsIn } from '../eval/offline-targets';
import { ResultsFolder } from '../eval/results-folder';
import { type Case, runCases } from '../eval/run-cases';
import { demoSuite } from '../eval/suite';
import { UNSUPERVISED } from '../eval/trial';
import { readWrittenFile } from '../eval/written-file';
import { taskOnPhone } from '../eval/written-tasks';
import { Keys } from '../model/keys';
import { chosenSettings } from './chosen-settings';
import { chosen, type Seating, targetCase, taskCase, type EvalOptions } from './eval-cases';
import { checkHarness } from './eval-harness';
import { interrupted } from './interrupt';
import { progressPrinter } from './progress';
import { printable, terminalSupervisor } from './terminal-supervisor';
import { withPhone } from './with-app';

export async function evalCommand(options: EvalOptions): Promise<void> {
  const { offline, tasks, only, out = 'eval-results' } = options;
  if (options.targets && !offline) throw new TapscopeError('usage', '--targets needs --offline, with their folder.');
  const seeds = Array.from({ length: options.repeats }, (_, index) => options.seed + index);
  const written = tasks === undefined ? undefined : chosen(parseTaskFile(tasks, readWrittenFile(tasks)), only);
  if (options.list) return list(options, written);

  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new TapscopeError('stopped', 'Interrupted.'));
  void interrupted().then(interrupt);
  if (options.checkHarness) return checkHarness(options, seeds, stop.signal);

  // A real phone holds risky steps unless the user says otherwise here. Nothing on the demo phone can do harm.
  const settings = chosenSettings({ ...options, approve: written ? options.approve : 'never' });
  const representations = representationsFor(settings, options);
  const keys = new Keys(process.env);
  const seat: Seating = (representation) => modelAgent(settings, keys, representation);
  const folder = new ResultsFolder(out, setupOf(settings, options));
  const run = (cases: Case[]): Promise<void> => runAndReport(cases, representations, folder, options, stop.signal);
  const { budgets, approval } = settings;
  const how = { out, rules: { ...UNSUPERVISED, budgets }, watcher: options.verbose ? progressPrinter : undefined };
  console.error(
    describeSharing({ ...settings, model: { ...settings.model, seesImages: representations.includes('vision') } }),
  );

  if (offline !== undefined) {
    const cases: Case[] = [];
    for (const seed of seeds) {
      const targets = chosen(await targetsIn(offline, options.targets, seed), only);
      cases.push(...targets.map((target) => targetCase(target, offline, seed, seat)));
    }
    const blind = representations.includes('vision') ? cases.filter(({ isTextOnly }) => isTextOnly).length : 0;
    if (blind > 0)
      console.error(`${blind} of ${cases.length} targets have no screenshot that fits, and are not run under vision.`);
    return run(cases);
  }
  if (!written)
    return run(seeds.flatMap((seed) => chosen(demoSuite(seed), only).map((task) => taskCase(task, seed, seat, how))));
  const terminal = terminalSupervisor(interrupt);
  how.rules = { budgets, approval, review: (...args) => terminal.review(...args) };
  return withPhone({ serial: options.serial }, (api, phone) =>
    run(seeds.flatMap((seed) => written.map((task) => taskCase(taskOnPhone(task, api, phone), seed, seat, how)))),
  );
}

async function list({ offline, targets, seed, only, json }: EvalOptions, written?: WrittenTask[]): Promise<void> {
  const found = offline === undefined ? undefined : chosen(await targetsIn(offline, targets, seed), only);
  const items =
    found?.map((target) => ({ ...target, id: undefined, name: target.capture, goal: goalOf(target) })) ??
    written ??
    chosen(demoSuite(seed), only).map(({ name, goal, tags, criteria }) => ({ name, goal, tags, criteria }));
  if (json) return console.log(printableJson(items));
  const width = Math.max(...items.map(({ name }) => name.length));
  for (const { name, goal, tags } of items) {
    console.log(printable(`${name.padEnd(width)}  ${goal}${tags.length > 0 ? `  (${tags.join(', ')})` : ''}`));
  }
}

function representationsFor({ model }: Settings, { representations }: EvalOptions): Representation[] {
  const blind = `${model.name} is not set up to see screenshots`;
  if (representations?.includes('vision') && !model.seesImages) {
    throw new TapscopeError('usage', `${blind}. Give --vision if it can, or leave vision out.`);
  }
  if (representations || model.seesImages) return representations ?? [...REPRESENTATIONS];
  console.error(`${blind}, so vision is left out. Give --vision if it can.`);
  return ['raw', 'semantic'];
}

function setupOf({ model, grounding, budgets, approval }: Settings, { offline, tasks }: EvalOptions): Setup {
  const { steps, retries, invalidReplies, tokens, seconds } = budgets;
  const source = offline ?? tasks;
  const settings = {
    [offline ? 'captures' : 'tasks']: source === undefined ? 'the demo suite' : basename(resolve(source)),
    // Not its port or path: a local server often comes back on another port, and a URL may contain a key.
    server: `${model.provider} at ${new URL(model.baseUrl).hostname}`,
    grounding: grounding.by === 'moondream' ? `moondream at ${new URL(grounding.moondreamUrl).hostname}` : 'the model',
    temperature: String(model.temperature ?? "the provider's own"),
    timeout: `${model.timeoutSeconds} s`,
    ...(!offline && {
      budgets: `${steps} steps, ${retries} retries, ${invalidReplies} invalid replies, ${tokens} tokens, ${seconds} s`,
    }),
    ...(tasks && { approval }),
    instructions: digestOf(INSTRUCTIONS),
  };
  return { mode: offline ? 'offline' : 'tasks', subject: model.name, settings };
}

async function runAndReport(
  cases: Case[],
  representations: Representation[],
  folder: ResultsFolder,
  { json }: EvalOptions,
  signal: AbortSignal,
): Promise<void> {
  try {
    const unscored = await runCases(cases, representations, folder, (line) => console.error(printable(line)), signal);
    if (unscored > 0)
      throw new TapscopeError('bad-task', `Trials left unscored by a fault in their task: ${unscored}.`);
  } catch (error) {
    const { code, message } = failureOf(signal.aborted ? signal.reason : error);
    if (code === 'usage') throw error;
    throw new TapscopeError(
      code,
      printable(`${message}\nFinished trials are kept. The same command goes on from there.`),
    );
  } finally {
    if (folder.results.trials.length > 0) {
      console.log(json ? printableJson(folder.report()) : printable(resultsTable(folder.results)));
      console.error(`The report is ${join(folder.dir, 'report.html')}, beside results.json and results.csv.`);
    }
  }
}
