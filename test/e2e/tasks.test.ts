import { DOMParser } from '@xmldom/xmldom';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { select } from 'xpath';
import { adbEnv, runCli, startCli } from '../support/cli';
import { runOnDemo } from '../support/cli-run';
import { corpusPath, hasCorpus } from '../support/corpus';
import { done, launch, type Shown, startJsonServer, startModelServer, tap } from '../support/model-server';

const verdicts = (report: { turns: { verdict?: { kind: string } }[] }) =>
  report.turns.map((turn) => turn.verdict?.kind);

test('open Alumni, which lies in a closed drawer', async () => {
  const { state, report, status, model } = await runOnDemo([
    launch('Browser'),
    tap('Menu', { appears: 'Alumni' }),
    tap('Alumni', { appears: 'university.example/alumni' }),
    done({ appears: 'university.example/alumni' }),
  ]);
  expect(model.shown[1]!.screen).toMatch(/^off screen: /m);
  expect(state.apps.browser.url).toBe('https://university.example/alumni');
  expect(verdicts(report)).toEqual(['verified', 'verified', 'verified', 'verified']);
  expect([status, report.outcome, report.steps, report.tokens]).toEqual([0, 'completed', 3, 440]);
});

test('add one 500 ml milk', async () => {
  const { state, report } = await runOnDemo([
    launch('Shop'),
    tap('Add', { appears: 'View cart' }, '500 ml'),
    done({ appears: 'View cart' }),
  ]);
  expect(state.apps.shop.cart).toEqual({ 'amul-milk-500-ml': 1 });
  expect(report.outcome).toBe('completed');
});

test('delete a note through its dialog', async () => {
  const { state, report } = await runOnDemo([
    launch('Notes'),
    (shown: Shown) => ({
      step: { type: 'long_press', target: shown.target('Old draft') },
      expect: [{ appears: 'Delete this note?' }],
    }),
    tap('Delete', { gone: 'Delete this note?' }),
    done({ appears: 'Groceries' }, { gone: 'Old draft' }),
  ]);
  expect(state.apps.notes.notes.map(({ title }) => title)).toEqual(['Groceries', 'Trip ideas']);
  expect(report.outcome).toBe('completed');
});

test('open the car photo: a look brings the picture, and visual evidence is left to the user', async () => {
  const { state, report, model } = await runOnDemo(
    [
      launch('Gallery'),
      (shown: Shown) => ({ step: { type: 'look', target: shown.nth('button', 5) } }),
      (shown: Shown) => ({ step: { type: 'tap', target: shown.nth('button', 5) } }),
      done({ visual: 'Is a car on show?' }),
      { answer: 'yes' },
      { answer: 'no' },
    ],
    { flags: ['--vision'] },
  );
  expect(model.shown[2]!.images).toHaveLength(2);
  expect(state.apps.gallery.open).toBe('car');
  expect(report).toMatchObject({ outcome: 'needs_user', reason: expect.stringContaining('visual') });
});

test('set the slider to 55, which is not done until it is saved', { tags: 'slow' }, async () => {
  const at55 = { control: 'Media volume', value: 55 };
  const { state, report } = await runOnDemo([
    launch('Settings'),
    tap('Sound & vibration', { appears: 'Media volume' }),
    (shown: Shown) => ({ step: { type: 'set_progress', target: shown.nth('slider'), value: 55 } }),
    done(at55),
    tap('Save'),
    done(at55),
  ]);
  expect(report.turns[3].verdict).toMatchObject({ kind: 'failed', why: expect.stringContaining('not saved') });
  expect(state.apps.settings.mediaVolume).toBe(55);
  expect(report.outcome).toBe('completed');
});

test('play a track by deep link, after a link that would bring the chooser is refused', async () => {
  const open = (url: string) => ({ step: { type: 'open_link', url }, expect: [{ media: 'playing' }] });
  const { state, report, taps } = await runOnDemo([
    open('https://music.example/track/night-drive'),
    open('music://track/night-drive'),
    done({ media: 'playing' }, { appears: 'Night Drive' }),
  ]);
  expect(verdicts(report)).toEqual(['failed', 'verified', 'verified']);
  expect(state.apps.music).toEqual({ trackId: 'night-drive', playing: true });
  expect(taps).toEqual([]);
});

test('recenter the map, where Moondream points; several points are never guessed among', async () => {
  const icon = { x: 957 / 1080, y: 2214 / 2400 };
  const moondream = await startJsonServer(({ body }) => ({
    points: body.object === 'an icon' ? [icon, { x: 0.5, y: 0.5 }] : [icon],
  }));
  const visualTap = (target: string) => ({ step: { type: 'visual_tap', target }, expect: [{ pixels: 'screen' }] });
  const { state, report, taps } = await runOnDemo(
    [launch('Map'), visualTap('an icon'), visualTap('the recenter icon'), done({ app: 'Map' })],
    { settings: { grounding: { by: 'moondream', moondreamUrl: moondream.url } } },
  );
  expect(report.turns[1]).toMatchObject({ status: 'invalid', note: expect.stringContaining('2 places match') });
  expect(report.turns[2].verdict).toMatchObject({ kind: 'verified', results: [{ visual: true }] });
  expect(moondream.requests[1]).toMatchObject({
    path: '/v1/point',
    body: { image_url: expect.stringMatching(/^data:image\/jpeg/) },
  });
  expect(taps).toEqual([{ input: 'tap', x: 957, y: 2214 }]);
  expect(state.apps.map.offset).toEqual([0, 0]);
});

test('switch to the front camera', async () => {
  const facesFront = { appears: 'Switch to back camera' };
  const { state, report } = await runOnDemo([
    launch('Camera'),
    tap('Switch to front camera', facesFront),
    done(facesFront),
  ]);
  expect(state.apps.camera.facing).toBe('front');
  expect(report.outcome).toBe('completed');
});

test.skipIf(!hasCorpus)('on real captures, each tap lands inside the real bounds of its control', async () => {
  const screens = corpusPath('sequences/settings-airplane-mode');
  const phone = startCli(['demo-phone', '--port', '0', '--screens', screens]);
  expect(await phone.firstLine()).toBe('ready');
  await expect.poll(() => phone.stderr).toMatch(/:\d+\n/);
  const port = Number(/:(\d+)\n/.exec(phone.stderr)![1]);
  const model = await startModelServer([
    tap('Settings', { appears: 'Network & internet' }),
    tap('Network & internet', { appears: 'Airplane mode' }),
    tap('Airplane mode'),
    done({ control: 'Airplane mode', checked: true }),
  ]);
  const flags = ['--approve', 'never', '--base-url', model.url, '--model', 'test-model', '--json'];
  const run = await runCli(['run', 'Turn on airplane mode', ...flags], adbEnv(port));
  const taps = phone.stdout.match(/^.*"tap".*$/gm)!.map((line) => JSON.parse(line));
  expect([run.status, run.json().outcome, taps.length]).toEqual([0, 'completed', 3]);
  // Read with no help from our own parser: the clickable nodes that hold each text.
  ['Settings', 'Network & internet', 'Airplane mode'].forEach((text, index) => {
    const xml = new DOMParser().parseFromString(readFileSync(`${screens}/0${index + 1}.xml`, 'utf8'), 'text/xml');
    const { x, y } = taps[index];
    const hit = select(`//node[@text="${text}"]/ancestor-or-self::node[@clickable="true"][1]/@bounds`, xml as never);
    const boxes = (hit as Attr[]).map(({ value }) => value.match(/\d+/g)!.map(Number));
    expect(boxes.some(([left, top, right, bottom]) => x >= left! && x < right! && y >= top! && y < bottom!)).toBe(true);
  });
});
