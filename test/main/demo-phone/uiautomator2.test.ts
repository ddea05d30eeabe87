import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { SERVER_APK_PATH, TEST_APK_PATH, version } from 'appium-uiautomator2-server';
import { describe, expect, test, vi } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { hasAdb, runAdb } from '../../support/adb';
import { drive, readToEnd, type Driver } from './driver';

const SERVER = 'io.appium.uiautomator2.server';
const INSTRUMENT = `am instrument -w -e disableAnalytics true ${SERVER}.test/androidx.test.runner.AndroidJUnitRunner`;

async function install(driver: Driver) {
  for (const path of [SERVER_APK_PATH, TEST_APK_PATH]) {
    const apk = await readFile(path);
    const socket = await driver.open(`exec:cmd package install -r -S ${apk.length}`);
    socket.write(apk);
    expect((await readToEnd(socket)).toString()).toBe('Success\n');
  }
}

async function call(driver: Driver, method: string, path: string, body?: unknown) {
  const socket = await driver.open('tcp:6790');
  return new Promise<{ status?: number; value: never }>((resolve, reject) => {
    request({ method, path, createConnection: () => socket }, async (response) => {
      resolve({
        status: response.statusCode,
        value: JSON.parse(Buffer.concat(await response.toArray()).toString()).value as never,
      });
    })
      .on('error', reject)
      .end(body ? JSON.stringify(body) : undefined);
  });
}

async function startSession(driver: Driver, settings = {}) {
  await install(driver);
  const instrumentation = await driver.open(`exec:${INSTRUMENT}`);
  await vi.waitFor(() => call(driver, 'GET', '/status'), { timeout: 20_000 });
  const { sessionId } = (await call(driver, 'POST', '/session', { capabilities: { firstMatch: [{}] } })).value;
  const send = (method: string, path: string, body?: unknown) =>
    call(driver, method, `/session/${sessionId}${path}`, body);
  await send('POST', '/appium/settings', { settings });
  const find = async (selector: string, strategy = 'xpath') => {
    const { ELEMENT } = (await send('POST', '/element', { strategy, selector })).value;
    return `/element/${ELEMENT}`;
  };
  const source = async (): Promise<string> => (await send('GET', '/source')).value;
  return { instrumentation, send, find, source };
}

describe('the UiAutomator2 server', () => {
  test.skipIf(!hasAdb)("is installed by the real adb, which learns each APK's package from its manifest", async () => {
    const driver = await drive();
    expect(await driver.sh(INSTRUMENT)).toContain('INSTRUMENTATION_FAILED');
    await runAdb(driver.phone.port, 'install', '-r', SERVER_APK_PATH);
    await runAdb(driver.phone.port, 'install', '--no-streaming', TEST_APK_PATH);
    expect(await driver.sh(`pm list packages ${SERVER}`)).toBe(`package:${SERVER}\npackage:${SERVER}.test\n`);
    expect(await driver.sh(`dumpsys package ${SERVER} | grep versionName`)).toBe(`    versionName=${version}\n`);
    expect(await driver.sh(`pm uninstall ${SERVER}; pm path ${SERVER}; echo $?`)).toBe('Success\n1\n');
    expect(await driver.sh('echo x > /data/local/tmp/a.apk; pm install /data/local/tmp/a.apk')).toContain('NOT_APK');
  });

  test('holds UiAutomation against dumps until its session ends', async () => {
    const driver = await drive();
    const { send, instrumentation } = await startSession(driver);
    expect(await driver.sh('uiautomator dump /dev/tty; echo $?')).toBe('Killed \n137\n');
    expect(await send('DELETE', '')).toEqual({ status: 200, value: null });
    await readToEnd(instrumentation);
    expect(await driver.texts()).toContain('Settings');
    await expect(driver.open('tcp:6790')).rejects.toThrow('closed');
  });

  test('outlives its command, but not the loss of power', async () => {
    const driver = await drive();
    (await startSession(driver)).instrumentation.destroy();
    await vi.waitFor(() => expect(driver.phone.processes()).toEqual([SERVER]));
    driver.phone.unplug();
    expect(driver.phone.processes()).toEqual([]);
  });

  test('cannot start while another tool holds UiAutomation', async () => {
    const driver = await drive({ faults: ['reader-held'] });
    await install(driver);
    expect(await driver.sh(INSTRUMENT)).toContain('already registered!');
  });

  test('lists every window, and types any text into the focused field', async () => {
    const driver = await drive();
    await driver.tap('Notes', 'New note');
    const { send, source } = await startSession(driver, {
      enableMultiWindows: true,
      includeA11yActionsInPageSource: true,
    });
    const xml = await source();
    expect(xml).toMatch(
      /^<\?xml[^>]*>\r\n<hierarchy index="0" class="hierarchy" rotation="0" width="1080" height="2337">\r\n {2}</,
    );
    expect(xml).toMatch(/<android.widget.EditText [^>]*text="Title"[^>]*showing-hint="true"[^>]*ACTION_SET_TEXT/);
    const roots = parseCapture(xml).nodes.filter((node) => node.parent < 0);
    expect(roots.map((node) => node.packageName)).toEqual([
      'com.android.systemui',
      'com.android.inputmethod.latin',
      'com.example.notes',
    ]);
    await send('POST', '/keys', { text: 'lost, as the field has a hint' });
    await send('POST', '/keys', { text: 'héllo "दूध" 🥛', replace: false });
    expect(driver.phone.state.apps.notes.draft.title).toBe('héllo "दूध" 🥛');
    expect(await source()).toContain(`text='héllo "दूध" &#129371;'`);
  });

  test('answers the window, screenshot and key routes, and refuses a broken XPath', async () => {
    const driver = await drive();
    const { send, find } = await startSession(driver);
    await send('POST', `${await find('//*[@text="Notes"]/../*[1]')}/click`, {});
    expect((await send('POST', '/appium/list_windows', {})).value).toContainEqual(
      expect.objectContaining({ packageName: 'com.android.settings', isActive: true }),
    );
    expect((await send('GET', '/screenshot')).value).toMatch(/^iVBORw0KGgo/);
    await send('POST', '/appium/device/press_keycode', { keycode: 3 });
    expect(driver.phone.state.foregroundPackage).toBe('com.android.launcher3');
    expect(await send('POST', '/element', { strategy: 'xpath', selector: '//*[' })).toMatchObject({
      status: 400,
      value: { error: 'invalid selector' },
    });
  });

  test('reads a screen that is never idle', async () => {
    const driver = await drive();
    const { source } = await startSession(driver, { waitForIdleTimeout: 0 });
    driver.phone.setFault('real-latency', true);
    driver.phone.live.set({ tickMs: 100 });
    driver.phone.live.open('download');
    expect(await source()).toMatch(/text="\d+%"/);
  });

  test('sets a slider within its range, and knows when an element has gone', async () => {
    const driver = await drive();
    await driver.tap('Settings', 'Sound & vibration');
    const { send, find, source } = await startSession(driver);
    const slider = await find('(//android.widget.SeekBar[@enabled="true" and contains(@resource-id, \'seekbar\')])[1]');
    await send('POST', `${slider}/value`, { text: '250' });
    expect(await source()).toMatch(/<android.widget.SeekBar [^>]*text="100.0"/);
    await send('POST', `${await find('save', 'id')}/click`, {});
    expect(driver.phone.state.apps.settings.mediaVolume).toBe(100);
    await send('POST', '/back', {});
    expect(await send('POST', `${slider}/value`, { text: '1' })).toMatchObject({
      status: 404,
      value: { error: 'stale element reference' },
    });
    expect(await call(driver, 'GET', '/session/other/source')).toMatchObject({
      status: 404,
      value: { error: 'invalid session id' },
    });
  });
});
