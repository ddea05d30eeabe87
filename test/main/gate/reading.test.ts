import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Gate } from '../../../main/gate/gate';
import type { PhoneAction } from '../../../shared/device/actions';
import { scrollPath, surfaceOf } from '../../../shared/device/finger';
import { type Bounds, distanceBetween } from '../../../shared/geometry';
import { box, button, list, node, product, text } from '../../shared/capture/build';
import { paperPhone } from '../../support/paper-phone';
import { giveUp, paperRun, tapOn } from '../../support/paper-run';

const [TOP, BOTTOM] = [200, 2200];
const read = (more = {}) => ({ step: { type: 'read', ...more } });
const numbered = (count: number) => Array.from({ length: count }, (_, at) => [`Item ${at}`, `₹${at % 3}`]);
const linesOf = (rows: string[][]) => rows.map((row) => [...row, 'Add'].join(' | '));

/** A list as Android reports it: only the nodes in sight, cut by its edges. It coasts a little after each swipe. */
function longList(
  rows: string[][],
  { height = 210, offset = 0, pinned = () => [] as string[], onSwipe = () => {} } = {},
) {
  const cut = (top: number, bottom: number, left = 0, right = 1080): Bounds | undefined =>
    Math.min(bottom, BOTTOM) > Math.max(top, TOP)
      ? [left, Math.max(top, TOP), right, Math.min(bottom, BOTTOM)]
      : undefined;
  const draw = () => {
    const shown = rows.flatMap(([name, price], at) => {
      const top = TOP + at * height - offset;
      const [whole, first, second, add] = [
        cut(top, top + height),
        cut(top + 10, top + 60, 40, 700),
        cut(top + 80, top + 130, 40, 700),
        cut(top + 20, top + 120, 800, 1040),
      ];
      const parts = [first && text(name!, first), second && text(price!, second), add && button('Add', add)];
      return whole ? [box(whole, ...parts.filter((part) => part !== undefined))] : [];
    });
    return [list([0, TOP, 1080, BOTTOM], ...shown, ...pinned())];
  };
  return paperPhone(draw(), (action: PhoneAction) => {
    if (action.type !== 'scroll') return;
    const travel = distanceBetween(
      ...scrollPath(action.region, action.direction, surfaceOf({ width: 1080, height: 2400 })),
    );
    const end = Math.max(0, rows.length * height - (BOTTOM - TOP));
    offset = Math.min(end, Math.max(0, offset + (travel + 23) * (action.direction === 'down' ? 1 : -1)));
    onSwipe();
    return draw();
  });
}

test('every row comes once and in order, wherever the list stood and however its rows repeat', async () => {
  const rows = fc.array(fc.tuple(fc.nat(12), fc.nat(2)), { minLength: 3, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(rows, fc.integer({ min: 140, max: 420 }), fc.nat(100), async (picks, height, percent) => {
      const all = picks.map(([name, price]) => [`Tea ${name}`, `₹${price}`]);
      const offset = Math.round((Math.max(0, all.length * height - 2000) * percent) / 100);
      const { turns } = await paperRun(longList(all, { height, offset }), [read(), giveUp]);
      if (!turns[0]!.read!.isWhole) return void expect(turns[0]!.note).toMatch(/exactly alike/);
      expect(turns[0]!.read!.text.split('\n')).toEqual(linesOf(all));
    }),
    { seed: 17, numRuns: 40 },
  );
});

test('a read is verified, never held and no retry, and a list at its top gets only a nudge upwards', async () => {
  const paper = longList(numbered(5));
  const run = await paperRun(paper, [read(), read(), giveUp], { approval: 'risky' });
  expect(run.fates).toEqual(['verified', 'verified', 'taken']);
  expect(run.used.retries).toBe(0);
  expect(run.turns[0]).toMatchObject({ note: 'That is all of it.', read: { isWhole: true } });
  expect(paper.sent[0]).toEqual({ type: 'scroll', direction: 'up', region: [0, 1065, 1080, 1335] });
});

test('a sticky header and a floating button come once', async () => {
  const pinned = () => [text('Drinks', [0, TOP, 1080, TOP + 80]), button('New', [400, 2000, 700, 2150])];
  const { turns } = await paperRun(longList(numbered(40), { pinned }), [read(), giveUp]);
  expect(turns[0]!.read!.text.split('\n').sort()).toEqual([...linesOf(numbered(40)), 'Drinks', 'New'].sort());
});

test('rows that are exactly alike are all given, with a warning', async () => {
  const rows = Array.from({ length: 30 }, () => ['Tea', '₹5']);
  const { turns } = await paperRun(longList(rows), [read(), giveUp]);
  expect(turns[0]).toMatchObject({ read: { isWhole: false }, note: expect.stringMatching(/exactly alike/) });
  expect(turns[0]!.read!.text.split('\n').length).toBeGreaterThanOrEqual(30);
});

test('a list that loads more is read in pages, which neither overlap nor skip', async () => {
  const all = numbered(130).map(([name, price]) => [`${name} ${'long '.repeat(12)}name`, price!]);
  const rows = all.slice(0, 12);
  const paper = longList(rows, { onSwipe: () => void rows.push(...all.slice(rows.length, rows.length + 6)) });
  const { turns, fates } = await paperRun(paper, [
    read({ page: 2 }),
    read(),
    read({ page: 2 }),
    read({ page: 3 }),
    giveUp,
  ]);
  expect(fates.slice(0, 4)).toEqual(['invalid', 'verified', 'verified', 'invalid']);
  expect(turns[1]).toMatchObject({ note: 'There is more: read it again with "page": 2.', read: { isWhole: false } });
  expect(turns[1]!.read!.text.length).toBeLessThanOrEqual(6000);
  expect(turns[2]!.read!.isWhole).toBe(true);
  expect(`${turns[1]!.read!.text}\n${turns[2]!.read!.text}`.split('\n')).toEqual(linesOf(all));
});

test('Hold ends the swiping, and what was read so far is kept', async () => {
  let gate: Gate;
  const stop = new AbortController();
  const onSwipe = () => void (paper.sent.length === 3 && gate.setPace('paused'));
  const paper = longList(numbered(80), { onSwipe });
  const onBegin = (begun: Gate) => void (gate = begun);
  const running = paperRun(paper, [read(), giveUp], { onBegin, signal: stop.signal });
  await expect.poll(() => paper.reads).toBeGreaterThan(5);
  stop.abort();
  const { turns } = await running;
  expect(paper.sent).toHaveLength(3);
  expect(turns[0]!.read).toEqual({ text: expect.stringMatching(/^Item 0 /), isWhole: false });
});

test('a long text keeps its line breaks, comes once, and holds no secret', async () => {
  const words = `Terms\n\n${'A clause. '.repeat(80).trim()}\nThe key is hunter22.`;
  const page = [node('ScrollView', [0, TOP, 1080, BOTTOM], { scrollable: true }, text(words, [0, TOP, 1080, BOTTOM]))];
  const paper = paperPhone([text('Sign in', [0, 0, 500, 100])]);
  const show = () => ((paper.nodes = page), { step: { type: 'wait', seconds: 0 } });
  const ask = { step: { type: 'ask', question: 'Key?', secret: true } };
  const replies = [ask, show, read(), read({ target: { id: 'text', label: 'Terms' } }), giveUp];
  const { turns } = await paperRun(paper, replies, { supervisor: { ask: async () => 'hunter22' } });
  const whole = { text: words.replace('hunter22', '{{secret_1}}'), isWhole: true };
  expect([turns[2]!.read, turns[3]!.read]).toEqual([whole, whole]);
});

test('a picker is not swiped, since that would set it', async () => {
  const paper = paperPhone([
    node('NumberPicker', [0, 200, 400, 900], { scrollable: true }, button('7', [0, 200, 400, 400])),
  ]);
  const { turns } = await paperRun(paper, [read(), giveUp]);
  expect(turns[0]!.read!.text).toBe('7');
  expect(paper.sent).toEqual([]);
});

test("a right id is taken with its item's name for a label, and a wrong one is not", async () => {
  const paper = paperPhone([list([0, 0, 1080, 2400], product(0, 'Oat Milk', '₹210'), product(200, 'Bread', '₹40'))]);
  const { turns } = await paperRun(paper, [tapOn('button_2', 'Oat Milk'), tapOn('button_1', 'Oat Milk'), giveUp]);
  expect(turns.slice(0, 2).map(({ status }) => status)).toEqual(['invalid', 'taken']);
  expect(paper.sent).toEqual([{ type: 'tap', point: [920, 150] }]);
});
