import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SettingsFile } from '../../../main/storage/settings-file';
import { DEFAULT_SETTINGS } from '../../../shared/settings';
import { scratchDir } from '../../support/scratch';

const VERSION_1 = readFileSync(join(import.meta.dirname, '../../fixtures/settings/version-1.json'), 'utf8');

function homeWith(content: string | Buffer) {
  const home = scratchDir();
  const path = join(home, 'settings.json');
  writeFileSync(path, content);
  return { home, path, file: new SettingsFile(home) };
}

test.for([
  ['UTF-8', VERSION_1],
  ['UTF-8 with a BOM and CRLF', `\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le')],
] as const)('version 1 opens whole, in %s', ([, content]) => {
  const { file } = homeWith(content);
  expect({ version: 1, ...file.current }).toMatchObject(JSON.parse(VERSION_1));
  expect(file.warnings).toEqual([]);
});

test('a change keeps unknown fields, and what another process wrote since', () => {
  const { file, path } = homeWith('{"version":1}');
  writeFileSync(path, '{"version":1,"theme":"dark","later":true}');
  file.change({ approval: 'risky' });
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ version: 1, theme: 'dark', later: true, approval: 'risky' });
});

test.for(['{"version":1,"theme":', '{"version":1,"approval":"sometimes"}'])('a damaged file is set aside', (text) => {
  const { file, home } = homeWith(text);
  const [aside] = readdirSync(home);
  expect(readFileSync(join(home, aside!), 'utf8')).toBe(text);
  expect(file.warnings).toEqual([expect.stringContaining(aside!)]);
  expect(file.current).toEqual(DEFAULT_SETTINGS);
});

test("a newer release's file is left alone", () => {
  const { file, path } = homeWith('{"version":2}');
  expect(() => file.change({ theme: 'dark' })).toThrow('newer Tapscope');
  expect(readFileSync(path, 'utf8')).toBe('{"version":2}');
});

test('a file that is damaged while the app is open is left for the user to mend', () => {
  const { file, path } = homeWith(VERSION_1);
  const typo = VERSION_1.replace(',', '');
  writeFileSync(path, typo);
  expect(() => file.change({ theme: 'dark' })).toThrow(/nothing was saved\. Mend the file/);
  expect(readFileSync(path, 'utf8')).toBe(typo);
});

test('a bad rule is named and kept in the file, and the other rules and settings hold', () => {
  const good = { kind: 'hold', control: { label: 'Pay' } } as const;
  const bad = { kind: 'allow', ap: 'com.shop', control: { label: 'Pay' } };
  const { file, path } = homeWith(JSON.stringify({ version: 1, theme: 'dark', rules: [bad, good] }));
  expect(file.current).toMatchObject({ theme: 'dark', rules: [good] });
  expect(file.warnings).toEqual([expect.stringContaining('"ap":"com.shop"')]);
  const stay = { kind: 'stay', app: 'com.shop' } as const;
  expect(file.changeRules({ add: [stay, stay], remove: [good] }).rules).toEqual([stay]);
  expect(JSON.parse(readFileSync(path, 'utf8')).rules).toEqual([stay, bad]);
});
