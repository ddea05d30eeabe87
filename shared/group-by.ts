/** Things with no key are left out. */
export function groupBy<T>(things: T[], keyOf: (thing: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = key === undefined ? undefined : groups.get(key);
    if (group) group.push(thing);
    else if (key !== undefined) groups.set(key, [thing]);
  }
  return groups;
}
