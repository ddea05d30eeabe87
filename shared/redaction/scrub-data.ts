/** These attributes say what and where a thing is. A PIN that equals a coordinate must not change them. */
const STRUCTURE =
  /^(class(Name)?|package(Name)?|activity|resource[-_]?[iI]d|bounds|index|input-type|drawing-order|window-id|actions|ticket|startedAt)$/;
/** These fields hold one of Tapscope's own names, such as `tap` or `button_2`. Any other text in them is searched. */
const NAMED = /^(id|type|kind|code|status|outcome|role|action|overlaps|key|direction|fact|media|format)$/;
const NAME = /^[a-z_-]+(_\d+)?$/;

export type Fields = Record<string, unknown>;
type Scrub = (text: string, key: string, owner: Fields) => string;

export function isStructure(key: string, text: string): boolean {
  const isFlag = key !== 'text' && (text === 'true' || text === 'false');
  return isFlag || STRUCTURE.test(key) || (NAMED.test(key) && NAME.test(text));
}

/** Applies `scrub` to every string of plain data, such as a node or a turn. What it does not change is not copied. */
export function scrubData<Value>(data: Value, scrub: Scrub, isSpared = isStructure): Value {
  const visit = (value: unknown, key: string, owner: Fields): unknown => {
    if (typeof value === 'string') return isSpared(key, value) ? value : scrub(value, key, owner);
    if (typeof value !== 'object' || value === null) return value;
    const [fields, isList] = [value as Fields, Array.isArray(value)];
    const entries = Object.entries(fields).map(
      ([name, inner]) => [name, visit(inner, isList ? key : name, isList ? owner : fields)] as const,
    );
    if (entries.every(([name, inner]) => inner === fields[name])) return value;
    return isList ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
  };
  return visit(data, '', {}) as Value;
}
