import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deleteStep, insertSteps, moveStep, replaceStep } from '../../../shared/flow/edit';
import type { Flow } from '../../../shared/flow/flow';
import { readFlow } from '../../../shared/flow/read';
import { STEPS } from '../../../shared/flow/schema';
import { writeFlow } from '../../../shared/flow/write';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}.yaml`, import.meta.url), 'utf8');
const [milk, everyStep] = [fixture('buy-milk'), fixture('every-step')];
const withSteps = (...lines: string[]) => `version: 1\nsteps:\n${lines.map((line) => `  ${line}\n`).join('')}`;

describe('reading', () => {
  test('a flow is read with the line of each step', () => {
    expect(readFlow(milk)).toMatchObject({
      lines: [5, 6, 7, 8, 9],
      flow: {
        name: 'Buy milk',
        vars: { product: 'Amul Milk', size: '500 ml', total: '₹29' },
        steps: [
          { type: 'launch', app: 'Shop', reset: 'data' },
          { type: 'tap', target: { label: 'Add', in: ['${product}', '${size}'] } },
          { type: 'tap', target: { label: 'Cart' } },
          { type: 'check', checks: [{ appears: '${total}' }] },
          { type: 'tap', target: { label: 'Pay' }, expect: [{ appears: 'Order placed' }] },
        ],
      },
    });
  });

  test.for([
    ['a byte order mark', Buffer.from(`\ufeff${milk}`)],
    ['CRLF', Buffer.from(milk.replaceAll('\n', '\r\n'))],
    ['UTF-16', Buffer.from(`\ufeff${milk}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${milk}`, 'utf16le').swap16()],
    ['variables without quotes', milk.replaceAll("'", '')],
    ['a tab after a colon', milk.replace('tap: Cart', 'tap:\tCart')],
    ['a check that is in no list', milk.replace("[{ appears: '${total}' }]", '{ appears: ${total} }')],
  ] as const)('%s changes nothing', ([, content]) => expect(readFlow(content)).toEqual(readFlow(milk)));

  test.for(['29.90', '007', 'yes', 'No', 'null', '~', '1e3', '0x1F', '12:30', '2026-01-02', '$${price}'])(
    '%s stays as it was typed',
    (typed) => {
      const { steps } = readFlow(withSteps(`- type: ${typed}`, `- tap: { label: ${typed} }`)).flow;
      expect(steps).toMatchObject([{ text: typed }, { target: { label: typed } }]);
    },
  );

  test.for([
    [['- tap: A', '- tpa: B'], '4: "tpa" is not a step. Did you mean "tap"?'],
    [['- tapOn: B'], '3: "tapOn" is not a step. Did you mean "tap"?'],
    [['- back'], '3: A step is a word, a colon, a space and a value, as in "tap: Cart". Did you mean "key"?'],
    [['- tap:', '    lable: Add'], '4: "lable" is not known here. Did you mean "label"?'],
    [['- tap: A', '  expcet: []'], '4: "expcet" is not known here. Did you mean "expect"?'],
    [['- tap: { role: buton }'], '3: "role" cannot be "buton". Did you mean "button"?'],
    [['- launch: { app: A, reset: dta }'], '3: "reset" cannot be "dta". Did you mean "data"?'],
    [['- launch: { ap: A }'], '3: "ap" is not known here. Did you mean "app"?'],
    [['- scroll: dwon'], '3: "scroll" cannot be "dwon". Did you mean "down"?'],
    [['- check:', '    - gone: A', '    - apears: B'], '5: "apears" is not a check. Did you mean "appears"?'],
    [['- check: { apears: B }'], '3: "apears" is not a check. Did you mean "appears"?'],
    [['- check: { control: A }'], '3: "check" needs exactly one of checked, selected, enabled, value.'],
    [['- tap: A', '  key: back'], '4: "tap" and "key" are two steps. Give each a list item of its own.'],
    [['- tap: A', '  optional: maybe'], '4: "optional" needs true or false, and has "maybe".'],
    [['- tap: #1 seller'], '3: "#" begins a comment'],
    [['- tap: Order #12'], '3: "#" begins a comment'],
    [['- tap: { label: Add, in: [₹1,299] }'], '3: The comma in this number would split it in two.'],
    [['- tap: { label: Yes, delete it }'], '3: "delete it" has no value. A text with a comma needs quotes'],
    [['- tap: Total: 5'], '3: A colon with a space after it begins a mapping'],
    [['- tap: “Cart”'], '3: YAML does not take curly quotes'],
    [['- tap: A', '\texpect: []'], '4: This line is indented with a tab'],
    [['- tap: A', '\u00a0 expect: []'], '4: This line is indented with a no-break space'],
    [['- tap:\u00a0A'], '3: The colon on this line has a no-break space after it'],
    [['- tap: A', 'expect: []'], '4: This is not valid YAML: All mapping items must start at the same column. Line up'],
    [['- tap: { label: A'], '3: This is not valid YAML'],
    [['- tap: @ana'], '3: This is not valid YAML: Plain value cannot start with reserved character @. If it is part'],
    [['- tap: A\n<<<<<<< HEAD', '- tap: B\n=======\n>>>>>>> main'], '4: A merge conflict begins here'],
    [['- tap_at: [540, 1200]'], '3: "tap_at" needs a place in percent of the display'],
    [['- wait: 5000'], '3: "wait" needs a number of seconds, up to 600, and has "5000".'],
    [['- tap:'], '3: "tap" is empty.'],
  ] as const)('%j is refused', ([lines, message]) => {
    expect(() => readFlow(withSteps(...lines), 'a.yaml')).toThrow(`a.yaml:${message}`);
  });

  test('what is no flow of this version says so', () => {
    expect(() => readFlow(fixture('version-2'))).toThrow(
      'flow:2: This flow has version 2, and this Tapscope reads version 1. Update Tapscope.',
    );
    expect(() => readFlow('steps: []')).toThrow('"version" needs the number 1, and has nothing.');
    expect(() => readFlow(`\`\`\`yaml\n${milk}\`\`\`\n`)).toThrow('flow:1: This line is the fence of a Markdown');
    expect(() => readFlow(milk.replace(': 1', ':1'))).toThrow('flow:1: This line lacks a colon with a space');
    expect(() => readFlow('')).toThrow('A flow begins with "version: 1"');
    expect(() => readFlow('appId: a.b\n---\n- launchApp\n')).toThrow('flow:2: A flow is one YAML document');
    expect(() => readFlow(Buffer.from(withSteps('- tap: Café'), 'latin1'))).toThrow('flow:3: This is not UTF-8');
    expect(() => readFlow(' '.repeat(1_000_001))).toThrow('1 MB at most');
  });
});

describe('writing', () => {
  test('every step is written as it was read', () => {
    const { flow } = readFlow(everyStep);
    expect(new Set(flow.steps.map(({ type }) => type))).toEqual(new Set(Object.keys(STEPS)));
    expect(writeFlow(flow)).toBe(everyStep);
  });

  test('any text from a screen comes back the same', () => {
    const odd = fc.constantFrom(
      ...'{}[]:,-#&*!|>\'"%@\t\n\r \\$“”\u00a0\u2028\ufffd\ufeff\0é1',
      '${a}',
      '1,2',
      ' #1',
      'no',
    );
    const check = fc.property(fc.string({ unit: odd, maxLength: 5 }), (text) => {
      const steps = [
        { type: 'type', text },
        { type: 'tap', target: { label: text, role: 'button', in: [`${text}1`, '2'] } },
      ] as Flow['steps'];
      expect(readFlow(writeFlow({ version: 1, steps }, { 0: 'One\n- tap: Two' })).flow.steps).toEqual(steps);
    });
    fc.assert(check, { seed: 19, numRuns: 200 });
  });
});

describe('editing', () => {
  const lines = [
    '# Checkout',
    'version: 1',
    'steps: # in order',
    '    -   tap:   "A #1"   # odd spacing',
    '',
    '    # The cart',
    '    - tap:',
    '        # why B',
    '        label: ${b}',
    '    # Last',
    '    - key: back',
    '# The end',
    'tags: [a]',
  ];
  const text = `${lines.join('\r\n')}\r\n`;
  const linesOf = (edited: string) => edited.split('\r\n').slice(0, -1);
  const tap = { type: 'tap', target: { label: 'C' } } as const;

  test('only the lines of the step change, and its comments stay', () => {
    expect(linesOf(replaceStep(text, 0, tap))).toEqual(lines.with(3, '    - tap: C # odd spacing'));
    expect(linesOf(replaceStep(text, 1, tap))).toEqual(lines.toSpliced(6, 3, '    # why B', '    - tap: C'));
    expect(linesOf(insertSteps(text, 3, tap))).toEqual(lines.toSpliced(11, 0, '    - tap: C'));
    expect(linesOf(deleteStep(text, 1))).toEqual(lines.toSpliced(6, 3));
    expect(linesOf(moveStep(text, 2, 0))).toEqual(lines.toSpliced(9, 2).toSpliced(3, 0, lines[9]!, lines[10]!));
    expect(() => deleteStep(text, 3)).toThrow('The flow has no step 4.');
  });

  test.for(['steps: []', 'steps:', 'steps: [{ key: back }]'])('a step can be added to "%s"', (steps) => {
    expect(readFlow(insertSteps(`version: 1\n${steps}`, 0, tap)).flow.steps[0]).toEqual(tap);
  });
});
