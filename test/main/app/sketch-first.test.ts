import { expect, onTestFinished, test, vi } from 'vitest';
import { SketchFirst } from '../../../main/app/sketch-first';
import type { Freshness, TreeEvent } from '../../../shared/api';
import { captureOf, text } from '../../shared/capture/build';

const tree = captureOf(text('Milk', [0, 0, 500, 100]));
const read = (freshness: Freshness): TreeEvent => ({
  type: 'capture',
  capture: { ...tree, id: 'id', reader: 'fast', settled: false, readAtMs: 0 },
  freshness,
});

function setUp() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent: string[] = [];
  const trees = new SketchFirst((name, payload) => sent.push(name === 'tree' ? (payload as TreeEvent).type : name));
  return { sent, trees };
}

test('a tree that ends a stale overlay follows its boxes', () => {
  const { sent, trees } = setUp();
  trees.pass(read('fresh'));
  expect(sent).toEqual(['sketch']);
  vi.runAllTimers();
  expect(sent).toEqual(['sketch', 'capture']);
});

test('later news does not overtake the tree', () => {
  const { sent, trees } = setUp();
  trees.pass(read('fresh'));
  trees.pass({ type: 'freshness', freshness: 'stale' });
  vi.runAllTimers();
  expect(sent).toEqual(['sketch', 'capture', 'freshness']);
});

test('a stale tree, and one under an overlay that is not stale, go at once and alone', () => {
  const { sent, trees } = setUp();
  trees.pass(read('stale'));
  trees.pass({ type: 'freshness', freshness: 'moving' });
  trees.pass(read('moving'));
  expect(sent).toEqual(['capture', 'freshness', 'capture']);
});

test("a closed view's tree does not reach the window, which may show another phone by then", () => {
  const { sent, trees } = setUp();
  trees.pass(read('fresh'));
  trees.close();
  vi.runAllTimers();
  expect(sent).toEqual(['sketch']);
});
