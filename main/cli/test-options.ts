import { type Command, InvalidArgumentError, Option } from 'commander';
import { withModelOptions } from './model-options';
import { allow, approve, deny, wholeNumber } from './options';
import type { TestOptions } from './test-command';

/** `--serial` before the command arrives as one text. */
const repeated = (text: string, earlier: string[] | string = []): string[] => [earlier, text].flat();

function tags(text: string, earlier: string[] = []): string[] {
  const given = text.split(',').flatMap((tag) => tag.trim() || []);
  if (given.length === 0) throw new InvalidArgumentError('Name a tag.');
  return [...earlier, ...given];
}

function shard(text: string): TestOptions['shard'] {
  const [index = 0, total = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('Give the share and the number of shares, from 1, as in 2/4.');
}

export function addTestCommand(program: Command): void {
  const command = program
    .command('test')
    .description('run flows on one phone or several')
    .argument('<path...>', 'flow files, or folders of them')
    .option('--var <NAME=VALUE>', "a variable's value; may be repeated", repeated)
    .option('--tag <tag>', 'run only flows with one of these tags; may be repeated', tags)
    .option('--skip-tag <tag>', 'leave out flows with this tag; may be repeated', tags)
    .option('--retries <n>', 'run a failed flow again; if it then passes, it is flaky', wholeNumber(0, 10), 0)
    .option('--fail-on-flaky', 'exit with 1 if a flow is flaky')
    .option('--update', 'try repairs, and propose them as a diff of each file')
    .option('--yes', 'with --update: accept the diffs without being asked')
    .optionsGroup('Phones:')
    .option('--serial <serial>', 'a phone to use; several share the flows (env: ANDROID_SERIAL)', repeated)
    .addOption(new Option('--all-phones', 'use every phone that is ready').conflicts(['serial', 'demo']))
    .option('--each-phone', 'run every flow on each phone, and not a share')
    .option('--shard <i/n>', "run only this machine's share of the flows, as in 2/4", shard)
    .addOption(new Option('--demo', 'run on a demo phone of its own').conflicts('serial'))
    .optionsGroup('Results:')
    .option('--junit <file>', 'write JUnit XML')
    .option('--report <dir>', 'write an HTML report, with a player for each run')
    .option('--json', 'end with the results as JSON')
    .option('--video', 'record video, beside the screenshots of each step')
    .optionsGroup('For steps that a model or a repair chooses:');
  withModelOptions(command, approve('which of them wait for you').default('risky'))
    .addOption(allow())
    .addOption(deny())
    .action(async (paths: string[], options: TestOptions) =>
      (await import('./test-command')).testCommand(paths, options),
    );
}
