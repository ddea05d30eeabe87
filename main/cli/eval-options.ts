import { type Command, InvalidArgumentError, Option } from 'commander';
import { REPRESENTATIONS } from '../../shared/model/choices';
import type { EvalOptions } from './eval-cases';
import { withModelOptions } from './model-options';
import { approve, serial, wholeNumber } from './options';

function list(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').flatMap((name) => name.trim() || []);
  if (names.length === 0) throw new InvalidArgumentError('It must name at least one.');
  return [...new Set([...earlier, ...names])];
}

function representations(text: string, earlier?: string[]): string[] {
  const names = list(text, earlier);
  if (names.every((name) => REPRESENTATIONS.some((known) => known === name))) return names;
  throw new InvalidArgumentError(`It must be some of ${REPRESENTATIONS.join(', ')}, with commas between.`);
}

export function addEvalCommand(program: Command): void {
  const command = program
    .command('eval')
    .description('measure a model under the raw, semantic and vision representations of the screen')
    .option('--tasks <file>', 'run the tasks in this YAML file on your phone, in place of the demo suite')
    .addOption(new Option('--offline <dir>', 'ask for targets on the captures in this folder').conflicts('tasks'))
    .option('--targets <file>', 'the targets for --offline, in place of targets.yaml in that folder')
    .addOption(
      new Option('--check-harness', "test the suite's checks with scripts, and no model").conflicts([
        'tasks',
        'offline',
      ]),
    )
    .option('--representations <list>', 'default: raw,semantic, and vision for a model that sees', representations)
    .option('--only <list>', 'the tasks, captures or tags to run', list)
    .option('--seed <n>', "sets the tasks' parameters and starting states", wholeNumber(0, 1e9), 1)
    .option('--repeats <n>', 'run everything with so many seeds in a row', wholeNumber(1, 1000), 1)
    .option('--out <dir>', 'the folder for results; one with results in it is resumed (default: eval-results)')
    .option('--list', 'print what would run, and run nothing')
    .option('--verbose', 'print each step')
    .option('--json', 'print the results as JSON');
  withModelOptions(command, approve('which steps of --tasks wait for you').default('risky'))
    .addOption(serial())
    .action(async (options: EvalOptions) => (await import('./eval-command')).evalCommand(options));
}
