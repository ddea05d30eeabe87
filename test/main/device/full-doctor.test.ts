import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { DemoPhone } from '../../../main/demo-phone';
import { findPageRows, findRow, findSearchButton } from '../../../main/device/doctor/full/controls';
import { hasScrolledDown, isOtherPage, showsTitleOf } from '../../../main/device/doctor/full/evidence';
import { examineFully } from '../../../main/device/doctor/full/examine';
import type { Phone } from '../../../main/device/phone';
import { parseCapture } from '../../../shared/capture/parse';
import type { PhoneAction } from '../../../shared/device/actions';
import type { DoctorCheck } from '../../../shared/device/phones';
import { corpusPath, hasCorpus } from '../../support/corpus';
import { hubOn, launch, rig } from './rig';

const NEVER = new AbortController().signal;
const named = (checks: DoctorCheck[], result: string) =>
  checks.filter((check) => check.result === result).map(({ name }) => name);
const detailOf = (checks: DoctorCheck[], name: string) => checks.find((check) => check.name === name)?.detail;
const shell = (phone: Phone, command: string) => phone.perform({ type: 'shell', command });

function lasting({ state }: DemoPhone) {
  const { settings, packages, rotation, clipboard, foregroundPackage, apps, keyboardShown } = state;
  return { settings, packages, rotation, clipboard, foregroundPackage, apps, keyboardShown };
}

/** Puts `perform` between the doctor and the phone. */
function intercept(phone: Phone, perform: (action: PhoneAction, send: Phone['perform']) => Promise<object>) {
  const send = phone.perform.bind(phone);
  phone.perform = (action) => perform(action, send);
}

test('every trial holds by both readers, and the phone is left as it was', { tags: 'slow' }, async () => {
  const { demo, phone } = await rig();
  await launch(phone, 'Notes');
  await shell(phone, 'settings put system accelerometer_rotation 1; settings delete system user_rotation');
  const before = lasting(demo);
  const checks = await examineFully(phone, { fastReader: true }, NEVER);
  const trials = ['Read', 'Tap', 'Back', 'Scroll', 'Type', 'Append', 'Clear', 'Rotate'];
  expect(checks.filter(({ result }) => result !== 'ok')).toEqual([]);
  expect(named(checks, 'ok')).toEqual([
    'Ready for trials',
    ...trials.map((trial) => `${trial} by dump`),
    'Start fast reader',
    ...trials.map((trial) => `${trial} by fast reader`),
    'Put back',
  ]);
  expect(detailOf(checks, 'Rotate by dump')).toMatch(/780x360, and a tap opens a page/);
  expect(lasting(demo)).toEqual(before);
  expect(phone.info().reader.fast).toBe('not-installed');
});

test('blocked input is named once, and a fast reader that was on is on again', async () => {
  const { demo, phone } = await rig({ faults: ['blocked-input'] });
  await phone.fastReader.enable();
  const before = lasting(demo);
  const checks = await examineFully(phone, { fastReader: false }, NEVER);
  expect(named(checks, 'failed')).toEqual(['Tap by dump']);
  expect(detailOf(checks, 'Tap by dump')).toMatch(/blocks input.*Security settings/);
  expect(named(checks, 'ok')).toEqual(expect.arrayContaining(['Read by dump', 'Read by fast reader', 'Put back']));
  expect(lasting(demo)).toEqual(before);
  expect(phone.info().reader.fast).toBe('running');
});

test('input that is dropped without a word fails, and nothing is installed without agreement', async () => {
  const { phone, runs } = await rig();
  intercept(phone, async (action, send) => (action.type === 'shell' ? send(action) : {}));
  const checks = await examineFully(phone, { fastReader: false }, NEVER);
  expect(named(checks, 'failed')).toEqual(['Tap by dump', 'Scroll by dump', 'Type by dump', 'Rotate by dump']);
  expect(detailOf(checks, 'Start fast reader')).toMatch(/only if you agree/);
  expect(runs('pm', 'install')).toBe(0);
});

test('an append that erases the field is told apart', async () => {
  const { phone } = await rig();
  intercept(phone, (action, send) => send(action.type === 'type' ? { ...action, replace: true } : action));
  const checks = await examineFully(phone, { fastReader: false }, NEVER);
  expect(named(checks, 'failed')).toEqual(['Append by dump']);
  expect(detailOf(checks, 'Append by dump')).toMatch(/erased/);
});

test.each([
  ['typed', (action: PhoneAction) => action.type === 'type'],
  ['turned', (action: PhoneAction) => action.type === 'shell' && action.command.endsWith('user_rotation 1')],
])('a stop just after the phone was %s on puts it back', async (moment, isMoment) => {
  const { demo, phone } = await rig();
  const before = lasting(demo);
  const stop = new AbortController();
  const typed: string[] = [];
  intercept(phone, (action, send) => {
    if (action.type === 'type') typed.push(action.text);
    return send(action).finally(() => isMoment(action) && stop.abort());
  });
  const checks = await examineFully(phone, { fastReader: true }, stop.signal);
  expect(checks.slice(-2)).toMatchObject([{ name: 'The rest' }, { name: 'Put back', result: 'ok' }]);
  expect(typed).toEqual(moment === 'typed' ? ['tapscope', ''] : ['tapscope', ' 42', '']);
  expect(lasting(demo)).toEqual(before);
});

test('what cannot be put back is listed to do by hand', async () => {
  const { demo, phone } = await rig();
  intercept(phone, (action, send) => send(action).finally(() => demo.state.rotation === 1 && demo.unplug()));
  const checks = await examineFully(phone, { fastReader: false }, NEVER);
  expect(checks.at(-1)).toMatchObject({ result: 'failed', detail: expect.stringMatching(/switch auto-rotate off/) });
});

test("Appium's own copy of the fast reader is left alone", async () => {
  const { demo, phone } = await rig({ faults: ['blocked-input'] });
  await phone.fastReader.enable();
  await phone.fastReader.release();
  const unaware = (await hubOn(demo.port)).hub.choose();
  const checks = await examineFully(unaware, { fastReader: true }, NEVER);
  expect(detailOf(checks, 'Start fast reader')).toMatch(/Appium's own copy/);
  expect(demo.state.packages).toContain('io.appium.uiautomator2.server');
});

test('a second display does not draw Settings away from the taps', async () => {
  const { phone } = await rig({ faults: ['second-display'] });
  expect(named(await examineFully(phone, { fastReader: false }, NEVER), 'failed')).toEqual([]);
});

test('a locked phone is not touched', async () => {
  const { demo, phone, inputs } = await rig();
  demo.lock();
  const checks = await examineFully(phone, { fastReader: true }, NEVER);
  expect(checks[0]).toMatchObject({ result: 'failed', detail: expect.stringMatching(/Unlock it/) });
  expect(inputs).toEqual([]);
});

describe.skipIf(!hasCorpus)('in real Settings apps', () => {
  const load = (name: string) => parseCapture(readFileSync(corpusPath(name), 'utf8'));

  test.each([
    ['screens/settings-home-pixel-2025.xml', /^Sound/, 'search_action_bar'],
    ['screens/appium-settings-home.xml', /^Apps/, 'search_action_bar'],
    ['sequences/settings-airplane-mode/02.xml', /^Notifications/, 'search_action_bar'],
    // This format does not say what can be tapped, so the search would be opened by its intent.
    ['screens/droidrun-settings-zh-wrapped.json', /^电池/, undefined],
  ])('a row and the search are found in %s', (name, row, search) => {
    expect(findRow(load(name))?.label).toMatch(row);
    expect(findSearchButton(load(name))?.resourceId).toBe(search);
  });

  test.each([
    ['screens/miui-display-settings.xml', /^(Light|Dark) mode/],
    ['sequences/vivo-display-settings/01.xml', /自动调节屏幕亮度|竖屏锁定/],
    ['sequences/settings-airplane-mode/03.xml', /Airplane/],
    ['sequences/settings-wifi-toggle/01.xml', /^Wi.Fi$/],
  ])('no switch or choice is taken for a row in %s', (name, switches) => {
    const rows = findPageRows(load(name)).map(({ label }) => label);
    expect(rows.length).toBeGreaterThan(0);
    expect(rows.filter((label) => switches.test(label))).toEqual([]);
  });

  test('a page that opened is told from one that only changed', () => {
    const [home, page, changed] = ['02', '03', '04'].map((n) => load(`sequences/settings-airplane-mode/${n}.xml`));
    expect(isOtherPage(home!, page!)).toBe(true);
    expect(showsTitleOf(page!, findPageRows(home!)[0]!)).toBe(true);
    expect(isOtherPage(page!, changed!)).toBe(false);
    expect(hasScrolledDown(home!, home!)).toBe(false);
  });
});
