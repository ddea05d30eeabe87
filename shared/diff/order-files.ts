export interface DatedFile {
  /** With its folders, where they are known. */
  name: string;
  /** In milliseconds since the epoch. */
  lastModified: number;
}

const EARLIER = /^(before|old|older|was|prev|previous|pass|passed|passing|good|ok|expected|base|baseline|yesterday)$/;
const LATER = /^(after|new|newer|now|current|fail|failed|failing|failure|bad|broken|error|actual|latest|today)$/;
/** Files that were copied or unpacked together differ by less, in no telling order. */
const SAME_TIME_MS = 2000;

const wordsIn = (name: string): string[] =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^a-z]+/);

/** Sorts two captures' files, the earlier first: by words such as "before", then by numbers, then by their times. */
export function byAge(a: DatedFile, b: DatedFile): number {
  const lateness = (name: string, other: string): number => {
    const own = wordsIn(name).filter((word) => !wordsIn(other).includes(word));
    return Number(own.some((word) => LATER.test(word))) - Number(own.some((word) => EARLIER.test(word)));
  };
  const byName = a.name.localeCompare(b.name, 'en', { numeric: true });
  const isNumbered = a.name.replace(/\d+/g, '0') === b.name.replace(/\d+/g, '0');
  const byTime = a.lastModified - b.lastModified;
  return (
    lateness(a.name, b.name) - lateness(b.name, a.name) ||
    (isNumbered ? byName : 0) ||
    (Math.abs(byTime) > SAME_TIME_MS ? byTime : byName || byTime)
  );
}
