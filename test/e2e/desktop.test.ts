import { test } from 'vitest';
import { startJsonServer } from '../support/model-server';
import { expect, hasElectron, inSync, openInElectron, phoneAndEnv } from '../support/window';

test.skipIf(!hasElectron)(
  'the page has no Node and few permissions, runs no inline script, and goes nowhere else',
  async () => {
    const elsewhere = await startJsonServer(() => ({}));
    const { page, app, errors } = await openInElectron((await phoneAndEnv()).env);
    await inSync(page);
    const home = page.url();
    const preferences = await app.evaluate(({ BrowserWindow }) =>
      (BrowserWindow.getAllWindows()[0]!.webContents as never as Record<string, () => object>).getLastWebPreferences!(),
    );
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });

    const granted = await page.evaluate(async () => {
      const names = ['microphone', 'camera', 'notifications', 'geolocation', 'midi', 'clipboard-read'];
      const states = await Promise.all(
        names.map((name) => navigator.permissions.query({ name: name as PermissionName })),
      );
      return names.filter((_, at) => states[at]!.state === 'granted');
    });
    expect(granted).toEqual(['microphone', 'notifications']);

    const reach = await page.evaluate(async (url) => {
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
      const fetched = await fetch(url).then(Boolean, () => false);
      const opened = window.open(url) !== null;
      location.href = url;
      return { fetched, opened, globals: ['require', 'process', 'ran'].filter((name) => name in window) };
    }, elsewhere.url);
    expect(reach).toEqual({ fetched: false, opened: false, globals: [] });
    await expect.poll(() => errors.join()).toMatch(/script-src[^]*connect-src/);
    errors.length = 0;

    const menus = await app.evaluate(({ Menu }) => Menu.getApplicationMenu()!.items.map(({ label }) => label));
    expect(menus).toEqual(expect.arrayContaining(['File', 'Phone', 'Agent', 'Help']));
    expect(await app.evaluate(({ webContents }) => webContents.getAllWebContents().map((it) => it.getURL()))).toEqual([
      home,
    ]);
    expect(elsewhere.requests).toEqual([]);
    errors.length = 0;
  },
);
