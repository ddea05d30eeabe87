import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TapscopeError } from '../../shared/errors';
import { printableJson } from '../../shared/text/json';
import { ResultsFolder } from '../eval/results-folder';
import { runCases } from '../eval/run-cases';
import { type Script, scriptAgent, SCRIPTS } from '../eval/scripts';
import { demoSuite } from '../eval/suite';
import { UNSUPERVISED } from '../eval/trial';
import { chosen, taskCase, type EvalOptions } from './eval-cases';

interface HarnessCheck {
  name: string;
  does: string;
  trials: number;
  passed: number;
  mustPass: number;
  falseCompletions: number;
  faults: string[];
}

/** Runs scripted agents to show that the suite passes right runs and fails wrong ones. Only `--out` keeps results. */
export async function checkHarness(options: EvalOptions, seeds: number[], signal: AbortSignal): Promise<void> {
  const root = options.out ?? (await mkdtemp(join(tmpdir(), 'tapscope-harness-')));
  // The scripts run side by side, since nothing here is timed.
  const running = SCRIPTS.map((script) => checkWith(script, join(root, script.name), options, seeds, signal));
  await Promise.allSettled(running);
  if (!options.out) await rm(root, { recursive: true, force: true });
  const checks = (await Promise.all(running)).filter(({ trials, faults }) => trials > 0 || faults.length > 0);

  const lines = checks.map(
    ({ does, passed, trials, mustPass, falseCompletions }) =>
      `  ${does}: passed ${passed} of ${trials} (must be ${mustPass}), false completions: ${falseCompletions}`,
  );
  const heading = "Checks of the harness. No model ran, and these are not an agent's results.";
  console.log(options.json ? printableJson({ mode: 'harness', checks }) : [heading, ...lines].join('\n'));
  const faults = checks.flatMap(({ name, faults: found }) => found.map((fault) => `${name}: ${fault}`));
  if (faults.length > 0) throw new TapscopeError('harness', `The suite cannot be trusted:\n${faults.join('\n')}`);
}

async function checkWith(
  script: Script,
  out: string,
  { only, out: kept, representations = ['semantic'] }: EvalOptions,
  seeds: number[],
  signal: AbortSignal,
): Promise<HarnessCheck> {
  const { name, does, mustPass } = script;
  const folder = new ResultsFolder(out, { mode: 'harness', subject: does, settings: { tasks: 'the demo suite' } });
  const how = { rules: UNSUPERVISED, out, isThrownAway: kept === undefined };
  const cases = seeds.flatMap((seed) =>
    chosen(demoSuite(seed), only).flatMap((task) => {
      const moves = script.moves(task);
      return moves ? [taskCase(task, seed, (form) => scriptAgent(name, moves, form), how)] : [];
    }),
  );
  const unscored = await runCases(cases, representations, folder, (line) => console.error(`${name} ${line}`), signal);
  const { trials } = folder.results;
  const faults = trials
    .filter(({ success }) => success !== mustPass)
    .map(({ task, seed, success, detail }) => `${success ? 'passed' : 'failed'} ${task}, seed ${seed}. ${detail}`);
  return {
    name,
    does,
    trials: trials.length,
    passed: trials.filter(({ success }) => success).length,
    mustPass: mustPass ? trials.length : 0,
    falseCompletions: trials.filter(({ success, outcome }) => outcome === 'completed' && !success).length,
    faults: unscored > 0 ? [...faults, `${unscored} trials could not be scored.`] : faults,
  };
}
