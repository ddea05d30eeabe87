// `${name}` in a flow's texts. `\${` stands for those two characters themselves.
const REFERENCE = /\\\$\{|\$\{([^{}]*)\}/g;

/** A text as a flow must write it to mean just that text. */
export const literal = (text: string): string => text.replaceAll('${', '\\${');

/** Applies `change` to every text in plain data. */
export function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapTexts(item, change)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, change)])) as Value;
}

/** Replaces each reference by what `valueOf` gives, which is again a text with references. Escapes stay. */
export function expand<Value>(value: Value, valueOf: (name: string) => string): Value {
  return mapTexts(value, (text) =>
    text.replace(REFERENCE, (found, name?: string) => (name === undefined ? found : valueOf(name.trim()))),
  );
}

/** The last replacement, which leaves plain text. */
export function fill<Value>(value: Value, valueOf: (name: string) => string): Value {
  return mapTexts(value, (text) =>
    text.replace(REFERENCE, (_, name?: string) => (name === undefined ? '${' : valueOf(name.trim()))),
  );
}

export function namesIn(value: unknown): string[] {
  const names = new Set<string>();
  expand(value, (name) => (names.add(name), ''));
  return [...names];
}
