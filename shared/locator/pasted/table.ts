/** A table to look pasted words up in. It has no prototype, so that `constructor` or `toString` is in none. */
export function table<Value>(entries: Record<string, Value>): Record<string, Value> {
  return Object.assign(Object.create(null) as Record<string, Value>, entries);
}
