import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { areaOf, type Bounds, heightOf, intersect } from '../../../shared/geometry';
import { ListText } from '../../../shared/reading/list-text';
import { type Frame, frameOf } from '../../../shared/reading/pieces';
import { scrollsVertically } from '../../../shared/reading/scrolling';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';

/** What a window of `height` shows of a frame, once that has been scrolled by `offset`. */
function through({ viewport: [left, top, right], items }: Frame, height: number, offset: number): Frame {
  const viewport: Bounds = [left, top, right, top + height];
  const moved = ([a, b, c, d]: Bounds) => intersect([a, b - offset, c, d - offset], viewport);
  const shown = items.map((item) =>
    item.map(({ text, box }) => ({ text, box: moved(box) })).filter(({ box }) => areaOf(box) > 0),
  );
  return { viewport, items: shown.filter((item) => item.length > 0) };
}

const partsOf = (text: string) => text.split(/ \| |\n/).sort();

test.skipIf(!hasCorpus)('a real list, seen through a window of half its height, is put together again', () => {
  const wrong: string[] = [];
  let lists = 0;
  for (const name of corpusFiles(/^screens\/.*\.xml$/)) {
    const capture = parseCapture(readFileSync(corpusPath(name), 'utf8'));
    for (const { raw, id } of semanticOf(capture).nodes.filter(({ role }) => role === 'list')) {
      const list = capture.nodes[raw[0]!]!;
      const whole = frameOf(capture, list);
      if (!scrollsVertically(capture, list) || whole.items.length < 4) continue;
      lists++;
      const height = Math.ceil(heightOf(whole.viewport) / 2);
      const travel = Math.round(height * 0.6);
      const text = new ListText(through(whole, height, 0));
      for (const offset of [travel + 15, height]) text.add(through(whole, height, offset), travel);
      const [got, wanted] = [text, new ListText(whole)].map((it) => partsOf(it.take(true)));
      if (got!.join() !== wanted!.join())
        wrong.push(`${name} ${id} ${got!.length}/${wanted!.length} ${[...text.doubts].join()}`);
    }
  }
  expect(lists).toBeGreaterThan(20);
  expect(wrong).toEqual([]);
});
