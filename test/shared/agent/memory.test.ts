import { expect, test } from 'vitest';
import { EMPTY_MEMORY, relevantMemory, siteOf, unsentWarnings, withNote } from '../../../shared/agent/prompt/memory';
import { captureOf, node } from '../capture/build';

const MEMORY = [
  '# Mine',
  'Not sent',
  '## Packages',
  '- Shop: com.shop',
  '## App: com.shop',
  '- A',
  '## Site: example.org',
  '- B',
  '## Site: ample.org',
  '- C',
  '',
].join('\r\n');

test('a site section is sent on its own host and below it, and on no other', () => {
  expect(relevantMemory(MEMORY, { app: 'com.android.chrome', site: 'news.example.org' })).toBe(
    '## Packages\n- Shop: com.shop\n## Site: example.org\n- B',
  );
});

test('a new file sends nothing', () => {
  expect(relevantMemory(EMPTY_MEMORY, { app: 'com.shop' })).toBe('');
});

test("a note joins its section in the file's own line endings, once, and cannot start another", () => {
  const note = { section: 'App: com.shop', note: 'D\n## Global' };
  expect(withNote(withNote(MEMORY, note), note)).toBe(MEMORY.replace('- A', '- A\r\n- D ## Global'));
  expect(withNote(MEMORY, { section: 'Global', note: 'E' })).toBe(`${MEMORY}\r\n## Global\r\n\r\n- E\r\n`);
});

test('the site is read from the address bar', () => {
  const bar = (text: string) =>
    captureOf(node('EditText', [0, 0, 900, 100], { text, 'resource-id': 'com.android.chrome:id/url_bar' }));
  expect([siteOf(bar('www.Example.org/a?b')), siteOf(bar('Search or type URL'))]).toEqual(['example.org', undefined]);
});

test('a warning is given for exactly the text that is never sent', () => {
  const sent = ['Global', 'app : com.Shop', 'com.shop', 'example.org', 'Site: org', 'App: android'];
  expect(unsentWarnings(EMPTY_MEMORY + sent.map((name) => `## ${name}\n- A\n`).join('') + '## Empty\n')).toEqual([]);
  for (const name of ['Shop', 'App: Shop', 'Site: https://example.org', 'Site: www.example.org'])
    expect(unsentWarnings(`## ${name}\r\n- A`)).toEqual([expect.stringContaining(`"${name}" is never sent.`)]);
  expect(unsentWarnings('# Mine\n### Global\n- A')).toEqual([expect.stringContaining('"### Global"')]);
  const full = '## Global\n'.padEnd(2000, 'a');
  expect(unsentWarnings(`${full}\n\n`)).toEqual([]);
  expect(unsentWarnings(`${full}lost`)).toEqual([
    '"Global" is longer than 2,000 characters. It is never sent from "lost" on.',
  ]);
});
