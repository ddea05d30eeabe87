import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { launch, type Move, type Shown, startModelServer } from '../../support/model-server';
import { phoneAndEnv } from '../../support/window';

async function run(script: Move[], ...args: string[]) {
  const model = await startModelServer(script);
  const { env } = await phoneAndEnv();
  const flags = ['--base-url', model.url, '--model', 'test-model', '--approve', 'never', '--no-video'];
  return { ...(await runCli(['run', 'The goal', ...flags, ...args], env)), model };
}

test('a question is answered from what was read and noted, with the date in the prompt', async () => {
  const note = (shown: Shown) => ({
    findings: [{ note: 'Oat Milk', quote: /<read>[^]*Oat Milk[^\n]*?(₹\d+)/.exec(shown.text)![1] }],
    step: { type: 'key', key: 'home' },
  });
  const answer = { step: { type: 'done', answer: '₹210', evidence: [{ appears: '₹210' }] } };
  const script = [launch('Shop'), { step: { type: 'read' } }, note, answer];
  const { status, json, model } = await run(script, '--question', '--json');
  expect([status, json()]).toMatchObject([
    0,
    {
      answer: '₹210',
      answerWorkedOut: false,
      findings: [{ quote: '₹210', seen: true }],
      remaining: [],
      proof: 'model',
    },
  ]);
  expect(model.shown[0]!.text).toMatch(/# The phone's clock\n.*\b20\d\d\b/);
});

test('--expect decides: met at the start it sends nothing, and partly met it exits 1', async () => {
  const met = await run([launch('Shop')], '--expect', '{"appears":"Shop"}', '--json');
  expect([met.status, met.json().proof, met.model.shown, met.json().turns]).toEqual([0, 'user', [], []]);
  const both = ['--expect', '{"app":"com.example.shop"}', '--expect', '{"appears":"Order placed"}'];
  const part = await run([launch('Shop'), { step: { type: 'done' } }], ...both, '--json');
  expect([part.status, part.json()]).toMatchObject([
    1,
    { outcome: 'blocked', remaining: [{ appears: 'Order placed' }] },
  ]);
});

test('a check that is not JSON is refused before anything is sent', async () => {
  const { status, stderr, model } = await run([launch('Shop')], '--expect', '{appears:Shop}');
  expect([status, model.shown]).toEqual([2, []]);
  expect(stderr).toContain('in quotes that your shell keeps');
});
