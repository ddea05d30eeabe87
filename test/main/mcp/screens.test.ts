import { expect, test } from 'vitest';
import { filteredText } from '../../../main/mcp/screen-text';
import { Screens } from '../../../main/mcp/screens';
import { semanticOf } from '../../../shared/semantic/semantic';
import { captureOf, text } from '../../shared/capture/build';
import { loadCorpus } from '../../shared/capture/load';
import { corpusFiles, hasCorpus } from '../../support/corpus';

test.skipIf(!hasCorpus)('on real screens ids last while nothing changes, and are never given out twice', () => {
  const screens = new Screens();
  const given = new Set<string>();
  const files = corpusFiles(/^screens.*\.xml$/);
  expect(files.length).toBeGreaterThan(20);
  for (const file of files) {
    const capture = loadCorpus(file) as never;
    expect(new Screens().show(capture).screen.text, file).toBe(semanticOf(capture).text);

    const before = [...(screens.last?.names.values() ?? [])];
    const { screen, names } = screens.show(capture);
    const fresh = [...names.values()].filter((name) => !before.includes(name));
    expect(
      fresh.filter((name) => given.has(name)),
      file,
    ).toEqual([]);
    fresh.forEach((name) => given.add(name));
    expect(screens.show(structuredClone(capture)).screen.text, file).toBe(screen.text);
  }
});

test('a filter says when what it looks for lies off screen', () => {
  const shown = new Screens().show(captureOf(text('Staff', [0, 0, 500, 90]), text('Alumni', [0, 0, 0, 0])) as never);
  expect(filteredText(shown, 'alumni', false)).toContain('"alumni" is off screen');
  expect(filteredText(shown, 'staff', false)).not.toContain('is off screen');
});
