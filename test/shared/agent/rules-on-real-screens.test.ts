import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judgeByRules, offerRules } from '../../../shared/agent/policy/rules/judge';
import { type Rule, ruleSchema } from '../../../shared/agent/policy/rules/rule';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import { parseCapture } from '../../../shared/capture/parse';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';

function tapsOn(file: string) {
  const capture = parseCapture(readFileSync(corpusPath(file), 'utf8'));
  const controls = semanticOf(capture).nodes.filter(({ actions }) => actions.includes('tap'));
  return controls.map(({ id }) => {
    const step = { type: 'tap', target: { id } } as const;
    return { ...resolveStep(step, capture), step, capture };
  });
}

const judge = (rule: Rule, tap: ReturnType<typeof tapsOn>[number]) =>
  judgeByRules({ stored: [ruleSchema.parse(rule)], ofRun: [] }, tap).kind;

test.skipIf(!hasCorpus)('an offered hold holds its control, and an offered allow allows that control alone', () => {
  let [count, offered] = [0, 0];
  for (const file of corpusFiles(/^screens.*\.xml$/)) {
    const taps = tapsOn(file);
    for (const tap of taps) {
      const { allow, hold } = offerRules(tap);
      const name = `${file} ${tap.step.target.id}`;
      if (hold) expect(judge(hold, tap), name).toBe('hold');
      const allowed = allow && taps.filter((other) => judge(allow, other) === 'allow').map(({ node }) => node?.id);
      if (allowed) expect(allowed, name).toEqual([tap.step.target.id]);
      [count, offered] = [count + 1, offered + Number(Boolean(allow))];
    }
  }
  expect(offered / count).toBeGreaterThan(0.8);
});

test.skipIf(!hasCorpus)("Android's permission prompts can be answered by an agent that is kept inside an app", () => {
  const taps = corpusFiles(/^screens.permission-.*\.xml$/).flatMap(tapsOn);
  expect(new Set(taps.map((tap) => judge({ kind: 'stay', app: 'com.example.shop' }, tap)))).toEqual(new Set(['none']));
});
