import { describe, expect, test } from 'vitest';
import { pointOnSlider, surfaceOf } from '../../../shared/device/finger';
import { centreOf } from '../../../shared/geometry';
import type { Phone } from '../../../main/device/phone';
import { failure, launch, nodeWithRole, noScrcpyServer, rig, screenOf, tapOn } from './rig';

const inFront = async (phone: Phone) => (await phone.facts.system()).packageName;

describe('adding text with the fast reader', () => {
  async function newNote(options?: Parameters<typeof rig>[0]) {
    const { phone, demo, ...rigged } = await rig(options);
    await phone.fastReader.enable();
    await launch(phone, 'com.example.notes');
    await tapOn(phone, 'New note');
    const { tap: point } = await nodeWithRole(phone, 'input');
    const add = (text: string) => phone.perform({ type: 'type', point, text, replace: false });
    return { ...rigged, demo, phone, add, title: () => demo.state.apps.notes.draft.title };
  }

  test('keeps what a hinted field holds, to the last space, and never takes the hint for text', async () => {
    const { add, title } = await newNote({ server: { scrcpyServer: noScrcpyServer } });
    for (const text of [' a  <b> & ', 'दूध 🥛 ', 'end']) await add(text);
    expect(title()).toBe(' a  <b> & दूध 🥛 end');
  });

  test('keeps text that happens to equal the hint', async () => {
    const { add, title } = await newNote();
    await add('Title');
    await add(' deed');
    expect(title()).toBe('Title deed');
  });

  test('presses no Enter when the old and the new text together end in a backslash and an n', async () => {
    const { add, title, inputs } = await newNote();
    await add('C:\\');
    await add('n');
    expect(title()).toBe('C:\\n');
    expect(inputs).not.toContainEqual({ input: 'key', code: 66 });
  });
});

test('a verified app link opens its app, and another page of the web the browser', async () => {
  const { demo, phone } = await rig();
  await phone.perform({ type: 'open_link', url: 'https://shop.example/cart' });
  expect(demo.state.foregroundPackage).toBe('com.example.shop');
  await phone.perform({ type: 'open_link', url: 'https://news.example/' });
  expect(demo.state.foregroundPackage).toBe('com.example.browser');
});

describe.each(['samsung-windows', 'vivo-windows'] as const)('under %s', (fault) => {
  test('the PIN pad is the system’s, and no launch passes it', async () => {
    const { demo, phone } = await rig({ faults: [fault], limits: { focusMs: 0 } });
    await launch(phone, 'com.example.notes');
    demo.lock();
    expect(await inFront(phone)).toBe('com.android.systemui');
    await expect(launch(phone, 'com.example.notes')).rejects.toMatchObject(failure('launch-failed', /Unlock/));
  });

  test('a secure window is told from a plain one', async () => {
    const { demo, phone } = await rig({ faults: [fault] });
    const screenshotCheck = async () => JSON.stringify(await phone.examine({ input: false }));
    expect(await screenshotCheck()).not.toContain('FLAG_SECURE');
    demo.setFault('secure-screen', true);
    expect(await screenshotCheck()).toContain('FLAG_SECURE');
  });
});

test('a hung app is not in front until its dialog is answered', async () => {
  const { demo, phone } = await rig({ limits: { focusMs: 0 } });
  await launch(phone, 'com.example.notes');
  demo.setFault('app-not-responding', true);
  expect((await phone.capture({})).facts).toMatchObject({ packageName: 'android', activity: undefined });
  await expect(launch(phone, 'com.example.notes')).rejects.toMatchObject(
    failure('launch-failed', /Not Responding: com.example.notes.*Answer that dialog/),
  );
  await tapOn(phone, 'Wait');
  expect(await inFront(phone)).toBe('com.example.notes');
});

describe('while a second display has the focus', () => {
  test('the app in front is the main display’s, and so is the one that Back leaves', async () => {
    const { demo, phone } = await rig();
    await launch(phone, 'com.android.settings');
    demo.setFault('second-display', true);
    expect(await inFront(phone)).toBe('com.android.settings');
    await phone.perform({ type: 'key', key: 'back' });
    expect(demo.state.foregroundPackage).not.toBe('com.android.settings');
  });

  test('apps and links open where the taps go', async () => {
    const { demo, phone } = await rig({ faults: ['second-display'] });
    await launch(phone, 'com.example.notes');
    await tapOn(phone, 'Groceries');
    expect((await screenOf(phone)).text).toContain('Edit note');
    demo.setFault('second-display', true);
    await phone.perform({ type: 'open_link', url: 'shop://cart' });
    expect(demo.state.foregroundPackage).toBe('com.example.shop');
  });
});

describe('with a work profile', () => {
  test('an app that is only there is listed and launched, past a profile that is closed to adb', async () => {
    const { demo, phone } = await rig({ faults: ['work-profile'] });
    const packages = (await phone.facts.apps()).map(({ packageName }) => packageName);
    expect(packages.filter((name) => /notes|shop/.test(name)).sort()).toEqual([
      'com.example.notes',
      'com.example.shop',
    ]);
    expect(await launch(phone, 'Notes')).toEqual({ note: 'com.example.notes is in front, in the work profile.' });
    expect(demo.state).toMatchObject({ foregroundPackage: 'com.example.notes', foregroundUser: 10 });
  });

  test('of an app in both, the personal copy opens unless the other is asked for', async () => {
    const { demo, phone } = await rig({ faults: ['work-profile'] });
    for (const [app, foregroundUser] of [
      ['Shop (work)', 10],
      ['Shop', 0],
      ['com.example.shop (Work)', 10],
    ] as const) {
      await launch(phone, app);
      expect(demo.state).toMatchObject({ foregroundPackage: 'com.example.shop', foregroundUser });
    }
    await expect(launch(phone, 'Music (work)')).rejects.toMatchObject(failure('not-found', /in no work profile/));
  });
});

describe('a slider in a right-to-left language', () => {
  test.each([
    ['is set by the dump reader', false, []],
    ['is set by the fast reader', true, []],
    ['is set while another display has the focus', false, ['second-display']],
    ['that the app does not mirror is set by the value read back', true, ['unmirrored-sliders']],
  ] as const)('%s', async (_name, fast, faults) => {
    const { demo, phone } = await rig({ faults: ['right-to-left'] });
    if (fast) await phone.fastReader.enable();
    await launch(phone, 'com.android.settings');
    await tapOn(phone, 'Sound & vibration');
    const { bounds: slider } = await nodeWithRole(phone, 'slider');
    const { size, facts } = await phone.capture({});
    // The overlay and the exports place the finger from the capture alone.
    expect(pointOnSlider(slider, 80, surfaceOf(size, facts))[0]).toBeLessThan(centreOf(slider)[0]);
    for (const percent of [80, 0, 100, 7]) {
      for (const fault of faults) demo.setFault(fault, true);
      await phone.perform({ type: 'set_progress', slider, percent });
      await tapOn(phone, 'Save');
      expect(demo.state.apps.settings.mediaVolume).toBe(percent);
    }
  });
});
