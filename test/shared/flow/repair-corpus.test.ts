import { tsvParse } from 'd3-dsv';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import type { Observation } from '../../../shared/device/phones';
import { explain } from '../../../shared/explain/explain';
import { nameTarget } from '../../../shared/flow/compile/name-target';
import { planFlow } from '../../../shared/flow/plan';
import { proposeRepair } from '../../../shared/flow/repair/propose';
import { semanticNodeOf, semanticOf } from '../../../shared/semantic/semantic';
import { findAsWritten } from '../../../shared/target/find-as-written';
import { hasCorpus, referencePath } from '../../support/corpus';

const read = (name: string) => readFileSync(referencePath(`repairs/${name}`), 'utf8');

test.runIf(hasCorpus)("on real apps' next versions, a repair names the right control or none", async () => {
  const tally: Record<string, number> = {};
  const add = (key: string) => (tally[key] = (tally[key] ?? 0) + 1);
  for (const one of tsvParse(read('cases.tsv'))) {
    const [old, capture] = [parseCapture(read(one.old!)), parseCapture(read(one.new!)) as Observation];
    const { raw, candidates } = explain(old, one.locator!);
    const selector = nameTarget(semanticNodeOf(old, raw ?? candidates[0]!)!, old);
    if (findAsWritten(selector, semanticOf(capture).nodes).length === 1) continue;
    const right = one.right ? semanticNodeOf(capture, Number(one.right)) : undefined;
    add(right ? 'changed' : 'gone');
    const { steps } = await planFlow({ version: 1, steps: [{ type: 'tap', target: selector }] });
    for (const earlier of [[old], []]) {
      const proposed = proposeRepair(steps[0]!, { kind: 'target', message: '', selector, capture }, earlier);
      if (proposed) add(proposed.node !== right ? 'wrong' : earlier.length > 0 ? 'rightWithOld' : 'rightAlone');
    }
  }
  expect(tally).toEqual({ changed: 4, gone: 21, rightWithOld: 3, rightAlone: 1 });
});
