import type { Results, Trial } from './results';
import type { Estimate } from './statistics';
import type { Comparison } from './summary';

export const INTERVALS = 'Brackets hold 95% confidence intervals: Wilson for shares, bootstrap for means.';

export function titleOf({ mode, subject }: Results): string {
  if (mode === 'harness') return `A check of the harness, not an agent's results: ${subject}`;
  return `${subject} ${mode === 'offline' ? 'picking targets on saved captures' : 'on a task suite'}`;
}

function formatAmount(amount: number, { count }: Estimate): string {
  if (count !== undefined) return `${Math.round(amount * 100)}%`;
  const digits = amount >= 100 ? 0 : 1;
  return amount.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Such as `30%` and `3/10 [11% to 60%]`. */
export function formatEstimate(estimate: Estimate | undefined): [value: string, spread: string] {
  if (!estimate) return ['none', ''];
  const { value, interval, count, n } = estimate;
  const ends = interval ? ` [${interval.map((end) => formatAmount(end, estimate)).join(' to ')}]` : '';
  return [formatAmount(value, estimate), `${count === undefined ? `n=${n}` : `${count}/${n}`}${ends}`];
}

export function describeComparison({ representation, pairs, onlyThis, onlySemantic, p }: Comparison): string {
  const counts = `of ${pairs} run under both, ${onlyThis} passed only under ${representation} and ${onlySemantic} only under semantic`;
  const chance = `exact McNemar p ${p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`}`;
  const reading =
    p < 0.05
      ? `${onlyThis > onlySemantic ? representation : 'semantic'} did better`
      : 'these trials cannot tell them apart';
  return `${representation} against semantic: ${counts} (${chance}), so ${reading}.`;
}

export function describeTrial({ success, outcome }: Trial): string {
  if (outcome === 'completed' && !success) return 'false completion';
  return `${success ? 'pass' : 'fail'}, ${outcome.replace(/[_-]/, ' ')}`;
}
