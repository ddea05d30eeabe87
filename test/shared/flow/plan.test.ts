import { expect, test } from 'vitest';
import { flowOf, planOf, type PlayOptions } from '../../support/flows';

const withHead = (head: string, ...steps: string[]) => flowOf(...steps).replace('steps:', `${head}\nsteps:`);
const stepsOf = async (text: string, options?: PlayOptions) =>
  (await planOf(text, options)).steps.map(({ step }) => step);

test('a variable comes from --var, TAPSCOPE_VAR_, the file, or the environment, in that order', async () => {
  const text = withHead('vars: { a: file, b: file, c: file }', 'type: ${a} ${b} ${c} ${d}');
  const env = { TAPSCOPE_VAR_a: 'prefixed', TAPSCOPE_VAR_b: 'prefixed', c: 'bare', d: 'bare' };
  expect(await stepsOf(text, { vars: { a: 'flag' }, env })).toEqual([
    { type: 'type', text: 'flag prefixed file bare' },
  ]);
});

test('a plan holds no secret, be it listed, named like one, or passed to an included flow', async () => {
  const disk = { 'in.yaml': withHead('secrets: code', 'type: ${code}') };
  const text = withHead(
    'secrets: pin',
    'type: ${pin} ${API_TOKEN}',
    "include: { file: in.yaml, vars: { code: '${x}' } }",
  );
  const plan = await planOf(text, { disk, vars: { pin: 's3-one', x: 's3-two' }, env: { API_TOKEN: 's3-three' } });
  expect(JSON.stringify(plan)).not.toContain('s3-');
  expect(Object.fromEntries(plan.secrets())).toEqual({ pin: 's3-one', API_TOKEN: 's3-three', code: 's3-two' });
});

test('an include is followed by its steps, with their own places, variables and time limit', async () => {
  const disk = {
    'parts/add.yaml': withHead(
      'timeout: 3\nvars: { item: Tea, size: big }',
      'tap: ${item} ${size}',
      'include: ../end.yaml',
    ),
    'end.yaml': flowOf('tap: Done'),
  };
  const text = withHead('tags: smoke', 'key: home', 'include: { file: parts/add.yaml, vars: { item: Milk } }');
  const { steps, tags } = await planOf(text, { disk });
  expect(tags).toEqual(['smoke']);
  expect(
    steps.map(({ file, line, topIndex, span, timeoutSeconds }) => [file, line, topIndex, span, timeoutSeconds]),
  ).toEqual([
    ['a.yaml', 4, 0, 0, 10],
    ['a.yaml', 5, 1, 3, 10],
    ['parts/add.yaml', 5, 1, 0, 3],
    ['parts/add.yaml', 6, 1, 1, 3],
    ['end.yaml', 3, 1, 0, 3],
  ]);
  expect(steps[2]?.step).toEqual({ type: 'tap', target: { label: 'Milk big' } });
});

test.each([
  [
    withHead('vars: { product: Tea }', 'tap: ${prodcut}'),
    'a.yaml:4: The variable "prodcut" has no value. Did you mean "product"?',
  ],
  [withHead('vars: { a: "${b}", b: "${a}" }', 'tap: ${a}'), 'made of each other: a, b, a'],
  [withHead('vars: { a: "" }', 'tap: ${a}'), '"${a}" is empty here'],
  [flowOf('type: ${PASSWORD}'), 'The variable "PASSWORD" has no value. It is a secret, so set TAPSCOPE_VAR_PASSWORD'],
  [flowOf('shell: login ${token}'), 'It cannot go into a link or a command'],
  [flowOf('read: { from: Name, save: name }', 'shell: echo ${name}'), 'a.yaml:4: "name" is saved as the flow runs'],
  [flowOf('ask: { question: Code?, save: c, secret: true }', 'open_link: a://${c}'), 'It cannot go into a link'],
  [flowOf('include: a.yaml'), 'These flows include each other: a.yaml > a.yaml'],
  [flowOf('key: home', 'include: none.yaml'), 'a.yaml:4: There is no file none.yaml'],
  [flowOf('open_link: example.com'), 'A link begins with its scheme'],
  [flowOf('check: { pixels: screen }'), 'Put it under that step\'s "expect:"'],
  [flowOf('tap: A\nwhen: { snapshot: a }'), 'A snapshot cannot decide'],
  ['version: 1\nsteps:\n', 'It has no steps'],
])('mistake %# is refused before anything is sent', async (text, message) => {
  await expect(planOf(text, { env: { PASSWORD: '', token: 'abc' } })).rejects.toThrow(message);
});
