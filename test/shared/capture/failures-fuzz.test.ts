import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_DEPTH, MAX_LINES, MAX_NODES } from '../../../shared/capture/limits';
import { readCaptureText } from '../../../shared/capture/parse';
import { TapscopeError } from '../../../shared/errors';
import { explain } from '../../../shared/explain/explain';
import { openCapture, saveCapture } from '../../../shared/saved/saved-capture';
import { semanticOf } from '../../../shared/semantic/semantic';
import { button, dump } from './build';
import { currentMaestroFolder, failureFile, FAILURES, olderMaestroFolder } from './failures';

const RUNS = Number(process.env.TAPSCOPE_FUZZ_RUNS ?? 600);
const PAGE = dump(button('Boil', [40, 600, 600, 700]));
const FILES = [
  ...readdirSync(FAILURES).map(failureFile),
  Object.values(olderMaestroFolder())[0] as string,
  Object.values(currentMaestroFolder())[0] as string,
  [PAGE, 'Error: element ("~Boil") still not displayed', 'findElement {value=boil, using=id}]', PAGE].join('\n'),
  `<testsuite><testcase name="a"><failure><![CDATA[${failureFile('espresso.txt')}]]></failure></testcase></testsuite>`,
];
// prettier-ignore
const ODD = [
  '', '\n', '\r', '"', "'", '\\', '{', '}', '[', ']', ',', '|-', '+>', '-1', '1e999', 'NaN', '99999999999', '\0', '\u202e',
  '\ud83d', '__proto__', 'constructor', '<', ']]>', '&#0;', '(',
];

/** It opens as a screen that the rest of the product can use, or is refused in one line. */
function expectReadOrRefused(file: string) {
  let reading;
  try {
    reading = readCaptureText(file);
  } catch (error) {
    expect(error).toBeInstanceOf(TapscopeError);
    expect((error as Error).message).toMatch(/^[^\n]{20,600}$/);
    return;
  }
  const { capture, failure } = reading;
  expect(capture.nodes.flatMap(({ bounds }) => bounds).every(Number.isInteger)).toBe(true);
  expect(semanticOf(capture).text).toMatch(/^app /);
  expect(openCapture(saveCapture({ capture })).capture.nodes).toHaveLength(capture.nodes.length);
  try {
    if (failure?.locator) explain(capture, failure.locator);
  } catch (error) {
    expect(error).toBeInstanceOf(TapscopeError);
  }
}

test('a file with parts lost, doubled or mixed in is read or refused', () => {
  const place = fc.nat(9999).map((at) => at / 10_000);
  const edit = fc.record({
    at: place,
    lost: fc.constantFrom(0, 1, 3, 40, 400, 1e6),
    put: fc.oneof(
      fc.constantFrom(...ODD),
      fc.tuple(fc.constantFrom(...FILES), place).map(([file, at]) => file.substr(at * file.length, 300)),
    ),
  });
  const damaged = fc
    .tuple(fc.constantFrom(...FILES), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([file, edits]) =>
      edits.reduce((text, { at, lost, put }) => {
        const start = Math.floor(at * text.length);
        return text.slice(0, start) + put + text.slice(start + lost);
      }, file),
    );
  fc.assert(fc.property(damaged, expectReadOrRefused), { seed: 18, numRuns: RUNS });
});

test('JSON with any value in place of another is read or refused', () => {
  const value = fc.oneof(
    fc.constantFrom(null, [], {}, [null], 1e308, -1, 0.5, '', 'x', true),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const files = FILES.filter((file) => /^\[?\{/.test(file));
  const changed = fc.tuple(fc.constantFrom(...files), fc.nat(90), value).map(([file, nth, put]) => {
    let seen = 0;
    return JSON.stringify(JSON.parse(file), (_, old) => (seen++ === nth + 1 ? put : old));
  });
  fc.assert(fc.property(changed, expectReadOrRefused), { seed: 18, numRuns: RUNS / 2 });
});

test.each([
  ['views', () => `+>A${VIEW}\n${`+->B${VIEW}\n`.repeat(MAX_NODES)}`],
  ['levels', () => Array.from({ length: MAX_DEPTH + 1 }, (_, depth) => `+${'-'.repeat(depth)}>A${VIEW}`).join('\n')],
  ['lines', () => `Node #1 at (l=0, t=0, r=9, b=9)px${'\n'.repeat(MAX_LINES)}.`],
  ['cells', () => `element_num,depth,attributes,parent_num\n${','.repeat(MAX_LINES)}`],
])('too many %s are refused', (_, make) => {
  expect(() => readCaptureText(make())).toThrow(expect.objectContaining({ code: 'too-large' }));
});

const VIEW = '{id=-1, visibility=VISIBLE, width=9, height=9, x=0.0, y=0.0}';
