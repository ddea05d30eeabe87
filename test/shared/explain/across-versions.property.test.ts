import { describe, expect, test } from 'vitest';
import { matchesOf } from '../../../shared/explain/matches';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { loadCorpus } from '../capture/load';
import { type ChangeName, tryChanges } from '../target/seeded-changes';

/** Each change, the share of controls that must be named after it, and what the answer must then say has changed. */
const EXPECTED: [ChangeName, number, string?][] = [
  ['reword', 0.95, 'renamed'],
  ['rename', 0.85, 'renamed'],
  ['new id', 0.95, 'new-id'],
  ['all ids obfuscated', 0.95],
  ['move', 0.95],
  ['reorder', 0.95, 'moved'],
  ['wrap', 0.95],
  ['merge', 0.7, 'merged'],
  ['another put first', 0.85],
  ['twin', 0.4],
  ['several at once', 0.85],
  ['remove', 0.95],
  ['remove, and add another', 0.95],
];

const shareOf = <T>(list: T[], holds: (it: T) => unknown) => list.filter(holds).length / list.length;

describe.skipIf(!hasCorpus)('real screens with a seeded change to one control', () => {
  const screens = corpusFiles(/^screens.*\.xml$/)
    .filter((name) => !name.includes('-nodes'))
    .map(loadCorpus);
  // Each change is made to every other screen, in turns.
  const tryOnHalf = (name: ChangeName, turn: number) =>
    screens.flatMap((screen, at) => ((at + turn) % 2 === 0 ? tryChanges(screen, name, 100 * turn + at, 1) : []));
  const trials = new Map(EXPECTED.map(([name], turn) => [name, tryOnHalf(name, turn)]));
  const all = [...trials.values()].flat();

  test.each(EXPECTED)('%s', (name, share, kind) => {
    const right = trials.get(name)!.filter(({ outcome }) => outcome === 'right');
    expect(right.length / trials.get(name)!.length).toBeGreaterThanOrEqual(share);
    if (kind)
      expect(shareOf(right, ({ answer }) => answer.differences.some((it) => it.kind === kind))).toBeGreaterThan(0.8);
  });

  test('under 1% of answers are wrong, and in doubt the control is listed', () => {
    expect(all.length).toBeGreaterThan(300);
    expect(shareOf(all, ({ outcome }) => outcome === 'wrong')).toBeLessThan(0.01);
    expect(shareOf(all, ({ outcome }) => outcome === 'missed')).toBeLessThan(0.01);
  });

  test('a locator that now hits another control is never called sound', () => {
    const astray = all.filter(({ hitsAnother, outcome }) => hitsAnother && outcome !== 'wrong');
    expect(astray.length).toBeGreaterThan(50);
    expect(astray.filter(({ answer }) => answer.cause === 'ok')).toEqual([]);
    expect(shareOf(astray, ({ answer }) => answer.cause === 'wrong-node')).toBeGreaterThan(0.85);
  });

  test('the locator that is offered selects one node on each screen', () => {
    const named = all.filter(({ answer }) => answer.raw !== null);
    expect(shareOf(named, ({ answer }) => answer.worksOnBoth)).toBeGreaterThan(0.97);
    for (const { answer, before, after } of named.filter((it) => it.answer.worksOnBoth))
      expect([before, after].map((capture) => matchesOf(capture, answer.locator!).length)).toEqual([1, 1]);
  });
});
