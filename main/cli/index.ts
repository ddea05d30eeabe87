#!/usr/bin/env node
import { Argument, Command, CommanderError, Option } from 'commander';
import { existsSync } from 'node:fs';
import { description, version } from '../../package.json';
import { hasCode, messageOf } from '../../shared/errors';
import type { McpOptions } from '../mcp/session';
import { endWithOutput } from './interrupt';
import type { AuditCommandOptions } from './audit-command';
import { failOn } from './audit-options';
import { demoPhoneCommand, demoPhoneHelp, faultNames } from './demo-phone-command';
import type { DoctorOptions } from './doctor-command';
import { addEvalCommand } from './eval-options';
import type { ExplainOptions } from './explain-command';
import type { FastReaderChoice } from './fast-reader-command';
import type { LocateOptions } from './locate-command';
import { allow, approve, deny, passOptionsToCommand, port, refuseUnusedDemoFlag, serial, wholeNumber } from './options';
import type { ReportOptions } from './report-command';
import { addRunCommands } from './run-options';
import { withQueryAsOperand } from './screen-and-query';
import { addTestCommand } from './test-options';

// Each command is loaded when it is called, so that `inspect` on a file starts as fast as Node allows.

const program = new Command('tapscope')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride()
  .argument('[file]', 'a capture or a recording to open')
  .option('--demo', 'open on the demo phone')
  .addOption(serial())
  .hook('preSubcommand', passOptionsToCommand)
  .hook('preAction', refuseUnusedDemoFlag);

// A bare word that is no file is meant as a command. With no action to take it, commander suggests the nearest one.
const word = process.argv.slice(2).find((arg, at, args) => !arg.startsWith('-') && args[at - 1] !== '--serial');
if (word === undefined || !/^[a-z-]+$/.test(word) || existsSync(word)) {
  program.action(async (file: string | undefined, options: { demo?: boolean; serial?: string }) =>
    (await import('./open-command')).openCommand(file, options),
  );
}

program
  .command('serve')
  .description('serve the app on loopback, and print its URL')
  .option('--demo', 'open on the demo phone')
  .option('--port <n>', 'the port to listen on; 0 is any free one', port, 0)
  .addOption(serial())
  .action(async (options: { demo?: boolean; port: number; serial?: string }) =>
    (await import('./serve-command')).serveCommand({ demo: options.demo, serial: options.serial }, options.port),
  );

program
  .command('inspect')
  .description("print the semantic text of each file, or of the phone's screen")
  .argument('[file...]', "captures, failed tests' files or Maestro debug folders; - is standard input")
  .option('--json', 'one line for each screen: its text, elements and dropped nodes')
  .addOption(new Option('--risk', 'in that JSON, say which taps "--approve risky" would hold').implies({ json: true }))
  .addOption(serial())
  .action(async (files: string[], options: { json?: boolean; risk?: boolean; serial?: string }) =>
    (await import('./inspect-command')).inspectCommand(files, options),
  );

program
  .command('diff')
  .description('list what was added, removed and changed between two captures')
  .argument('<before>')
  .argument('<after>')
  .option('--json', 'print {added, removed, changed}')
  .action(async (before: string, after: string, options: { json?: boolean }) =>
    (await import('./diff-command')).diffCommand(before, after, options),
  );

program
  .command('locate')
  .description('list locators for each control of a screen, or for one, best first')
  .argument('[file]', "a capture; without one, the phone's screen")
  .argument('[id]', 'a semantic id such as button_4, or a text')
  .option('--json', 'print [{id, locators}]')
  .addOption(serial())
  .action(async (file: string | undefined, id: string | undefined, options: LocateOptions) =>
    (await import('./locate-command')).locateCommand([file, id], options),
  );

program
  .command('explain')
  .description('say what a locator or a text finds on a screen, or why it fails and what works instead')
  .usage('[options] [file] [query]')
  .argument(
    '<words...>',
    "a capture, unless it is the phone's screen; then a text, a semantic id or any locator, unless the file names the one that failed",
  )
  .option('--was <file>', 'a capture of the screen on which the query worked: says what became of that control')
  .option('--json', 'print {cause, raw, candidates, message, locator}')
  .addOption(serial())
  .action(async (words: string[], options: ExplainOptions) =>
    (await import('./explain-command')).explainCommand(words, options),
  );

program
  .command('audit')
  .description('check a screen for accessibility problems')
  .argument('[file]', "a capture; without one, the phone's screen")
  .option('--density <dpi>', "the phone's density, as adb shell wm density prints it", wholeNumber(72, 1000))
  .option('--json', 'print [{rule, raw, message, id, resourceId, bounds}]')
  .addOption(new Option('--markdown', 'print a report in Markdown').conflicts('json'))
  .option('--out <path>', 'also write Markdown, JSON and a marked picture to this folder or .zip')
  .addOption(failOn())
  .addOption(
    new Option('--reading-order', "print an estimate of a screen reader's stops, in place of findings").conflicts([
      'markdown',
      'out',
      'failOn',
    ]),
  )
  .addOption(serial())
  .action(async (file: string | undefined, options: AuditCommandOptions) =>
    (await import('./audit-command')).auditCommand(file, options),
  );

program
  .command('report')
  .description("write a bug report on a capture or the phone's screen, and print its Markdown")
  .argument('[file]')
  .option('--explain <query>', 'a text or locator to explain, and to mark in the picture')
  .option('--recording <dir>', 'the recording that has the steps so far')
  .option('--out <path>', 'a new folder or .zip; by default bug-DATE-TIME')
  .addOption(serial())
  .action(async (file: string | undefined, options: ReportOptions) =>
    (await import('./report-command')).reportCommand(file, options),
  );

addRunCommands(program);
addTestCommand(program);
addEvalCommand(program);

const phone = program
  .command('phone')
  .description('read and drive the phone from the shell: each MCP tool as a command')
  .usage('<tool> [options]')
  .argument('[words...]')
  .option('--demo', 'use the demo phone')
  .addOption(serial())
  // The tools' own commands read the rest, and give the help.
  .helpOption(false)
  .addHelpText('after', '\nRun "tapscope phone --help" for the tools.')
  .passThroughOptions()
  .allowUnknownOption();
phone.action(async (words: string[]) => {
  await (await import('./phone/phone-command')).phoneProgram(phone.opts()).parseAsync(words, { from: 'user' });
});

program
  .command('skill')
  .description('print a skill file that teaches a coding agent these commands')
  .action(async () => (await import('./skill-command')).skillCommand());

program
  .command('mcp')
  .description('give an outside agent the phone: an MCP server on standard input and output')
  .addOption(approve().default('risky'))
  .addOption(allow())
  .addOption(deny())
  .option('--allow-shell', 'add the tools shell and install, which always wait for you')
  .option('--idle <seconds>', 'give the phone back after so long with no action', wholeNumber(1, 3600), 30)
  .option('--demo', 'use the demo phone')
  .addOption(serial())
  .action(async (options: McpOptions) => (await import('../mcp/serve')).serveMcp(options));

program
  .command('doctor')
  .description('check this computer and phone, and print a report with no personal data')
  .option('--input', 'also try sending input to the phone')
  .option('--full', "also tap, scroll, type and rotate in the phone's Settings app, and put everything back")
  .option('--fast-reader', 'with --full: agree to installing the fast reader for the trials')
  .addOption(serial())
  .action(async (options: DoctorOptions) => (await import('./doctor-command')).doctorCommand(options));

program
  .command('fast-reader')
  .description("switch the phone's fast reader on or off, or remove it")
  .addArgument(new Argument('<choice>').choices(['on', 'off', 'remove']))
  .option('--yes', 'agree to its warning without being asked')
  .addOption(serial())
  .action(async (choice: FastReaderChoice, options: { yes?: boolean; serial?: string }) =>
    (await import('./fast-reader-command')).fastReaderCommand(choice, options),
  );

program
  .command('demo-phone')
  .description('run the simulated phone as an adb server on loopback')
  .requiredOption('--port <n>', 'the port to listen on', port)
  .option('--screens <dir>', 'show the XML captures in this folder, one after each tap')
  .addOption(new Option('--fault <name>', 'misbehave as some real phones do; may be repeated').argParser(faultNames))
  .option('--shop-version <n>', '2 has a renamed button, a moved control and a crash', wholeNumber(1, 2))
  .option('--phones <n>', 'serve so many phones, DEMO0001 and on', wholeNumber(1, 16))
  .addHelpText('after', demoPhoneHelp)
  .action(demoPhoneCommand);

endWithOutput();

program.parseAsync(word === 'explain' ? withQueryAsOperand(process.argv) : process.argv).catch((error: unknown) => {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode === 0 ? 0 : 2);
  console.error(`tapscope: ${messageOf(error)}`);
  process.exitCode = hasCode(error, 'usage') ? 2 : 1;
});
