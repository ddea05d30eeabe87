import { zipSync } from 'fflate';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeEdits } from '../../../main/recording/edits-file';
import { Library } from '../../../main/recording/library';
import { NO_EDITS } from '../../../shared/demo/edits';
import { titleFromSteps } from '../../../shared/recording/title';
import { CHECKOUT } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';

test('the disk limit takes the oldest runs first, and spares one that was renamed or edited', async () => {
  const library = new Library(scratchDir());
  for (const name of '123456') cpSync(CHECKOUT, join(library.dir, name), { recursive: true });
  library.rename(join(library.dir, '1'), 'Keep me');
  writeEdits(join(library.dir, '3'), { ...NO_EDITS, title: 'A demo' });
  const { bytes } = (await library.list(false))[0]!;
  await library.prune(bytes * 4.5, (dir) => dir.endsWith('2'));
  expect(readdirSync(library.dir)).toEqual(['1', '2', '3', '6']);
});

test('an archive that is imported twice is there once, even after a new name', async () => {
  const library = new Library(scratchDir());
  const names = ['recording.json', 'events.jsonl', ...readdirSync(`${CHECKOUT}/files`).map((name) => `files/${name}`)];
  const archive = join(scratchDir(), 'run.zip');
  writeFileSync(archive, zipSync(Object.fromEntries(names.map((name) => [name, readFileSync(join(CHECKOUT, name))]))));
  const first = await library.import(archive);
  library.rename(first.dir, 'Mine');
  expect([first.wasThere, await library.import(archive)]).toEqual([false, { dir: first.dir, wasThere: true }]);
  expect(readdirSync(library.dir)).toHaveLength(1);
});

test('a title is made of the first and last short names that were acted on', () => {
  const names = ['Shop', '', 'Add', 'Add', '7', 'Deliver to 14 Long Street, Springfield', 'Cart', 'Pay'];
  expect([titleFromSteps(names), titleFromSteps(['', '3'])]).toEqual(['Shop › Cart › Pay', '']);
});
