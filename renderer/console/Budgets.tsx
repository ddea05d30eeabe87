import type { ReactNode } from 'react';
import {
  BUDGET_LABELS,
  type BudgetName,
  type Budgets as Amounts,
  NOTHING_USED,
} from '../../shared/agent/policy/budgets';
import { compact } from '../ui/format';

const SHORT: Partial<Record<BudgetName, string>> = { invalidReplies: 'invalid' };

export function Budgets({ used = NOTHING_USED, limits }: { used?: Amounts; limits: Amounts }): ReactNode {
  return (
    <dl className="budgets" aria-label="Budgets">
      {(Object.keys(BUDGET_LABELS) as BudgetName[]).map((name) => {
        // The try that spends a budget of retries is not itself a retry.
        const amount = Math.round(
          name === 'retries' || name === 'invalidReplies' ? Math.min(used[name], limits[name]) : used[name],
        );
        const share = Math.min(1, amount / Math.max(1, limits[name]));
        return (
          <div
            key={name}
            data-testid={`budget-${name}`}
            data-tone={share >= 0.8 ? 'warn' : 'accent'}
            style={{ '--share': share } as object}
          >
            <dt>{SHORT[name] ?? BUDGET_LABELS[name]}</dt>
            <dd>
              {compact(amount)}/{compact(limits[name])}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
