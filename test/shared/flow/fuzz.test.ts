import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import type { Flow } from '../../../shared/flow/flow';
import { FlowError } from '../../../shared/flow/mistake';
import { planFlow } from '../../../shared/flow/plan';
import { readFlow } from '../../../shared/flow/read';
import { writeFlow } from '../../../shared/flow/write';

const everyStep = readFileSync(new URL('fixtures/every-step.yaml', import.meta.url), 'utf8');
const seed = Number(process.env.TAPSCOPE_TEST_SEED ?? 19);

/** A text is either a flow that can be written and planned, or is refused in plain words at a line that it has. */
async function isReadOrRefused(text: string) {
  let flow: Flow;
  try {
    ({ flow } = readFlow(text));
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    for (const { line, message } of error.mistakes) {
      expect(text.split('\n')[line - 1]).toBeDefined();
      expect(message).not.toMatch(/undefined|\[object|Invalid input|Too (big|small)/);
    }
    return;
  }
  expect(readFlow(writeFlow(flow)).flow.steps).toEqual(flow.steps);
  await planFlow(flow).catch((error) => expect(error).toBeInstanceOf(FlowError));
}

test('a flow with damaged text is read or refused with a line', async () => {
  const scraps = [...'{}[]:,-#&*!|>\'"%@`?\t\n \\$', '${', '---', '__proto__', 'constructor: ', '<<: ', '&a ', '*a'];
  const damage = fc.tuple(fc.nat(everyStep.length), fc.nat(12), fc.constantFrom('', ...scraps));
  const check = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 2 }), (cuts) =>
    isReadOrRefused(cuts.reduce((rest, [at, gone, put]) => rest.slice(0, at) + put + rest.slice(at + gone), everyStep)),
  );
  await fc.assert(check, { seed, numRuns: 120 });
});

test('valid YAML with any value in any place is read or refused with a line', async () => {
  const { steps } = parse(everyStep) as { steps: object[] };
  const key = fc.constantFrom(
    'label',
    'in',
    'text',
    'type',
    'appears',
    'expect',
    'when',
    'constructor',
    'toString',
    '',
  );
  const scalar = fc.constantFrom('', ' ', 'Cart', '0', '-1', '50%', 'true', '${a}', '${constructor}', '${', 'a\nb');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 2 }),
    ),
  }));
  const mappingsIn = (node: unknown): Record<string, unknown>[] =>
    node && typeof node === 'object' ? [node as never, ...Object.values(node).flatMap(mappingsIn)] : [];
  const check = fc.asyncProperty(fc.constantFrom(...steps), fc.nat(), value, (step, at, put) => {
    const flow = {
      version: 1,
      name: 'A',
      tags: ['b'],
      vars: { a: 'c' },
      secrets: ['d'],
      steps: [structuredClone(step)],
    };
    const places = mappingsIn(flow).flatMap((parent) => Object.keys(parent).map((name) => ({ parent, name })));
    const { parent, name } = places[at % places.length]!;
    parent[name] = put;
    return isReadOrRefused(stringify(flow));
  });
  await fc.assert(check, { seed, numRuns: 400 });
});

test('nesting without end and aliases that multiply are refused', () => {
  const lists = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}*a${at}]`);
  for (const text of [`steps: ${'['.repeat(5000)}`, ['a0: &a0 x', ...lists].join('\n'), 'version: 1\nsteps: &a [*a]'])
    expect(() => readFlow(text)).toThrow(FlowError);
});
