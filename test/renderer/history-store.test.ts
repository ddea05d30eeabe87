import { beforeEach, expect, test, vi } from 'vitest';
import { useScreen } from '../../renderer/inspector/screen-store';
import { useHistory } from '../../renderer/workbench/history-store';
import type { Freshness } from '../../shared/api';
import { captureOf, text } from '../shared/capture/build';

vi.mock('../../renderer/platform/connection', () => ({ api: { on: () => {} } }));

function read(words: string, freshness: Freshness = 'fresh') {
  const capture = captureOf(text(words, [0, 100, 500, 200]));
  useScreen.setState({ live: { ...capture, id: words, reader: 'dump', settled: true, readAtMs: 0 }, freshness });
}

const remembered = () => useHistory.getState().entries.map(({ capture }) => capture.nodes[1]?.text);

beforeEach(() => useHistory.setState({ entries: [] }));

test('a time that is set makes an entry, and a song that plays on makes none', () => {
  for (const words of ['7:00 AM', '9:30 PM', '0:05', '0:20', '0:35', '0:50']) read(words);
  expect(remembered()).toEqual(['7:00 AM', '9:30 PM', '0:05']);
});

test('a screen that was read while stale is remembered once it proves to be current', () => {
  read('Cart', 'stale');
  expect(remembered()).toEqual([]);
  useScreen.setState({ freshness: 'fresh' });
  expect(remembered()).toEqual(['Cart']);
});
