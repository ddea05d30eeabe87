import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { WindowState } from '../../../main/device/facts/display';
import { scrollStroke } from '../../../main/device/input/scrolling';
import type { Phone } from '../../../main/device/phone';
import type { PhoneAction } from '../../../shared/device/actions';
import type { Point } from '../../../shared/geometry';
import { eventually, hostileText } from './helpers';
import { failure, launch, nodeCalled, nodeWithRole, noScrcpyServer, rig, screenOf, tapOn } from './rig';

const typeAt = (phone: Phone, point: Point, text: string, replace = true) =>
  phone.perform({ type: 'type', point, text, replace });

/** The note "Groceries" is open, with no field focused. */
async function editingNote(options: Parameters<typeof rig>[0] = {}) {
  const rigged = await rig(options);
  const { phone, demo } = rigged;
  await launch(phone, 'com.example.notes');
  await tapOn(phone, 'Groceries');
  const [title, body, tag] = (await screenOf(phone)).nodes.filter(({ role }) => role === 'input').map(({ tap }) => tap);
  return { ...rigged, title: title!, body: body!, tag: tag!, draft: () => demo.state.apps.notes.draft };
}

describe.each(['dump', 'fast'])('typing with the %s reader', (reader) => {
  async function editing(options?: Parameters<typeof rig>[0]) {
    const rigged = await editingNote(options);
    if (reader === 'fast') await rigged.phone.fastReader.enable();
    return rigged;
  }

  test('what looks like shell syntax is typed, and never run', async () => {
    const { demo, phone, title, draft, inputs } = await editing();
    const ranBefore = demo.state.commands.length;
    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => {
        await typeAt(phone, title, text);
        expect(draft().title).toBe(text);
      }),
      { seed: 20240612, numRuns: 15, examples: [['; rm -r /sdcard'], ['100%sure & "$(id)"'], ['ends in \\n']] },
    );
    const ran = demo.state.commands
      .slice(ranBefore)
      .filter(([name, word]) => name !== 'echo' || !word?.startsWith('~tapscope-'));
    expect(ran.filter(([name]) => !['input', 'dumpsys', 'uiautomator'].includes(name!))).toEqual([]);
    expect(inputs).not.toContainEqual({ input: 'key', code: 66 });
  });

  test('adds to the end, replaces, clears, and takes any Unicode', async () => {
    const { demo, phone, title, draft } = await editing({ faults: ['non-ascii-killed'] });
    await typeAt(phone, title, ' list', false);
    expect(draft().title).toBe('Groceries list');
    await typeAt(phone, title, '');
    expect(draft().title).toBe('');
    const body = (await nodeWithRole(phone, 'input', 1)).tap;
    await typeAt(phone, body, `दूध 🥛 héllo\n${'a long line '.repeat(8)}`);
    await typeAt(phone, body, 'end', false);
    expect(draft().body).toBe(`दूध 🥛 héllo\n${'a long line '.repeat(8)}end`);
    await typeAt(phone, body, 'short');
    expect(draft()).toEqual({ title: '', body: 'short', tag: 'home' });
    await eventually(() => expect(demo.processes().join()).not.toContain('scrcpy'));
  });

  test('waits for a keyboard that comes late and moves the field', async () => {
    const { phone, tag, draft } = await editing({ faults: ['keyboard-late'], limits: { keyboardMs: 30_000 } });
    await typeAt(phone, tag, 'errands');
    expect(draft()).toMatchObject({ title: 'Groceries', tag: 'errands' });
  });

  test('never taps through the keyboard, but goes on typing in a field that it has covered', async () => {
    const { phone, title, tag, draft, inputs } = await editing({ faults: ['keyboard-over-field'] });
    await typeAt(phone, title, 'Shopping');
    const sent = inputs.length;
    const covered = failure('under-keyboard', /Press Back/);
    await expect(phone.perform({ type: 'tap', point: tag })).rejects.toMatchObject(covered);
    await expect(typeAt(phone, tag, 'x')).rejects.toMatchObject(covered);
    expect(inputs).toHaveLength(sent);
    await phone.perform({ type: 'key', key: 'back' });
    await typeAt(phone, tag, 'week');
    await typeAt(phone, tag, 'ly', false);
    expect(draft()).toMatchObject({ title: 'Shopping', tag: 'weekly' });
  });
});

test('text with no way in is refused before the phone is touched', async () => {
  const { phone, title, inputs } = await editingNote({ server: { scrcpyServer: noScrcpyServer } });
  inputs.length = 0;
  await expect(typeAt(phone, title, 'héllo')).rejects.toMatchObject(failure('cannot-type', /fast reader.*offline/));
  expect(inputs).toEqual([]);
});

test('after a tap that misses, nothing is typed, not even into the field that has the focus', async () => {
  const { phone, title, draft } = await editingNote({ limits: { keyboardMs: 0 } });
  const { tap: heading } = await nodeCalled(phone, 'Edit note');
  await expect(typeAt(phone, heading, 'x')).rejects.toMatchObject(failure('no-field', /nothing was typed/));
  await typeAt(phone, title, 'Kept');
  await expect(typeAt(phone, heading, 'x')).rejects.toMatchObject({ code: 'no-field' });
  expect(draft().title).toBe('Kept');
});

test('a link that drops in the middle of typing leaves the outcome unknown', async () => {
  const { demo, phone, title, draft } = await editingNote();
  demo.setFault('link-drop', true);
  await expect(typeAt(phone, title, 'x')).rejects.toMatchObject({ code: 'fate-unknown' });
  expect(draft().title).toBe('Groceries');
});

test('a long press, a swipe and a key arrive as such', async () => {
  const { phone, inputs } = await rig();
  await phone.perform({ type: 'long_press', point: [5, 300] });
  await phone.perform({ type: 'swipe', from: [100, 400], to: [100.4, 300], durationMs: 200 });
  await phone.perform({ type: 'key', key: 'home' });
  expect(inputs).toEqual([
    { input: 'long_press', x: 5, y: 300 },
    { input: 'swipe', x: 100, y: 400, toX: 100, toY: 300, durationMs: 200 },
    { input: 'key', code: 3 },
  ]);
});

test('an action that makes no sense is refused, and nothing is sent', async () => {
  const { phone, inputs, runs } = await rig();
  const refusals: [PhoneAction, string][] = [
    [{ type: 'tap', point: [700, 100] }, 'off-screen'],
    [{ type: 'tap', point: [NaN, 100] }, 'off-screen'],
    [{ type: 'swipe', from: [9, 99], to: [9, 199], durationMs: -1 }, 'bad-input'],
    [{ type: 'scroll', region: [0, 0, 360, 50], direction: 'down' }, 'off-screen'],
    [{ type: 'scroll_to', region: [0, 0, 360, 780], direction: 'down', text: ' ', maxSwipes: 8 }, 'bad-input'],
    [{ type: 'set_progress', slider: [0, 300, 360, 340], percent: 101 }, 'bad-input'],
    [{ type: 'open_link', url: '--user 10' }, 'bad-input'],
    [{ type: 'open_link', url: 'nobody://here' }, 'not-found'],
    [{ type: 'launch_app', app: 'Solitaire' }, 'not-found'],
  ];
  for (const [action, code] of refusals) await expect(phone.perform(action)).rejects.toMatchObject({ code });
  expect([inputs, runs('am')]).toEqual([[], 0]);
});

test('blocked input names the switch that allows it', async () => {
  const { phone } = await rig({ faults: ['blocked-input'] });
  await expect(phone.perform({ type: 'tap', point: [5, 300] })).rejects.toMatchObject(
    failure('input-blocked', /USB debugging \(Security settings\)/),
  );
});

describe('scrolling', () => {
  const windowState: WindowState = {
    size: { width: 1080, height: 2400 },
    densityDpi: 480,
    focus: {},
    keyboard: { shown: false },
  };

  test('a stroke is slow, and keeps off the edges and the keyboard', () => {
    const whole = [0, 0, 1080, 2400] as const;
    expect(scrollStroke(whole, 'down', windowState)).toEqual({ from: [540, 1834], to: [540, 566], durationMs: 939 });
    expect(scrollStroke(whole, 'left', windowState)).toMatchObject({ from: [302, 1200], to: [778, 1200] });
    const keyboard = { shown: true, bounds: [0, 1400, 1080, 2400] } as const;
    expect(scrollStroke(whole, 'down', { ...windowState, keyboard })).toMatchObject({
      from: [540, 1149],
      to: [540, 395],
    });
    expect(() => scrollStroke([0, 1500, 1080, 2000], 'up', { ...windowState, keyboard })).toThrow(/keyboard covers/);
  });

  test('to a text stops when it shows, at the list’s end, and at the most swipes allowed', async () => {
    const { demo, phone } = await rig();
    await launch(phone, 'com.android.settings');
    demo.rotate(1);
    const { bounds: region } = await nodeWithRole(phone, 'list');
    const to = (text: string, direction: 'up' | 'down', maxSwipes = 20) =>
      phone.perform({ type: 'scroll_to', region, direction, text, maxSwipes });
    await expect(to('About phone', 'down', 1)).rejects.toMatchObject(failure('not-found', /did not show in 1 swipe\./));
    expect((await to('about PHONE', 'down')).note).toMatch(/shows after \d/);
    expect((await to('About phone', 'down')).note).toMatch(/already showing/);
    await expect(to('No such row', 'up')).rejects.toMatchObject(
      failure('not-found', /The list ended after \d swipes up/),
    );
    expect((await screenOf(phone)).text).toContain('Network & internet');
  });
});

test.each(['dump', 'fast'])('a slider is set, with the %s reader', async (reader) => {
  const { demo, phone } = await rig();
  if (reader === 'fast') await phone.fastReader.enable();
  await launch(phone, 'com.android.settings');
  await tapOn(phone, 'Sound & vibration');
  const { bounds: slider } = await nodeWithRole(phone, 'slider');
  for (const percent of [55, 100, 0, 13]) {
    const { note } = await phone.perform({ type: 'set_progress', slider, percent });
    if (reader === 'fast') expect(note).toMatch(new RegExp(`reads ${percent}\\b`));
    await tapOn(phone, 'Save');
    expect(demo.state.apps.settings.mediaVolume).toBe(percent);
  }
});

describe('launching', () => {
  test('by name and by package, with the names asked for once', async () => {
    const { demo, phone, runs } = await rig();
    expect(await launch(phone, 'com.android.settings')).toEqual({ note: 'com.android.settings is in front.' });
    expect(runs('app_process')).toBe(0);
    await launch(phone, 'NOTES');
    expect(demo.state.foregroundPackage).toBe('com.example.notes');
    expect(await phone.facts.apps()).toContainEqual({ packageName: 'com.example.notes', name: 'Notes' });
    expect(runs('app_process')).toBe(1);
  });

  test('with no scrcpy server, a name is still found in a package', async () => {
    const { demo, phone } = await rig({ server: { scrcpyServer: noScrcpyServer } });
    await launch(phone, 'Notes');
    expect(demo.state.foregroundPackage).toBe('com.example.notes');
  });

  test('a failure that exits 0 is still a failure', async () => {
    const { phone } = await rig({ faults: ['am-start-exit-0'] });
    await expect(launch(phone, 'com.example.notes')).rejects.toMatchObject(failure('launch-failed', /\(Error/));
  });

  test('an app that starts behind the lock screen is not taken to be in front', async () => {
    const { demo, phone } = await rig({ limits: { focusMs: 0 } });
    demo.lock();
    await expect(launch(phone, 'com.example.notes')).rejects.toMatchObject(failure('launch-failed', /Unlock/));
  });

  test('a link reaches its app whole', async () => {
    const { demo, phone } = await rig();
    const url = `shop://search?a=1&b='$(id)';c`;
    await phone.perform({ type: 'open_link', url });
    expect(demo.state.commands.find(([name]) => name === 'am')).toContain(url);
    expect(demo.state.foregroundPackage).toBe('com.example.shop');
  });

  test('a link that would open the chooser is not opened', async () => {
    const { phone, runs } = await rig();
    const opening = phone.perform({ type: 'open_link', url: 'https://music.example/' });
    await expect(opening).rejects.toMatchObject(failure('ambiguous', /Several apps open https:/));
    expect(runs('am')).toBe(0);
  });
});
