import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { display } from '../support/by-hand';
import { runCli } from '../support/cli';
import { CHECKOUT, exported, probe } from '../support/recordings';
import { scratchDir } from '../support/scratch';
import { expect, openInBrowser, phoneAndEnv } from '../support/window';

test(
  'a demo is edited, shot again on a build that renamed Pay, and clicked through at phone width',
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv({ size: display, densityDpi: 140, shopVersion: 2 }, { approval: 'risky' });
    await runCli(['import', (await exported(CHECKOUT, 'archive')).out], env);
    const { page } = await openInBrowser(env);
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const save = async (name: string) => {
      const [download] = await Promise.all([page.waitForEvent('download'), press(name)]);
      const path = join(scratchDir(), download.suggestedFilename());
      await download.saveAs(path);
      return path;
    };
    await page.getByRole('tab', { name: 'Runs' }).click();
    await page.getByRole('region', { name: 'Your runs' }).getByText('Buy half a litre').click();
    await press('Share');
    await page.getByLabel('Title').fill('Milk in a minute');
    await page.getByLabel('Caption of step 2').fill('Pick your milk');
    await page.getByLabel('Show step 1').uncheck();
    await page.getByLabel('Show step 3').uncheck();
    await expect(page.getByRole('heading', { name: '2 of 4 steps' })).toBeVisible();
    await press('Undo');
    await expect(page.getByRole('heading', { name: '3 of 4 steps' })).toBeVisible();

    await press('GIF');
    await press('Cancel');
    await press('Shoot it again');
    for (const held of ['Restart', 'Tap "Place order"']) {
      await expect(page.getByRole('group', { name: 'Waiting for you' })).toContainText(held);
      await press('Approve');
    }
    await expect(page.getByText(/^Shot again.*Place order/)).toBeVisible();
    expect(phone.state.apps.shop.orders).toHaveLength(1);

    await page.getByLabel('Speed').selectOption('3');
    const [video] = probe(await save('Save video'));
    expect([video.width, Number(video.duration) < 5]).toEqual([1080, true]);
    const file = await save('Click-through');
    expect(basename(file)).toBe('Milk-in-a-minute.html');
    await page.context().setOffline(true);
    const viewer = await page.context().newPage();
    await viewer.setViewportSize({ width: 360, height: 640 });
    await viewer.goto(pathToFileURL(file).href);
    for (const name of ['Pick your milk', 'Open Cart', 'Place order']) {
      const mark = viewer.getByRole('button', { name });
      await expect(mark).toBeInViewport({ ratio: 1 });
      await mark.click();
    }
    await expect(viewer.getByRole('button', { name: 'Start again' })).toBeInViewport({ ratio: 1 });
  },
);
