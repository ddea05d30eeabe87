import { type Command, InvalidArgumentError, Option } from 'commander';
import { APPROVAL_MODES } from '../../shared/agent/policy/approval';
import { parseRules } from '../../shared/agent/policy/rules/parse';
import type { Rule } from '../../shared/agent/policy/rules/rule';
import { messageOf } from '../../shared/errors';
import { splitScreenAndQuery } from './screen-and-query';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const port = wholeNumber(0, 65535);

export function serial(): Option {
  return new Option('--serial <serial>', 'the phone to use, when there are several').env('ANDROID_SERIAL');
}

export function approve(help = 'which steps wait for you'): Option {
  return new Option('--approve <mode>', help).choices(APPROVAL_MODES);
}

function ruleOption(flags: string, help: string, kind: 'allow' | 'hold'): Option {
  return new Option(flags, help).argParser((text, earlier: Rule[] = []) => {
    try {
      return [...earlier, ...parseRules(kind, text)];
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  });
}

export function allow(): Option {
  const help = 'send [APP:]LABEL or [APP:]id/ID unasked, or keep the agent inside app:APP; may be repeated';
  return ruleOption('--allow <rule>', help, 'allow');
}

export function deny(): Option {
  const help = 'always hold [APP:]LABEL, [APP:]id/ID, or every step in app:APP; may be repeated';
  return ruleOption('--deny <rule>', help, 'hold');
}

const takes = (command: Command, flag: string | undefined): boolean =>
  command.options.some(({ long }) => long === flag);

/** Passes flags given before the command on to it. If `--serial` were dropped, the wrong phone would be driven. */
export function passOptionsToCommand(program: Command, command: Command): void {
  for (const option of program.options) {
    const name = option.attributeName();
    if (program.getOptionValueSource(name) === 'cli' && takes(command, option.long))
      command.setOptionValueWithSource(name, program.getOptionValue(name), 'cli');
  }
}

/** Most commands use the phone when they are given no file. These go by other signs. */
const USES_PHONE: Record<string, (command: Command) => boolean> = {
  eval: (command) => command.getOptionValue('tasks') !== undefined,
  'fast-reader': () => true,
  explain: ({ args }) => !splitScreenAndQuery(args).file,
  locate: ({ args }) => !splitScreenAndQuery(args).file,
};

/** Refuses `--demo` where it would be passed over and the attached phone used. */
export function refuseUnusedDemoFlag(program: Command, command: Command): void {
  if (!program.getOptionValue('demo') || takes(command, '--demo') || !takes(command, '--serial')) return;
  const usesPhone = USES_PHONE[command.name()]?.(command) ?? command.args.length === 0;
  if (usesPhone) command.error(`error: ${command.name()} has no option '--demo'. Point it at "tapscope demo-phone".`);
}
