import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { compile } from '../../../shared/flow/compile/compile';
import { rewriteStep, stepLinesOf } from '../../../shared/flow/edit';
import { assertionsOn } from '../../../shared/flow/editor/assertions';
import { insertRecorded, insertTyped, retarget } from '../../../shared/flow/editor/changes';
import { draftOf, keptSteps, NO_CHOICES } from '../../../shared/flow/editor/draft';
import { followSteps } from '../../../shared/flow/editor/follow-steps';
import { variablesOf } from '../../../shared/flow/editor/needed-variables';
import { readFlow } from '../../../shared/flow/read';
import { evaluate } from '../../../shared/flow/run/evaluate';
import { writeFlow } from '../../../shared/flow/write';
import { openCapture } from '../../../shared/saved/saved-capture';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';
import { ROOT } from '../../support/programs';

const example = (name: string) => openRecording(join(ROOT, 'resources/examples', name));
const checkout = await compile(example('1-checkout'));
const flowOf = (steps: string, head = '') => `version: 1\n${head}steps:\n${steps}`;
const stepsIn = (steps: string) => readFlow(flowOf(steps)).flow.steps;

describe('asserting', () => {
  const cart = checkout.origins[2]!.after!;
  const rawOf = (text: string) => cart.nodes.findLast((node) => node.text === text)!.index;

  test('an amount is offered within its own row, and a button with its state', () => {
    expect(assertionsOn(cart, rawOf('₹29'))).toEqual([
      { appears: '₹29', in: ['Total'] },
      { appears: '₹29' },
      { gone: '₹29', in: ['Total'] },
    ]);
    expect(assertionsOn(cart, rawOf('Pay'))).toEqual([
      { appears: 'Pay' },
      { control: { label: 'Pay' }, enabled: true },
      { gone: 'Pay' },
    ]);
  });

  test('a switch is offered as it stands, and a password never', async () => {
    const offered = async (name: string) =>
      (await compile(example(name))).origins.flatMap(({ after }) =>
        after ? semanticOf(after).nodes.flatMap(({ raw }) => assertionsOn(after, raw[0])) : [],
      );
    expect(await offered('2-wrong-turn')).toContainEqual({ control: { label: 'Airplane mode' }, checked: true });
    const values = (await offered('3-sign-in')).filter((check) => 'value' in check);
    expect(values).toContainEqual({ control: { id: 'user' }, value: 'student' });
    expect(JSON.stringify(values)).not.toMatch(/password|secret/);
  });

  test.skipIf(!hasCorpus)(
    'on real screens, a run finds each offered check true, and each absence not yet',
    async () => {
      const wrong: string[] = [];
      let offered = 0;
      for (const name of corpusFiles(/^screens.*\.xml$/)) {
        const { capture } = openCapture(readFileSync(corpusPath(name)));
        const how = { before: { capture }, after: { capture }, chosenOn: semanticOf(capture) };
        for (const check of semanticOf(capture).nodes.flatMap(({ raw }) => assertionsOn(capture, raw[0]))) {
          const { holds, observed } = await evaluate(check as never, how as never, new AbortController().signal);
          if (holds !== !('gone' in check)) wrong.push(`${name} ${JSON.stringify(check)} ${observed}`);
          offered++;
        }
      }
      expect(offered).toBeGreaterThan(500);
      expect(wrong).toEqual([]);
    },
  );
});

describe('a draft', () => {
  test('keeps what the compiler proposes, and names the total', () => {
    const rows = draftOf(checkout, NO_CHOICES);
    expect(keptSteps(rows)).toEqual(checkout.flow.steps);
    expect(rows[2]!.checks[0]).toMatchObject({ why: 'The total', isKept: true });
  });

  test('drops what is unticked, says no check twice, and checks an absence once it holds', () => {
    const rows = draftOf(checkout, NO_CHOICES);
    const kept = { [rows[1]!.checks[0]!.key]: false };
    const total = { appears: '₹29', in: ['Total'] };
    const assertions = [total, { gone: 'Pay' }, { appears: '${x}' }].map((check) => ({ after: 3, check }));
    expect(writeFlow({ version: 1, steps: keptSteps(draftOf(checkout, { kept, assertions })) })).toBe(
      flowOf(`  - launch: com.example.shop
  - tap: { label: Add, in: [Amul Milk, 500 ml, ₹29] }
  - tap: Cart
  - check: [{ appears: ₹29, in: [Total] }, { appears: '\\\${x}' }]
  - tap: Pay
    expect: [{ appears: Order placed }]
  - check: [{ gone: Pay }]
`),
    );
  });
});

describe('editing', () => {
  const text = flowOf(
    '  # First\n  - tap: Cart # why\n    optional: yes\n\n  - goal: Buy ${item}\n    expect: { app: shop }\n',
  );

  test('a step is typed over in its own words, and a mistake changes nothing', () => {
    const [first] = stepLinesOf(text);
    expect(first).toEqual({ above: '  # First\n', body: '- tap: Cart # why\n  optional: yes\n' });
    expect(rewriteStep(text, 0, first!.body.replace('Cart', 'Bag'))).toBe(text.replace('Cart', 'Bag'));
    expect(insertTyped(flowOf(''), 0, ' tap: Pay # now')).toBe(flowOf('  - tap: Pay # now\n'));
    expect(() => insertTyped(text, 1, 'tapp: Pay')).toThrow('Did you mean "tap"');
  });

  test('a new target keeps the variables that still fit, and turns a place into a control', () => {
    const [tap, byPlace] = stepsIn(
      "  - tap: { label: Add, in: ['${item}'] }\n  - tap_at: [5%, 5%]\n    optional: yes\n",
    );
    const to = { label: 'Buy', in: ['Milk', '1 L'] };
    expect(retarget(tap!, to, { item: 'Milk', size: '1 L' })).toEqual({
      type: 'tap',
      target: { label: 'Buy', in: ['${item}', '1 L'] },
    });
    expect(retarget(byPlace!, to, {})).toEqual({ type: 'tap', target: to, optional: true });
  });

  test("a recorded secret does not take the place of the flow's own", () => {
    const typing = "  - type: '${SECRET_1}'\n";
    expect(insertRecorded(flowOf(typing), 1, stepsIn(typing))).toBe(flowOf(`${typing}  - type: '\${SECRET_1_2}'\n`));
  });

  test('steps are followed through an edit', () => {
    const taps = (labels: string) => stepsIn([...labels].map((label) => `  - tap: ${label}\n`).join(''));
    expect(followSteps(taps('ABC'), taps('XAZC'))).toEqual([
      { index: 1, place: 1 },
      { place: 2 },
      { index: 3, place: 3 },
    ]);
  });
});

test('the variables to ask for are those that nothing sets, in includes too', () => {
  const texts: Record<string, string> = {
    main: flowOf(
      "  - read: { save: code }\n  - type: '${code} ${size}'\n  - include: { file: login, vars: { user: '${who}' } }\n",
      'vars: { size: big }\n',
    ),
    login: flowOf("  - type: '${user} ${size} ${pin} ${password}'\n  - include: main\n", 'secrets: [pin]\n'),
  };
  expect(
    variablesOf(
      'main',
      (path) => readFlow(texts[path]!).flow,
      (_, path) => path,
    ),
  ).toEqual([
    { name: 'size', inFile: 'big', isSecret: false },
    { name: 'who', isSecret: false },
    { name: 'pin', isSecret: true },
    { name: 'password', isSecret: true },
  ]);
});
