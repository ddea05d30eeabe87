import { beforeEach, expect, test, vi } from 'vitest';
import { forgetLiveScreen, pin, unpin, useScreen } from '../../renderer/inspector/screen-store';
import { usePhones } from '../../renderer/phones/phones-store';
import { comparedIn, setBaseline, showAsLater, swapCompared, useHistory } from '../../renderer/workbench/history-store';
import type { Freshness } from '../../shared/api';
import { captureOf, text } from '../shared/capture/build';

vi.mock('../../renderer/platform/connection', () => ({ api: { on: () => {} } }));
vi.mock('../../renderer/mirror/live-picture', () => ({ LivePicture: class {} }));

function read(words: string, freshness: Freshness = 'fresh') {
  const capture = captureOf(text(words, [0, 100, 500, 200]));
  useScreen.setState({ live: { ...capture, id: words, reader: 'dump', settled: true, readAtMs: 0 }, freshness });
}

const remembered = () => useHistory.getState().entries.map(({ capture }) => capture.nodes[1]?.text);

function open(title: string, origin?: string) {
  const capture = captureOf(text(title, [0, 100, 500, 200]));
  pin({ kind: 'file', title, origin, capture, display: capture.size });
}

function view(phone: string, lateRead?: string) {
  usePhones.setState({ viewed: phone });
  if (lateRead) read(lateRead);
  forgetLiveScreen();
}

function compared() {
  const pair = comparedIn(useHistory.getState(), useScreen.getState());
  return pair && [pair.before, pair.after].map(({ capture }) => capture.nodes[1]?.text);
}

beforeEach(() => {
  useScreen.setState({ pinned: undefined, live: undefined });
  useHistory.setState({ entries: [] });
});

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

test('two files can be swapped, and swapped back', () => {
  open('a.xml');
  open('b.xml');
  expect(compared()).toEqual(['a.xml', 'b.xml']);
  swapCompared();
  expect(compared()).toEqual(['b.xml', 'a.xml']);
  swapCompared();
  expect(compared()).toEqual(['a.xml', 'b.xml']);
});

test("a phone's screen is compared with that phone's last, never with a file or another phone", () => {
  view('one');
  read('Off');
  open('a.xml');
  open('b.xml');
  swapCompared();
  unpin();
  read('On');
  expect(compared()).toEqual(['Off', 'On']);

  view('two', 'Still on');
  read('Home');
  expect(compared()).toBeUndefined();
  view('one');
  read('Off again');
  expect(compared()).toEqual(['Still on', 'Off again']);
});

test('a file that the user chose stays the one to compare the live phone with', () => {
  open('a.xml');
  open('b.xml');
  setBaseline(useHistory.getState().entries[0]!.number);
  showAsLater(undefined);
  read('Cart');
  read('Paid');
  expect(compared()).toEqual(['a.xml', 'Paid']);
  swapCompared();
  expect(compared()).toEqual(['Paid', 'a.xml']);
});

test('files of one name are told apart by where they are from, or else by a number', () => {
  for (const origin of ['monday', 'tuesday', 'today', 'today']) open('dump.xml', origin);
  expect(useHistory.getState().entries.map(({ title }) => title)).toEqual([
    'dump.xml (monday)',
    'dump.xml (tuesday)',
    'dump.xml (3)',
    'dump.xml (4)',
  ]);
});
