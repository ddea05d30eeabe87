import type { core } from 'zod';
import { BUDGET_LABELS } from '../../shared/agent/policy/budgets';
import { TapscopeError } from '../../shared/errors';
import { type Settings, settingsChangeSchema } from '../../shared/settings';

const LABELS: Record<string, string> = {
  ...BUDGET_LABELS,
  baseUrl: 'Base URL',
  moondreamUrl: 'Moondream URL',
  timeoutSeconds: 'Seconds to wait for a reply',
  recordingsLimitMb: 'The disk limit for recordings',
};

function needOf(issue: core.$ZodIssue): string {
  if (issue.code === 'too_small') return `${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
  if (issue.code === 'too_big') return `at most ${issue.maximum}`;
  if (issue.code === 'invalid_type') return issue.expected === 'int' ? 'a whole number' : 'a number';
  return 'a whole address, such as http://127.0.0.1:8000/v1';
}

/** Throws the first mistake in the dialog's fields, named as its label is. */
export function checkDraft(draft: Partial<Settings>): void {
  const issue = settingsChangeSchema.safeParse(draft).error?.issues[0];
  if (!issue) return;
  const name = String(issue.path.at(-1));
  throw new TapscopeError('usage', `"${LABELS[name] ?? name}" must be ${needOf(issue)}.`);
}
