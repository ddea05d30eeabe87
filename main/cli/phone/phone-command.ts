import { Command } from 'commander';
import { TapscopeError } from '../../../shared/errors';
import type { Caller } from '../../mcp/client-run';
import type { Session } from '../../mcp/session';
import type { Answer, Tool } from '../../mcp/tool';
import { toolsFor } from '../../mcp/tools';
import { announceRules } from '../flag-rules';
import { allow, approve, deny, serial } from '../options';
import { inShellSession, type PhoneOptions, printAnswer, printFailure } from './call-tool';
import { saveScreen } from './save';
import { addToolArguments, dashed } from './tool-arguments';

async function call(command: Command, work: (session: Session, caller: Caller) => Promise<Answer>): Promise<void> {
  const options = command.parent!.opts<PhoneOptions>();
  announceRules(options);
  await inShellSession(options, work).then(printAnswer, printFailure);
}

function addTool(program: Command, tool: Tool): void {
  const { name, description } = tool;
  const command = program
    .command(dashed(name))
    .description(description)
    .summary(description.replace(/\.( .*)?$/, ''));
  // Answers name a tool as MCP does.
  if (name !== dashed(name)) command.alias(name);
  const inputOf = addToolArguments(command, tool);
  command.action(() => {
    const input = inputOf();
    return call(command, (session, caller) => {
      if (toolsFor(session.options).some((other) => other.name === name)) return tool.call(input, session, caller);
      throw new TapscopeError('unknown-tool', `${name} needs --allow-shell, and then waits for the user's approval.`);
    });
  });
}

/** A command for each tool. `before` are the options that stood before the word `phone`. */
export function phoneProgram(
  before: Pick<PhoneOptions, 'demo' | 'serial'>,
  tools = toolsFor({ allowShell: true }),
): Command {
  const program = new Command('tapscope phone')
    .description('Reads and drives the phone, one tool for each command. Begin with map.')
    .usage('<tool> [options]')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride()
    .addOption(approve().default('risky'))
    .addOption(allow())
    .addOption(deny())
    .option('--allow-shell', 'permit shell and install, which always wait for you')
    .option('--demo', 'use the demo phone of the open app')
    .addOption(serial());
  for (const [name, value] of Object.entries(before)) program.setOptionValueWithSource(name, value, 'cli');
  for (const tool of tools) addTool(program, tool);
  program
    .command('save')
    .description('Saves the screen as a capture with its picture (.tapscope), as XML (.xml) or as a picture (.png)')
    .argument('<file...>', 'all are of the same moment')
    .action((files: string[], _, command: Command) =>
      call(command, (session, { signal }) => saveScreen(files, session, signal)),
    );
  return program;
}
