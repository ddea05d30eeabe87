import { expect, test } from 'vitest';
import { parseClock } from '../../../main/device/facts/clock';
import { Moves } from '../../../main/gate/moves';
import { describeClock } from '../../../shared/device/clock';
import { Secrets } from '../../../shared/redaction/secrets';
import { node } from '../../shared/capture/build';
import { paperPhone } from '../../support/paper-phone';
import { giveUp, paperRun } from '../../support/paper-run';
import { launch, nodeCalled, noScrcpyServer, rig, screenOf, tapOn, watch } from '../device/rig';

type Rig = Awaited<ReturnType<typeof rig>>;
const take = async ({ phone }: Pick<Rig, 'phone'>, steps: object[], options?: Parameters<typeof paperRun>[2]) =>
  (await paperRun({ phone } as ReturnType<typeof paperPhone>, [...steps.map((step) => ({ step })), giveUp], options))
    .turns;

test.each(['dump', 'fast'])(
  'a list and a web page are read whole with the %s reader',
  { tags: 'slow' },
  async (reader) => {
    const rigged = await rig();
    if (reader === 'fast') await rigged.phone.fastReader.enable();
    await launch(rigged.phone, 'com.example.shop');
    const [first, second] = await take(rigged, [{ type: 'read' }, { type: 'read' }]);
    expect(first!.read!.isWhole).toBe(true);
    expect(second!.read).toEqual(first!.read);
    const rows = first!.read!.text.split('\n');
    expect([rows.length, rows[0], rows[14]]).toEqual([
      18,
      'Amul Milk | 500 ml | ₹29 | Add',
      'Basmati Rice | 5 kg | ₹650 | Add',
    ]);
    await launch(rigged.phone, 'Browser');
    await screenOf(rigged.phone);
    const [page] = await take(rigged, [{ type: 'read' }]);
    expect(page!.read).toEqual({
      text: expect.stringMatching(/^Campus\n(.+\n){10}Library \| Contact$/),
      isWhole: true,
    });
  },
);

test('a text is copied, and pasted with its words on the card', async () => {
  const rigged = await rig();
  const { phone, demo } = rigged;
  await launch(phone, 'com.example.notes');
  await tapOn(phone, 'Groceries');
  const [empty, copied, pasted] = await take(rigged, [
    { type: 'paste', target: { id: 'input_3' } },
    { type: 'copy', target: { id: 'input_1' } },
    { type: 'paste', target: { id: 'input_3' } },
  ]);
  expect(empty).toMatchObject({ status: 'invalid', note: expect.stringMatching(/holds no text/) });
  expect([copied!.verdict!.kind, pasted!.verdict!.kind]).toEqual(['verified', 'verified']);
  expect(pasted!.description).toMatch(/^Paste "Groceries" at the end of/);
  expect([demo.state.clipboard, demo.state.apps.notes.draft.tag]).toEqual(['Groceries', 'homeGroceries']);
});

test('what is pasted into a password field is a secret, and is held', async () => {
  const paper = paperPhone([node('EditText', [0, 200, 1080, 300], { password: true, clickable: true })]);
  paper.phone.facts.clipboard = async () => 'hunter22';
  const turns = await take(paper, [{ type: 'paste', target: { id: 'input_1' } }], { approval: 'risky' });
  expect(turns[0]!.proposal!.risk!.kind).toBe('risky');
  expect(JSON.stringify(turns)).not.toContain('hunter22');
  expect(paper.sent).toEqual([]);
});

test.each(['a mirror', 'no mirror'])('a double tap and a pinch zoom the map, with %s', async (mirror) => {
  const rigged = await rig();
  const { phone, demo } = rigged;
  if (mirror === 'a mirror') await watch(phone).shows('scrcpy', { width: 360, height: 780 });
  await launch(phone, 'com.example.map');
  await phone.perform({ type: 'double_tap', point: [180, 400] });
  expect(demo.state.apps.map.zoom).toBe(2);
  await phone.perform({ type: 'pinch', area: [0, 0, 360, 780], zoom: 'out' });
  expect(demo.state.apps.map.zoom).toBeLessThan(1);
  await phone.perform({ type: 'pinch', area: [0, 0, 360, 780], zoom: 'in' });
  expect(demo.state.apps.map.zoom).toBeCloseTo(2, 1);
});

test.each([{}, { scrcpyServer: noScrcpyServer }])('a photo is dragged to the place of another (%#)', async (server) => {
  const rigged = await rig({ server });
  const { phone, demo } = rigged;
  await launch(phone, 'com.example.gallery');
  const [first, second, third, ...rest] = demo.state.apps.gallery.order;
  const drag = { type: 'drag', target: { id: 'button_1' }, to: { id: 'button_3' } };
  expect((await take(rigged, [drag], { approval: 'risky' }))[0]!.proposal!.approvalDue).toBeDefined();
  await take(rigged, [drag]);
  expect(demo.state.apps.gallery.order).toEqual([second, third, first, ...rest]);
});

test('an app is stopped by its name', async () => {
  const rigged = await rig();
  await launch(rigged.phone, 'Notes');
  await nodeCalled(rigged.phone, 'Groceries');
  const [turn] = await take(rigged, [{ type: 'stop_app', app: 'Notes' }]);
  expect(turn).toMatchObject({ stoppedApp: 'com.example.notes', verdict: { kind: 'verified' } });
  expect(rigged.demo.state.foregroundPackage).toBe('com.android.launcher3');
});

test("the time is the phone's own and is asked for once, and a pinch is not offered once scrcpy has failed", async () => {
  const { phone, demo, runs } = await rig({ server: { scrcpyServer: noScrcpyServer } });
  demo.setClock(new Date('2025-03-14T19:00:00Z'), 'Asia/Kolkata');
  const moves = new Moves(phone, new Secrets());
  const { signal } = new AbortController();
  const now = 'Saturday 2025-03-15 00:30 (UTC+05:30)';
  expect(await moves.abilities(signal)).toMatchObject({ now });
  await expect(phone.perform({ type: 'pinch', area: [0, 0, 360, 780], zoom: 'in' })).rejects.toThrow(/needs scrcpy/);
  expect(await moves.abilities(signal)).toEqual({ now, canPinch: false, canUseClipboard: false });
  expect(runs('date')).toBe(1);
  expect(await phone.facts.system()).toMatchObject({ now });
  expect(describeClock(parseClock('1741978800 -0230 NDT\r\n')!)).toBe('Friday 2025-03-14 16:30 NDT (UTC-02:30)');
  expect(parseClock('date: not found')).toBeUndefined();
});
