import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseTargetFile } from '../../../shared/eval/targets';
import { outputFits, parseTaskFile } from '../../../shared/eval/task-file';

const sample = readFileSync(new URL('../../fixtures/eval/tasks.yaml', import.meta.url), 'utf8');
const parse = (text: string) => parseTaskFile('tasks.yaml', text);
const withCheck = (check: string) => `tasks:\n  - name: a\n    goal: b\n    checks:\n      - ${check}\n`;

test('version 1 reads, with any line ends and a list of one written bare', () => {
  const [first, second] = parse(sample);
  expect(first!.checks).toEqual([
    { shell: 'settings get global airplane_mode_on', equals: '1' },
    { control: 'Airplane mode', checked: true },
    { app: 'com.android.settings' },
  ]);
  expect(second).toMatchObject({ tags: ['music', 'café'], setup: ['am force-stop com.example.music'] });
  expect(parse(`\ufeff${sample.replaceAll('\n', '\r\n')}`)).toEqual(parse(sample));
});

test.each(['007', '1.10', 'no', 'null', '12:30', '2024-01-02'])('%s stays as it was typed', (text) => {
  expect(parse(withCheck(`appears: ${text}`))[0]!.checks).toEqual([{ appears: text }]);
});

test('a question needs no other check', () => {
  expect(parse('tasks:\n  - {name: a, goal: b, right-answer: 007}')[0]).toMatchObject({ 'right-answer': '007' });
});

test('tasks can share parts by an anchor', () => {
  const text = 'tasks:\n  - &base {name: a, goal: b, checks: {app: x}}\n  - <<: *base\n    name: c\n';
  expect(parse(text)[1]).toMatchObject({ name: 'c', goal: 'b' });
});

test.each([
  ['', 'line 1: The file must hold "tasks:"'],
  [sample.replace('version: 1', 'version: 2'), 'line 1: version: only version 1'],
  [sample.replace('play-track', 'airplane-on'), 'line 14: name: an earlier task is "airplane-on" too'],
  [sample.replace('goal: Turn', 'gaol: Turn'), /line 3: goal: is missing\n.*"gaol"/],
  [sample.replace('Turn on', 'Do this: turn on'), /line 4: .*put quotes around text/],
  [`\`\`\`yaml\n${sample}\`\`\``, 'line 1: This is a Markdown code fence'],
  [sample.replace('version: 1', 'version:\u00a01'), 'line 1: It holds a no-break space'],
  [withCheck('shell: ls'), /line 5: checks: .*shell \(with equals/],
  [withCheck('appears: a\n        gone: b'), 'each check has a dash of its own'],
  [withCheck('{shell: ls, matches: "("}'), 'line 5: matches: is not a regular expression'],
  [withCheck('{control: a, checked: maybe}'), 'checked: must be true or false'],
  ['tasks:\n  - {name: a, goal: b, checks: []}', 'needs at least one check'],
  ['tasks:\n  - {name: a, goal: b}', 'checks: is missing'],
  ['tasks:\n  - {name: a, goal: b, right-answer: [1, 2]}', 'line 2: right-answer: must be the answer'],
])('fault %# is named with its line', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("each part of a shell check must hold of the command's output", () => {
  expect(outputFits({ shell: '', equals: '1' }, '1\r\n')).toBe(true);
  expect(outputFits({ shell: '', equals: '1' }, '10')).toBe(false);
  expect(outputFits({ shell: '', equals: '' }, 'x')).toBe(false);
  expect(outputFits({ shell: '', contains: 'b', matches: '^c$' }, 'ab\r\nc\r\nd')).toBe(true);
  expect(outputFits({ shell: '', contains: 'x', matches: '^c$' }, 'ab\nc')).toBe(false);
});

test("a target's bounds are a list, or as a dump writes them", () => {
  const boundsOf = (text: string) =>
    parseTargetFile('t', `targets:\n  - {capture: a, name: b, bounds: ${text}}`)[0]!.bounds;
  expect(boundsOf('[1, 2, 30, 40]')).toEqual([1, 2, 30, 40]);
  expect(boundsOf('"[1,2][30,40]"')).toEqual([1, 2, 30, 40]);
  expect(() => boundsOf('[30, 2, 1, 40]')).toThrow('line 2: bounds: must be [left, top, right, bottom]');
});
