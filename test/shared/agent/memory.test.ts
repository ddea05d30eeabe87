import { expect, test } from 'vitest';
import { EMPTY_MEMORY, relevantMemory, siteOf, withNote } from '../../../shared/agent/prompt/memory';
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
