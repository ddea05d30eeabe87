// The formatter is shared, since making one takes far longer than using it.
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function compact(amount: number): string {
  return COMPACT.format(amount);
}
