import { loadImage } from '@napi-rs/canvas';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { runCli, startCli } from '../../support/cli';
import { scratchDir } from '../../support/scratch';
import { FIRST_ICON, writeSwappedIcons } from '../../support/swapped-icons';
import { phoneAndEnv } from '../../support/window';
import { approves, idIn, startClient } from './client';

test('it offers its tools and prompts, reads the phone, and refuses bad calls with a code', async () => {
  const { phone, env, inputs } = await phoneAndEnv();
  const { client, call, ok, json } = await startClient(env);
  expect(
    (await client.listTools()).tools
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe(
    'audit clear copy devices double_tap drag explain hierarchy key launch_app logcat long_press map map_diff media open_link paste pinch pull_file read ' +
      'run_flow save_flow screenshot scroll_to set_progress status stop_app swipe tap tap_text type wait_for',
  );
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['ui_test', 'accessibility_audit']);
  const prompt = await client.getPrompt({ name: 'ui_test', arguments: { scenario: 'Buy tea', app: 'Shop' } });
  expect(JSON.stringify(prompt.messages)).toMatch(/Buy tea.*Open Shop/);

  expect((await json('devices')).phones).toMatchObject([{ serial: phone.serial, state: 'ready', inUse: true }]);
  const status = await json('status', { apps: true });
  expect(status).toMatchObject({ packageName: 'com.android.launcher3', approve: 'risky', tapscopeOpen: false });
  expect(status.apps).toContainEqual({ packageName: 'com.example.shop', name: 'Shop' });
  expect(await json('map_diff')).toMatchObject({ first: true, added: expect.arrayContaining(['button_2 "Shop"']) });
  expect(await json('map_diff')).toMatchObject({ since: expect.stringMatching(/^\d{4}-/), changed: [] });
  expect(await ok('map', { filter: 'shop' })).toBe('app com.android.launcher3\nbutton_2 "Shop"');
  expect(await ok('map')).toContain('°C');
  expect(await ok('map', { onlyClickable: true })).not.toContain('°C');

  const [icon] = (await json('hierarchy', { filter: 'shop' })).nodes;
  const [left, top, right, bottom] = icon.bounds;
  expect(icon.centre[0]).toBeCloseTo((left + right) / 2, -0.5);
  expect(icon.centre[1]).toBeCloseTo((top + bottom) / 2, -0.5);
  expect(await json('hierarchy', { limit: 2 })).toMatchObject({ nextOffset: 2, nodes: [{ raw: 0 }, { raw: 1 }] });
  const [picture] = (await call('screenshot')).content;
  expect(await loadImage(Buffer.from((picture as { data: string }).data, 'base64'))).toMatchObject({ height: 1280 });
  expect(await ok('audit')).toMatch(/^# Accessibility audit of com.android.launcher3(?![^]*Not checked)/);
  const miss = await json('explain', { query: 'onView(withText("SHOP"))' });
  expect(miss).toMatchObject({ cause: 'near-miss', raw: icon.raw, id: 'button_2', part: 'withText("SHOP")' });
  expect(await json('explain', { query: 'button_2' })).toMatchObject({ cause: 'ok', id: 'button_2' });
  const was = join(scratchDir(), 'passing.xml');
  const icons = writeSwappedIcons(scratchDir());
  await runCli(['phone', 'save', was], env);
  writeFileSync(was, readFileSync(was, 'utf8').replaceAll('"Shop"', '"Shop online"'));
  expect(await json('explain', { query: 'text=Shop online', was })).toMatchObject({
    cause: 'changed',
    id: 'button_2',
    worksOnBoth: true,
  });
  expect(await json('explain', { query: 'text=Shop', file: was })).toMatchObject({ cause: 'near-miss', raw: icon.raw });
  expect(await json('explain', { query: FIRST_ICON, was: icons.was, file: icons.now })).toMatchObject({ raw: 4 });
  expect(await json('media')).toEqual({ sessions: [] });

  for (const [name, input, code, says] of [
    ['shell', { command: 'ls' }, 'unknown-tool', '--allow-shell'],
    ['install', { path: 'a.apk' }, 'unknown-tool', '--allow-shell'],
    ['tap_text', { query: 'Shop', exakt: true }, 'bad-input', 'takes query, exact'],
    ['tap', { id: 'button_1', x: 3, y: 4 }, 'bad-input', 'either id'],
    ['tap', { x: 0.5, y: 900 }, 'bad-input', 'mixes'],
    ['tap', { x: 5000, y: 900 }, 'invalid-step', 'outside the 1080x2400'],
    ['tap', { id: 'button_99' }, 'unknown-id', 'button_2 "Shop"'],
    ['tap_text', { query: 'Sho', exact: true }, 'not-found', 'scroll_to'],
    ['explain', { query: 'Shop', was: '-' }, 'unreadable', 'no such file'],
    ['type', { text: 'a' }, 'no-field', 'Give the id'],
    ['type', { id: 'button_2', text: 'a' }, 'invalid-step', 'does not support type'],
    ['launch_app', { app: 'Nope' }, 'not-found', 'status lists them'],
    ['wait_for', { query: 'Nope', timeoutSeconds: 0.1 }, 'timeout', 'did not show'],
    ['devices', { use: 'other' }, 'no-phone', phone.serial],
    ['pull_file', { path: '/sdcard/none' }, 'not-found', 'could not be read'],
  ] as const) {
    expect(await call(name, input), name).toMatchObject({ isError: true, code, text: expect.stringContaining(says) });
  }
  expect(inputs.filter(({ input }) => input !== 'key')).toEqual([]);

  await ok('tap', { x: icon.centre[0] / 1080, y: icon.centre[1] / 2400 });
  expect(inputs.at(-1)).toMatchObject({ input: 'tap', x: icon.centre[0], y: icon.centre[1] });
  expect(await json('map_diff')).toMatchObject({
    added: expect.arrayContaining([expect.stringMatching(/^button_\d+ "Add" in "Oat Milk/)]),
    removed: expect.arrayContaining(['button_2 "Shop"']),
  });
  expect(await ok('logcat', { text: 'Displayed com.example.shop', limit: 1 })).toContain('.MainActivity');

  phone.unplug();
  expect(await call('key', { key: 'home' })).toMatchObject({ code: expect.stringMatching(/disconnected|no-phone/) });
  phone.plug();
  await expect.poll(async () => (await call('key', { key: 'home' })).text).toContain('app com.android.launcher3');
});

test('each action reaches the phone, and answers with what changed', async () => {
  const { phone, env, inputs } = await phoneAndEnv();
  const { call, ok } = await startClient(env, ['--approve', 'never']);
  const shop = await ok('open_link', { url: 'shop://store' });
  const search = idIn(shop, 'Search');
  expect(await call('tap_text', { query: 'Add' })).toMatchObject({ code: 'ambiguous' });
  expect(await ok('swipe', { direction: 'up' })).toMatch(/Sent: Scroll down[^]*added text "Black Grapes"/);
  expect(await ok('scroll_to', { query: 'Oat Milk', direction: 'up' })).toContain('verified');
  expect(await ok('type', { id: search, text: 'eggs' })).toMatch(new RegExp(`changed ${search} .*empty -> "eggs"`));
  expect(phone.state.apps.shop.query).toBe('eggs');
  await ok('clear');
  expect(phone.state.apps.shop.query).toBe('');
  await ok('long_press', { x: 300, y: 150 });
  expect(inputs.at(-1)).toMatchObject({ x: 300, y: 150, input: 'long_press' });
  await ok('swipe', { x: 200, y: 150, toX: 600, toY: 150 });
  expect(inputs.at(-1)).toMatchObject({ input: 'swipe' });

  await ok('launch_app', { app: 'Settings' });
  const sound = await ok('tap_text', { query: 'Sound' });
  await ok('set_progress', { id: /slider_\d+/.exec(sound)![0], value: 20 });
  expect(await ok('tap_text', { query: 'Save', expect: 'Not there' })).toContain('failed: Expected: "Not there" shows');
  expect(Math.abs(phone.state.apps.settings.mediaVolume - 20)).toBeLessThan(4);
  expect(await ok('wait_for', { query: 'Not saved', gone: true })).toContain('is gone');

  // The same key twice on a screen that does not change, which Tapscope's own model would be refused.
  await ok('key', { key: 'volume_up' });
  expect(await ok('key', { key: 'volume_up' })).toContain('Nothing changed');
});

test('a password is held, reaches the phone, and is in no answer and no stored file', async () => {
  const { phone, env } = await phoneAndEnv();
  const asked: string[] = [];
  const { ok, client } = await startClient(env, [], { elicit: (message) => (asked.push(message), approves()) });
  await ok('open_link', { url: 'https://university.example/sign-in' });
  const form = await ok('wait_for', { query: 'Continue' });
  const answer = await ok('type', { id: /(input_\d+) .*password/.exec(form)![1], text: 'hunter2-kettle' });
  expect(phone.state.apps.browser.form.password).toBe('hunter2-kettle');
  expect(asked.at(-1)).toContain('It types a secret.');
  const seen = [answer, ...asked, await ok('hierarchy')];
  await client.close();
  const stored = readdirSync(env.TAPSCOPE_HOME!, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const contents = stored.map(({ parentPath, name }) => {
    const bytes = readFileSync(join(parentPath, name));
    return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
  });
  expect(contents.join()).toContain('{{secret_1}}');
  expect([...seen, ...contents].join().includes('hunter2')).toBe(false);
});

test('an id from an older screen is refused, even when a capture has given it to another control', async () => {
  const { phone, env, inputs } = await phoneAndEnv();
  const { call, ok } = await startClient(env);
  const notes = idIn(await ok('map'), 'Notes');
  // Sent together, as clients do: the second was chosen on a screen that the first replaces.
  const [shop, stale] = await Promise.all([ok('tap', { id: 'button_2' }), call('tap', { id: notes })]);
  expect(stale).toMatchObject({ code: 'stale-id', text: expect.stringContaining('app com.example.shop') });
  expect(inputs.filter(({ input }) => input === 'tap')).toHaveLength(1);

  // The list changes behind the client's back: one product goes, and the other moves into its place.
  phone.stockShop(phone.state.apps.shop.stock.slice(1));
  expect(await call('tap', { id: idIn(shop, 'Add', '500 ml') })).toMatchObject({ code: 'stale-id' });
  expect(await ok('tap', { id: idIn(shop, 'Add', 'Oat Milk') })).toContain('Tap "Add" in "Oat Milk');
  expect(Object.keys(phone.state.apps.shop.cart)).toEqual([expect.stringContaining('oat')]);
});

test('shell and install are held even with --approve never, and pull_file overwrites nothing', async () => {
  const { phone, env } = await phoneAndEnv();
  const asked: string[] = [];
  const { call, ok, json } = await startClient(env, ['--approve', 'never', '--allow-shell'], {
    elicit: (message) => (asked.push(message), message.includes('refused') ? { action: 'decline' } : approves()),
  });
  expect(await call('shell', { command: 'echo \u202e > /sdcard/refused' })).toMatchObject({ code: 'rejected' });
  expect(asked[0]).toContain('echo \\u{202e} > /sdcard/refused');
  expect(phone.state.files.join()).not.toContain('refused');
  expect(await ok('shell', { command: "echo tea > /sdcard/a.txt; cat /sdcard/a.txt # it's" })).toContain('\ntea\n');
  expect(await call('shell', { command: 'exit 3' })).toMatchObject({
    code: 'command-failed',
    text: expect.stringContaining('status 3'),
  });

  const to = join(scratchDir(), 'mine.txt');
  writeFileSync(to, 'mine');
  expect(await call('pull_file', { path: '/sdcard/a.txt', to })).toMatchObject({ code: 'exists' });
  expect(readFileSync(to, 'utf8')).toBe('mine');
  const paths = [];
  for (const input of [{}, {}, { to: `${to}.2` }])
    paths.push((await json('pull_file', { path: '/sdcard/a.txt', ...input })).path);
  expect([...new Set(paths)].map((path) => readFileSync(path, 'utf8'))).toEqual(['tea\n', 'tea\n', 'tea\n']);

  const { TEST_APK_PATH } = await import('appium-uiautomator2-server');
  expect(await call('install', { path: `${to}.apk` })).toMatchObject({ code: 'bad-input' });
  expect(await call('install', { path: to })).toMatchObject({ code: 'install-failed' });
  await ok('install', { path: TEST_APK_PATH });
  expect(phone.state.packages).toContain('io.appium.uiautomator2.server.test');
  expect(phone.state.files.join()).not.toContain('.apk');
  expect(asked).toHaveLength(5);
});

test('when the client goes, the server gives the phone its settings back and exits, having written only MCP', async () => {
  const { phone, env } = await phoneAndEnv();
  const { settings } = phone.state;
  const server = startCli(['mcp'], env);
  const send = (id: number, method: string, params: object) =>
    server.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(1, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'a', version: '1' } });
  server.child.stdin.write('not JSON\n');
  send(2, 'tools/call', { name: 'key', arguments: { key: 'home' } });
  await expect.poll(() => server.stdout).toContain('Sent: Press home');
  expect(phone.state.settings).not.toEqual(settings);

  server.child.stdin.end();
  expect(await server.closed).toBe(0);
  expect(phone.state.settings).toEqual(settings);
  expect(
    server.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual([1, 2]);
});

test('--demo uses the demo phone even when ANDROID_SERIAL names another, and a filter minds no kind of hyphen', async () => {
  const { phone, env, inputs } = await phoneAndEnv();
  const { ok, json } = await startClient({ ...env, ANDROID_SERIAL: phone.serial }, ['--demo']);
  await ok('launch_app', { app: 'com.android.settings' });
  expect((await json('hierarchy', { filter: 'Wi\u2011Fi' })).total).toBeGreaterThan(0);
  expect(inputs).toEqual([]);
});
