import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Supervisor } from '../../shared/agent/ports';
import type { Api } from '../../shared/api';
import { choosePhone } from '../../shared/device/choose-phone';
import { ADB_SERVER, type PhoneInfo } from '../../shared/device/phones';
import { hasCode, messageOf, TapscopeError } from '../../shared/errors';
import { isYaml } from '../../shared/flow/is-flow';
import type { FlowPlan } from '../../shared/flow/plan';
import { junitOf } from '../../shared/flow/report/junit';
import { countsOf, describeReport, statusOf, type TestReport } from '../../shared/flow/report/report';
import { scrubberFor } from '../../shared/flow/report/without-secrets';
import { printableJson } from '../../shared/text/json';
import { applyChange, changesFrom, type FileChange } from '../flow/changes';
import { DiskFiles, writeOutput } from '../flow/flow-files';
import { planTests, type Selection } from '../flow/plan-tests';
import { runTests, type Tested } from '../flow/run-tests';
import { writeHtmlReport } from '../flow/write-report';
import { Keys } from '../model/keys';
import { Models } from '../model/models';
import { JobQueue } from '../waiting';
import { chosenSettings } from './chosen-settings';
import { announceRules, type RuleOptions, rulesOf } from './flag-rules';
import { interrupted } from './interrupt';
import { modelDecider } from './model-decider';
import type { ModelOptions } from './model-options';
import { printable, terminalSupervisor } from './terminal-supervisor';
import { adviceOnLeftovers, describeChange, describeResult, TestProgress } from './test-output';
import { withApp } from './with-app';

export interface TestOptions extends Selection, ModelOptions, RuleOptions {
  retries: number;
  failOnFlaky?: boolean;
  update?: boolean;
  yes?: boolean;
  serial?: string[] | string;
  allPhones?: boolean;
  eachPhone?: boolean;
  demo?: boolean;
  junit?: string;
  report?: string;
  json?: boolean;
  video?: boolean;
}

/** What the parts of one command share. Both ways of printing take the secrets out. */
interface Session {
  options: TestOptions;
  files: DiskFiles;
  stop: AbortController;
  /** To standard error. */
  tell: (text: string) => void;
  /** To standard output, unless that is kept for JSON. */
  print: (text: string) => void;
}

export async function testCommand(paths: string[], options: TestOptions): Promise<void> {
  if (options.yes && !options.update)
    throw new TapscopeError('usage', '--yes accepts what --update proposes. Add that.');
  const files = new DiskFiles();
  const { plans, notes } = await planTests(paths, options, files, process.env);
  await prepareOutputs(options);
  const scrub = scrubberFor(plans);
  const tell = (text: string): void => console.error(printable(scrub(text)));
  const print = options.json ? tell : (text: string): void => console.log(printable(scrub(text)));
  const session = { options, files, stop: new AbortController(), tell, print };
  notes.forEach(tell);

  const [startedAt, startMs] = [new Date().toISOString(), performance.now()];
  const tested = plans.length > 0 ? await runOnChosenPhones(plans, session) : [];
  const durationMs = Math.round(performance.now() - startMs);
  for (const { result } of tested) if (result.status !== 'passed') print(describeResult(result));
  for (const advice of new Set(tested.map(({ result }) => adviceOnLeftovers(result, plans)))) if (advice) tell(advice);
  const changes = await offerChanges(tested, session);

  const accepted = new Set(changes.filter(({ isAccepted }) => isAccepted).map(({ file }) => file));
  const results = tested.map(({ result, repairs, baselines }) => {
    const areAccepted = [...repairs, ...baselines].every(({ file }) => accepted.has(file));
    return { ...result, status: statusOf(result.attempts, areAccepted) };
  });
  const counts = countsOf(results);
  const shown = changes.map(({ file, reasons, diff, isAccepted }) => ({ file, reasons, diff, isAccepted }));
  const report: TestReport = scrub({ startedAt, durationMs, counts, results, changes: shown });
  if (counts.failed + counts['not-run'] > 0 || (options.failOnFlaky && counts.flaky > 0)) process.exitCode = 1;
  print(describeReport(report));
  if (options.json) console.log(printableJson(report));
  if (options.junit) await writeOutput(options.junit, junitOf(report));
  if (options.report) tell(`Report: ${await writeHtmlReport(report, options.report)}`);
}

/** A path that cannot be written is found out now, and not after an hour of tests. */
async function prepareOutputs({ junit, report }: TestOptions): Promise<void> {
  // As in `--junit flows/*.yaml`, where the file's name was forgotten.
  if (junit !== undefined && isYaml(junit))
    throw new TapscopeError('usage', `--junit would write XML over ${junit}. Name its file, as in --junit junit.xml.`);
  for (const folder of [junit === undefined ? junit : dirname(junit), report]) {
    if (folder === undefined) continue;
    await mkdir(folder, { recursive: true }).catch((error: unknown) => {
      throw new TapscopeError('storage', `Could not make the folder ${folder} (${messageOf(error)}). Choose another.`);
    });
  }
  if (junit !== undefined && (await stat(junit || '.').catch(() => undefined))?.isDirectory())
    throw new TapscopeError('usage', `--junit needs a file's name, and "${junit}" is a folder.`);
}

async function chosenPhones(
  api: Api,
  { demo, allPhones, serial }: TestOptions,
  tell: Session['tell'],
): Promise<PhoneInfo[]> {
  const ids: string[] = [];
  if (demo) ids.push(await api.call('phones.startDemo', {}));
  else if (allPhones) {
    const own = (await api.call('phones.followAdb', {})).phones.filter(({ server }) => server === ADB_SERVER);
    for (const phone of own) {
      if (phone.state === 'ready') ids.push(phone.id);
      else tell(`${phone.serial} is left out, since it is ${phone.state}. ${phone.advice ?? ''}`);
    }
    // This says why there is none.
    if (ids.length === 0) ids.push(await choosePhone(api, undefined));
  } else {
    for (const one of [serial ?? process.env.ANDROID_SERIAL].flat()) {
      const id = await choosePhone(api, one).catch((error: unknown) => {
        if (!hasCode(error, 'several-phones')) throw error;
        throw new TapscopeError(error.code, `${error.message} To use them all, give --all-phones.`);
      });
      ids.push(id);
    }
  }
  return (await api.call('phones.followAdb', {})).phones.filter(({ id }) => ids.includes(id));
}

/** Phones that run at once share one terminal, so their questions take turns. */
function inTurn(supervisor: Supervisor, questions: JobQueue, announce: () => void): Supervisor {
  const queued = <Result>(ask: () => Promise<Result>, signal: AbortSignal): Promise<Result> =>
    questions.take(() => (announce(), ask()), signal);
  return {
    ...supervisor,
    review: (proposal, description, signal) =>
      proposal.approvalDue
        ? queued(() => supervisor.review(proposal, description, signal), signal)
        : supervisor.review(proposal, description, signal),
    ask: (question, signal) => queued(() => supervisor.ask(question, signal), signal),
    confirm: (claim, signal) => queued(() => supervisor.confirm(claim, signal), signal),
    unblock: (block, signal) => queued(() => supervisor.unblock(block, signal), signal),
  };
}

function runOnChosenPhones(plans: FlowPlan[], { options, stop, tell }: Session): Promise<Tested[]> {
  const hasGoal = plans.some(({ steps }) => steps.some(({ step }) => step.type === 'goal'));
  const settings = chosenSettings(options, hasGoal);
  const models = new Models(() => settings, new Keys(process.env));
  announceRules(options);
  return withApp({ alone: options.demo }, async (api) => {
    const phones = await chosenPhones(api, options, tell);
    const model = hasGoal ? await modelDecider(api, settings, models) : undefined;
    const halt = (): void => {
      if (!stop.signal.aborted)
        tell('Stopping. The phones are put back and the reports written; Ctrl+C again ends at once.');
      stop.abort();
    };
    void interrupted().then(halt);
    const isOnEachPhone = options.eachPhone === true;
    const progress = new TestProgress(plans.length * (isOnEachPhone ? phones.length : 1), phones.length > 1, tell);
    const [terminal, questions] = [terminalSupervisor(halt), new JobQueue()];
    const { approval, budgets } = settings;
    return runTests(api, {
      plans,
      phones,
      isOnEachPhone,
      retries: options.retries,
      run: { approval, budgets, rules: rulesOf(options), driver: 'tapscope test', video: options.video === true },
      portsFor: (plan, { serial }, attempt) => ({
        model,
        vision: models,
        supervisor: inTurn(terminal, questions, () => process.stdin.isTTY && tell(`${plan.name} on ${serial} asks:`)),
        progress: progress.begin(plan, serial, attempt),
        triesRepairs: options.update === true,
        // On a CI machine a baseline that was never committed would be written anew, and pass, each time.
        writesBaselines: !options.update && !process.env.CI,
      }),
      recordingFailed: tell,
      finished: (result) => progress.finished(result),
      signal: stop.signal,
    });
  });
}

/** Shows what `--update` proposes, and writes each file that the user accepts. */
async function offerChanges(tested: Tested[], { options, files, stop, tell, print }: Session): Promise<FileChange[]> {
  if (!options.update) {
    if (
      tested.some(
        ({ result, repairs, baselines }) => result.status === 'failed' && repairs.length + baselines.length > 0,
      )
    )
      tell('Run with --update to see the repairs that Tapscope proposes.');
    return [];
  }
  const changes = await changesFrom(tested, files, tell);
  const terminal = terminalSupervisor(() => stop.abort());
  const accepts = async ({ file }: FileChange): Promise<boolean> => {
    if (stop.signal.aborted || options.yes) return !stop.signal.aborted;
    const question = { type: 'ask', question: `Write this to ${file}? (y, n)` } as const;
    return /^y(es)?$/i.test((await terminal.ask(question, stop.signal).catch(() => ''))?.trim() ?? '');
  };
  for (const change of changes) {
    print(describeChange(change));
    if (!(await accepts(change))) continue;
    try {
      await applyChange(change, files);
      change.isAccepted = true;
      tell(`Wrote ${change.file}.`);
    } catch (error) {
      tell(messageOf(error));
      process.exitCode = 1;
    }
  }
  if (changes.length === 0) tell('There is nothing to update.');
  else if (changes.some(({ isAccepted }) => isAccepted)) tell('Run the tests again, to try the files as they are now.');
  else tell('No file was changed. Accept on a terminal, or with --update --yes.');
  return changes;
}
