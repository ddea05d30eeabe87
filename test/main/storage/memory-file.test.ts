import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MemoryFile } from '../../../main/storage/memory-file';
import { scratchDir } from '../../support/scratch';

const BASE = '## Global\n- one\n\n## Packages\n\n## com.example.shop\n- two\n';

function editedOutside(text: string) {
  const file = new MemoryFile(scratchDir());
  const { path } = file.read();
  writeFileSync(path, text);
  return { file, onDisk: () => readFileSync(path, 'utf8') };
}

test('an edit in the window and one outside it both survive', () => {
  const { file, onDisk } = editedOutside(BASE.replace('two', 'outside').replaceAll('\n', '\r\n'));
  file.write(BASE, BASE.replace('one', 'inside'));
  expect(onDisk()).toBe(BASE.replace('two', 'outside').replace('one', 'inside').replaceAll('\n', '\r\n'));
});

test('two edits of one line save nothing, and say so', () => {
  const { file, onDisk } = editedOutside(BASE.replace('one', 'outside'));
  expect(() => file.write(BASE, BASE.replace('one', 'inside'))).toThrow('Nothing was saved');
  expect(onDisk()).toBe(BASE.replace('one', 'outside'));
});

test('an accepted note joins the file as it is now', () => {
  const { file, onDisk } = editedOutside(BASE);
  file.accept({ section: 'com.example.shop', note: 'three' });
  expect(onDisk()).toBe(`${BASE}- three\n`);
});

test('a note that would fall past the part of its section that is sent is refused', () => {
  const full = `## Global\n- ${'word '.repeat(395)}\n`;
  const { file, onDisk } = editedOutside(full);
  expect(() => file.accept({ section: 'Global', note: 'Prefer the smaller pack' })).toThrow('"Global" is full');
  expect(onDisk()).toBe(full);
});
