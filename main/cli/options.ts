import { type Command, InvalidArgumentError, Option } from 'commander';
import { APPROVAL_MODES } from '../../shared/agent/ports';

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

/** A flag before the command counts as the command's own. Dropped, it would leave the wrong phone to be driven. */
export function handDownOptions(program: Command, command: Command): void {
  for (const option of program.options) {
    const name = option.attributeName();
    if (program.getOptionValueSource(name) !== 'cli') continue;
    if (!command.options.some(({ long }) => long === option.long))
      command.error(`error: ${command.name()} has no option '${option.long}'`);
    command.setOptionValueWithSource(name, program.getOptionValue(name), 'cli');
  }
}
