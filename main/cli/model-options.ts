import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import { PROVIDERS } from '../../shared/model/choices';
import type { ModelSettings } from '../../shared/settings';
import { approve, wholeNumber } from './options';

export interface ModelOptions {
  baseUrl?: string;
  model?: string;
  provider?: ModelSettings['provider'];
  vision?: boolean;
  temperature?: number;
  timeout?: number;
  approve?: ApprovalMode;
  maxSteps?: number;
  maxRetries?: number;
  maxInvalid?: number;
  maxTokens?: number;
  maxSeconds?: number;
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 2) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 2.');
}

/** The flags of every command that runs a model. `chosenSettings` lays them over Settings. */
export function withModelOptions(command: Command, approval = approve()): Command {
  return command
    .option('--base-url <url>', "the model server's URL")
    .option('--model <name>', "the model's name")
    .addOption(new Option('--provider <kind>', 'the kind of server').choices(PROVIDERS))
    .option('--vision', 'the model can see screenshots')
    .option('--temperature <n>', "the sampling temperature, in place of the provider's own", temperature)
    .option('--timeout <seconds>', 'how long to wait for one reply', wholeNumber(1, 3600))
    .addOption(approval)
    .option('--max-steps <n>', 'the budget of steps', wholeNumber(1, 10_000))
    .option('--max-retries <n>', 'the budget of retries after a failed step', wholeNumber(0, 100))
    .option('--max-invalid <n>', 'the budget of invalid replies in a row', wholeNumber(0, 100))
    .option('--max-tokens <n>', 'the budget of tokens', wholeNumber(1, 1e9))
    .option('--max-seconds <n>', 'the budget of time', wholeNumber(1, 86_400))
    .addHelpText(
      'after',
      '\nWhat is not given, and has no default here, comes from Settings. The key comes from the keychain, or TAPSCOPE_API_KEY.',
    );
}
