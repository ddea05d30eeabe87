import { InvalidArgumentError } from 'commander';
import { printableJson } from '../../shared/text/json';
import { type FaultName, FAULTS, isFaultName, type ShopVersion, startDemoPhone } from '../demo-phone';
import { interrupted } from './interrupt';

export function faultNames(name: string, earlier: FaultName[] = []): FaultName[] {
  if (isFaultName(name)) return [...earlier, name];
  throw new InvalidArgumentError(`The faults are: ${Object.keys(FAULTS).join(', ')}.`);
}

export function demoPhoneHelp(): string {
  return ['\nFaults:', ...Object.entries(FAULTS).map(([name, what]) => `  ${name.padEnd(22)}${what}`)].join('\n');
}

export async function demoPhoneCommand(options: {
  port: number;
  screens?: string;
  fault?: FaultName[];
  shopVersion?: ShopVersion;
  phones?: number;
}): Promise<void> {
  const phone = await startDemoPhone({
    port: options.port,
    screensDir: options.screens,
    faults: options.fault,
    shopVersion: options.shopVersion,
    phones: options.phones,
    onInput: (input, serial) => console.log(printableJson(options.phones ? { ...input, serial } : input)),
  });
  const stop = interrupted();
  console.error(`Reach it with ADB_SERVER_SOCKET=tcp:127.0.0.1:${phone.port}`);
  console.log('ready');
  await stop;
  await phone.close();
}
