import { z } from 'zod';

export const budgetsSchema = z.object({
  steps: z.int().min(1).max(10_000).default(50),
  /** Further tries after a step that failed, in a row. */
  retries: z.int().min(0).max(100).default(2),
  /** Further tries after a reply that could not be read or was refused, in a row. */
  invalidReplies: z.int().min(0).max(100).default(3),
  tokens: z.int().min(1).default(200_000),
  /** Time spent waiting for the user does not count. */
  seconds: z.int().min(1).max(86_400).default(900),
});

export type Budgets = z.infer<typeof budgetsSchema>;
export type BudgetName = keyof Budgets;

export const DEFAULT_BUDGETS: Budgets = budgetsSchema.parse({});
export const NOTHING_USED: Budgets = { steps: 0, retries: 0, invalidReplies: 0, tokens: 0, seconds: 0 };

export const BUDGET_LABELS: Record<BudgetName, string> = {
  steps: 'steps',
  retries: 'retries',
  invalidReplies: 'invalid replies',
  tokens: 'tokens',
  seconds: 'seconds',
};

/** The budget that forbids asking the decider again. Steps are checked later, so that the last one may lead to `done`. */
export function spentBudget(used: Budgets, limits: Budgets): BudgetName | undefined {
  if (used.retries > limits.retries) return 'retries';
  if (used.invalidReplies > limits.invalidReplies) return 'invalidReplies';
  if (used.tokens >= limits.tokens) return 'tokens';
  if (used.seconds >= limits.seconds) return 'seconds';
  return undefined;
}

export function describeSpent(name: BudgetName, limits: Budgets): string {
  return `The budget of ${BUDGET_LABELS[name]} (${limits[name].toLocaleString('en')}) is spent.`;
}
