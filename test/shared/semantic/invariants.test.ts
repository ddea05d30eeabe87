import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { diffScreens } from '../../../shared/diff/diff';
import { findAgain } from '../../../shared/target/find-unchanged';
import { containsPoint } from '../../../shared/geometry';
import { coverageOf } from '../../../shared/semantic/coverage';
import { controlAt } from '../../../shared/semantic/hit-test';
import { inspectReport } from '../../../shared/semantic/report';
import { buildSemantic, semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { anyDump, SEEDED } from '../capture/arbitrary';
import { loadCorpus } from '../capture/load';

function expectSound(capture: Capture) {
  const screen = semanticOf(capture);
  const { elements, dropped } = inspectReport(capture);
  const accounted = [...elements.flatMap((element) => element.raw), ...dropped.map(({ raw }) => raw)];
  expect(accounted.sort((a, b) => a - b)).toEqual(capture.nodes.map((node) => node.index));
  expect(screen.lines.flat().flatMap((span) => span.id ?? [])).toEqual(screen.nodes.map((node) => node.id));
  expect(screen.text.split('\n')).toHaveLength(screen.lines.length);
  expect(screen.nodes.filter((node) => !containsPoint(node.bounds, node.tap))).toEqual([]);

  const again = buildSemantic(capture);
  expect(again.text).toBe(screen.text);
  expect(diffScreens(screen, again)).toEqual({ added: [], removed: [], changed: [] });
  expect(screen.nodes.map(({ id }) => findAgain(screen, id, again)?.id)).toEqual(screen.nodes.map(({ id }) => id));
}

test('any screen accounts for every raw node, and does not differ from itself', () => {
  fc.assert(
    fc.property(anyDump, (xml) => expectSound(parseCapture(xml))),
    SEEDED,
  );
});

describe.skipIf(!hasCorpus)('real screens', () => {
  test('each is sound, keeps every label and target, and has tap points that land', () => {
    for (const name of corpusFiles(/\.(xml|json)$/)) {
      const capture = loadCorpus(name);
      expectSound(capture);
      const { labels, targets } = coverageOf(capture);
      expect([labels.kept, targets.kept], name).toEqual([labels.total, targets.total]);
      const sure = semanticOf(capture).nodes.filter((node) => node.actions.includes('tap') && !node.overlaps);
      expect(
        sure.filter((node) => controlAt(capture, node.tap) !== node),
        name,
      ).toEqual([]);
    }
  });

  const tappableIn = (name: string) =>
    semanticOf(loadCorpus(name)).nodes.filter((node) => node.actions.includes('tap'));

  test('under a sheet that comes first in the file, nothing can be tapped', () => {
    expect(tappableIn('screens/amazon-location-sheet-over-results.xml').map((node) => node.raw[0])).toEqual([
      9, 19, 22, 25,
    ]);
  });

  test('nor under a dropdown', () => {
    const raw = tappableIn('screens/chrome-omnibox-suggestions.xml').flatMap((node) => node.raw);
    expect(raw.filter((index) => index >= 6 && index <= 66)).toEqual([]);
  });

  test('each repeated button is printed and kept with its own card', () => {
    const capture = loadCorpus('sequences/amazon-add-to-cart/03.xml');
    const { text, nodes } = semanticOf(capture);
    const cards = [
      { title: 103, price: 108, add: 115 },
      { title: 128, price: 135, add: 140 },
    ];
    const words = cards.map(({ title, price }) => [title, price].map((raw) => capture.nodes[raw]!.text));
    cards.forEach(({ add }, at) => {
      const { id, context } = nodes.find((node) => node.raw[0] === add)!;
      for (const item of [context, text.split(/^ *- /m).find((part) => part.includes(`${id} `))]) {
        for (const own of words[at]!) expect(item).toContain(own);
        for (const other of words[1 - at]!) expect(item).not.toContain(other);
      }
    });
  });

  test.each([
    ['sequences/chrome-web-tree-arrives-late/01.xml', true],
    ['sequences/chrome-web-tree-arrives-late/02.xml', false],
    ['screens/amazon-webview-not-loaded.xml', true],
    ['screens/chrome-new-tab-chinese-feed.xml', false],
  ])('web content missing in %s: %s', (name, missing) => {
    expect(semanticOf(loadCorpus(name)).webContentMissing).toBe(missing);
  });
});
