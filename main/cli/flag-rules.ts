import { describeRule, type Rule } from '../../shared/agent/policy/rules/rule';
import { printable } from './terminal-supervisor';

export interface RuleOptions {
  allow?: Rule[];
  deny?: Rule[];
}

export const rulesOf = ({ allow = [], deny = [] }: RuleOptions): Rule[] => [...allow, ...deny];

/** Says how `--allow` and `--deny` were understood, so that an app taken for a label shows at once. */
export function announceRules(options: RuleOptions): void {
  for (const rule of rulesOf(options)) console.error(printable(`Rule: ${describeRule(rule)}.`));
}
