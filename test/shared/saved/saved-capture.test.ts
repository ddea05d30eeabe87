import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { TapscopeError } from '../../../shared/errors';
import { openCapture, saveCapture } from '../../../shared/saved/saved-capture';
import { withoutPasswords } from '../../../shared/redaction/without-passwords';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { anyDump, SEEDED } from '../capture/arbitrary';
import { captureOf, dump, node, text } from '../capture/build';
import { loadCorpus, readFixture } from '../capture/load';

const AT = [0, 100, 1080, 300] as const;
const BELOW = [0, 400, 1080, 600] as const;
const fixture = (name: string) => readFileSync(new URL(`../../fixtures/saved/${name}.tapscope`, import.meta.url));
const savedText = (capture: Capture) => Buffer.from(saveCapture({ capture })).toString();
const reopened = (capture: Capture) => openCapture(saveCapture({ capture })).capture;

test('tree, screenshot and facts come back as they were saved', () => {
  const saved = {
    capture: {
      ...parseCapture(readFixture('kettle.uiautomator-windows.xml')),
      toasts: ['Boiled'],
      facts: { densityDpi: 420, activity: '.Main', keyboardShown: true, keyboardBounds: BELOW },
    },
    screenshot: Uint8Array.from({ length: 40_000 }, (_, at) => at),
    phoneName: 'Pixel 8',
  };
  expect(openCapture(saveCapture(saved))).toEqual(saved);
});

test('any screen comes back the same, passwords aside', () => {
  const holds = (xml: string) => {
    expect(reopened(parseCapture(xml))).toEqual(withoutPasswords(parseCapture(xml)));
  };
  fc.assert(fc.property(anyDump, holds), { ...SEEDED, numRuns: 40 });
});

test.skipIf(!hasCorpus)('every real screen reads the same after saving', () => {
  for (const name of corpusFiles(/\.(xml|json)$/)) {
    const capture = loadCorpus(name);
    expect(semanticOf(reopened(capture)).text, name).toBe(semanticOf(capture).text);
  }
});

test('any other file is read as a plain capture, even when the screen shows the mark of a saved one', () => {
  expect(openCapture(readFixture('kettle.maestro.json')).capture.format).toBe('maestro');
  const source = JSON.stringify({ value: dump(text('"kind": "tapscope-capture"', AT)).replaceAll('&#34;', '&quot;') });
  expect(openCapture(Buffer.from(source))).toEqual({ capture: expect.objectContaining({ format: 'uiautomator' }) });
});

describe('versions', () => {
  test('a file of version 1 opens, also after an editor has rewritten it', () => {
    const saved = openCapture(fixture('version-1'));
    expect(saved).toMatchObject({ phoneName: 'Pixel 8', capture: { facts: { densityDpi: 420 } } });
    expect(Buffer.from(saved.screenshot!).toString('latin1', 1, 4)).toBe('PNG');
    expect(semanticOf(saved.capture).text).toContain('Keep warm');
    const { kind, ...rest } = JSON.parse(fixture('version-1').toString());
    const rewritten = `\ufeff${JSON.stringify({ ...rest, kind }, null, 2).replaceAll('\n', '\r\n')}`;
    expect(openCapture(Buffer.from(rewritten, 'utf16le'))).toEqual(saved);
    expect(openCapture(Buffer.from(['```json', fixture('version-1'), '```'].join('\n')))).toEqual(saved);
  });

  test('a newer one is refused', () => {
    expect(() => openCapture(fixture('future-version'))).toThrow(/version 99.*Update Tapscope/);
  });
});

test.each<[string | RegExp, string, string]>([
  [/.{9}$/s, '', 'cut off'],
  ['"version":1', '"version":"1"', 'its version'],
  ['"parent":0', '"parent":5', 'node 1 does not follow its parent'],
  ['"bounds":[0,', '"bounds":[', '"bounds" of node 0 is not valid'],
  ['"className"', '"class"', '"className" of node 0 is missing'],
  ['"root":0', '"root":3', 'windows do not fit'],
  ['"densityDpi":420', '"densityDpi":0', '"densityDpi" of the facts'],
  ['"screenshot":"', '"screenshot":"!', 'not base64'],
])('damage to %s is named', (part, replacement, message) => {
  const open = () => openCapture(Buffer.from(fixture('version-1').toString().replace(part, replacement)));
  expect(open).toThrow(TapscopeError);
  expect(open).toThrow(message);
});

describe('passwords', () => {
  test.each([{ password: true }, { 'input-type': 0x91 }])(
    'are not stored for %j, nor where the screen repeats them',
    (kind) => {
      const field = node('EditText', AT, { ...kind, text: 'hunter2', extras: 'value=hunter2' }, text('hunter2', AT));
      const capture = { ...captureOf(field, text('You typed hunter2', BELOW)), toasts: ['hunter2 is too short'] };
      expect(savedText(capture)).not.toContain('hunter2');
      expect(semanticOf(reopened(capture)).nodes[0]?.state).toMatchObject({ password: true, filled: true });
      expect(capture.nodes[1]?.text).toBe('hunter2');
    },
  );

  test('the last letter typed, which Android shows for a moment, is not stored', () => {
    expect(savedText(captureOf(node('EditText', AT, { password: true, text: '•••§' })))).not.toContain('§');
  });

  test('a hint, and a coordinate that equals a PIN, are left alone', () => {
    const field = (more: Record<string, string>) => node('EditText', AT, { password: true, ...more });
    expect(reopened(captureOf(field({ text: 'Secret', hint: 'Secret' }))).nodes[1]?.text).toBe('Secret');
    expect(savedText(captureOf(field({ text: 'Password' }), text('Forgot Password?', BELOW)))).toContain(
      'Forgot Password?',
    );
    expect(reopened(captureOf(field({ text: '1080' }))).nodes[1]?.attributes.bounds).toBe('[0,100][1080,300]');
  });
});
