import { type Command, InvalidArgumentError, Option } from 'commander';
import { SHAPES } from '../../shared/demo/shapes';
import { EXPORT_FORMATS } from '../../shared/recording/export/formats';
import type { Omissions } from '../../shared/recording/export/leave-out';
import { LONGEST_HIDDEN, MAX_HIDDEN } from '../../shared/redaction/hidden-limits';
import type { ExportOptions } from './export-command';
import { withModelOptions } from './model-options';
import { allow, deny, serial } from './options';
import type { ReshootOptions } from './reshoot-command';
import type { RunOptions } from './run-command';

const RECORDING = "a recording's folder, or an archive of one";

function withRunOptions(command: Command): Command {
  return withModelOptions(command)
    .addOption(allow())
    .addOption(deny())
    .option('--record <dir>', 'record into this new or empty folder, and not into your runs')
    .option('--no-video', 'record no video')
    .option('--demo', 'run on a demo phone of its own')
    .option('--json', 'end with the outcome as JSON')
    .addOption(serial());
}

function omissions(text: string, earlier: Omissions = {}): Omissions {
  return text.split(',').reduce((all: Omissions, item) => {
    const what = item.trim();
    if (['video', 'voice', 'prompts', 'logcat'].includes(what)) return { ...all, [what]: true };
    const [, from, to = from] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(what) ?? [];
    const length = Number(to) - Number(from) + 1;
    if (!(length > 0)) throw new InvalidArgumentError('Name video, voice, prompts, logcat, or steps such as 3 or 5-7.');
    return { ...all, steps: [...(all.steps ?? []), ...Array.from({ length }, (_, at) => Number(from) + at)] };
  }, earlier);
}

function textsToHide(text: string, earlier: string[] = []): string[] {
  if (!text.trim() || text.trim().length > LONGEST_HIDDEN || earlier.length >= MAX_HIDDEN)
    throw new InvalidArgumentError(`Give up to ${MAX_HIDDEN} texts, each of 1 to ${LONGEST_HIDDEN} characters.`);
  return [...earlier, text.trim()];
}

export function addRunCommands(program: Command): void {
  withRunOptions(
    program
      .command('run')
      .description('run the agent on the phone')
      .argument('<goal>')
      .option(
        '--expect <check>',
        'what will show success, such as \'{"appears":"Order placed"}\'; may be repeated',
        (check: string, earlier: string[] = []) => [...earlier, check],
      )
      .option('--question', 'the goal is a question, and the run ends with its answer'),
  ).action(async (goal: string, options: RunOptions) => (await import('./run-command')).runCommand(goal, options));

  withRunOptions(
    program
      .command('replay')
      .description('do a recording again on the phone, with no model')
      .argument('<dir>', RECORDING)
      .option('--hand-over', 'where the app has changed, let a model go on from there'),
  ).action(async (dir: string, options: RunOptions) => (await import('./run-command')).replayCommand(dir, options));

  withRunOptions(
    program
      .command('reshoot')
      .description('shoot a demo again: replay it on the phone, and give the new recording the same edits')
      .argument('<dir>', RECORDING)
      .option(
        '--out <file>',
        'write the new demo as this .mp4, .gif, .md or .html; may be repeated',
        (file: string, earlier: string[] = []) => [...earlier, file],
      )
      .option('--hand-over', 'where the app has changed beyond repair, let a model go on from there'),
  ).action(async (dir: string, options: ReshootOptions) =>
    (await import('./reshoot-command')).reshootCommand(dir, options),
  );

  program
    .command('export')
    .description('write a recording as a demo, a page, an archive, a video or a test')
    .argument('<dir>', RECORDING)
    .addOption(
      new Option('--format <format>', 'what to write').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
    )
    .requiredOption('--out <file>', 'the file to write')
    .option('--without <what>', 'leave out video, voice, prompts, logcat or steps, as in video,3,5-7', omissions)
    .option('--hide <text>', 'cover this text wherever it appears; may be repeated', textsToHide)
    .option('--title <text>', "a demo's title")
    .addOption(new Option('--shape <shape>', 'the shape of a demo video or GIF').choices(SHAPES))
    .action(async (dir: string, options: ExportOptions) =>
      (await import('./export-command')).exportCommand(dir, options),
    );

  program
    .command('import')
    .description('add an exported archive to your runs, and print its folder')
    .argument('<archive>')
    .action(async (archive: string) => (await import('./import-command')).importCommand(archive));
}
