import { InvalidArgumentError, Option } from 'commander';
import { AUDIT_RULES, type AuditRule } from '../../shared/audit/finding';

export type FailOn = AuditRule | 'any';

const CHOICES = [...Object.keys(AUDIT_RULES), 'any'];

function ruleNames(text: string, earlier: FailOn[] = []): FailOn[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.every((name) => CHOICES.includes(name))) return [...earlier, ...(names as FailOn[])];
  throw new InvalidArgumentError(`Name one or more of ${CHOICES.join(', ')}.`);
}

export function failOn(): Option {
  const help = `exit 1 on a finding of these, with commas between: ${CHOICES.join(', ')}`;
  return new Option('--fail-on <rules>', help).argParser(ruleNames);
}
