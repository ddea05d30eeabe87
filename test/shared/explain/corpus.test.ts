import { group } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import { TapscopeError } from '../../../shared/errors';
import { explain } from '../../../shared/explain/explain';
import { evaluateQuery } from '../../../shared/locator/evaluate';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { loadCorpus } from '../capture/load';
import { breakLocator, type Pick } from './broken-locators';

const SEED = Number(process.env.TAPSCOPE_SEED ?? 18);
const TRIES_PER_CONTROL = Number(process.env.TAPSCOPE_TRIES ?? 1);

function picker(seed: number): Pick {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 50_021 });
  let at = 0;
  return (from) => from[numbers[at++ % numbers.length]! % from.length]!;
}

function found(capture: Capture, locator: string) {
  try {
    return evaluateQuery(capture, locator);
  } catch (error) {
    if (error instanceof TapscopeError) return undefined;
    throw error;
  }
}

test.skipIf(!hasCorpus)('with one part of a working locator broken, that part and that control are named', () => {
  const pick = picker(SEED);
  const results = corpusFiles(/\.xml$/).flatMap((name) => {
    const capture = loadCorpus(name);
    const controls = semanticOf(capture).nodes.filter(({ actions }) => actions.length > 0);
    return Array.from({ length: TRIES_PER_CONTROL }, () => controls)
      .flat()
      .flatMap((control) => {
        const made = breakLocator(capture, control, pick);
        if (!made || found(capture, made.broken)?.length !== 0) return [];
        const [only, other] = found(capture, made.working) ?? [];
        if (other !== undefined || !control.raw.includes(only!)) return [];
        const { raw, part, locator } = explain(capture, made.broken);
        const isControl = control.raw.includes(raw!);
        if (locator) expect(evaluateQuery(capture, locator)).toEqual([raw]);
        const isMended = (path: string) => String(found(capture, path)) === String(only);
        const isRight = isControl && !!part && (made.part.includes(part) || !!made.deepened?.(part).some(isMended));
        const isWrong = raw !== null && !isControl;
        return [{ kind: made.kind, isRight, isWrong }];
      });
  });
  const tally = (some: typeof results) => ({
    cases: some.length,
    right: some.filter(({ isRight }) => isRight).length,
    wrongControl: some.filter(({ isWrong }) => isWrong).length,
  });
  const { cases, right, wrongControl } = tally(results);
  const kinds = [...group(results, ({ kind }) => kind)].map(([kind, some]) => [kind, tally(some)]);
  console.table({ ...Object.fromEntries(kinds), all: tally(results) });
  expect(cases).toBeGreaterThan(400);
  expect(right / cases).toBeGreaterThanOrEqual(0.95);
  expect(wrongControl / cases).toBeLessThan(0.01);
});
