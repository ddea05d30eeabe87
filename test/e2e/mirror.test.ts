import type { Page } from '@playwright/test';
import { test } from 'vitest';
import { mdnsName } from '../../main/demo-phone';
import { expect, inSync, onPage, openInBrowser, phoneAndEnv, semanticNode, tapPointOf, touch } from '../support/window';

/** The two lower corners of the selected node's mark, read from the overlay's pixels. Its tag hides the upper ones. */
function markOnPage(page: Page) {
  return page.getByTestId('overlay').evaluate((overlay) => {
    const canvas = overlay.querySelectorAll('canvas')[1]!;
    const { data, width } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    const isInked = (alpha: number, at: number) => at % 4 === 3 && alpha > 100;
    const last = data.findLastIndex(isInked) >> 2;
    const [right, bottom] = [(last % width) + 1, Math.floor(last / width) + 1];
    const left = data.subarray((bottom - 1) * width * 4).findIndex(isInked) >> 2;
    const box = canvas.getBoundingClientRect();
    return [left, right].flatMap((x) => [box.x + x / devicePixelRatio, box.y + bottom / devicePixelRatio]);
  });
}

/** Selects a node, and expects its mark to lie on its bounds to within a pixel. */
async function expectExact(page: Page, text: string, display: { width: number; height: number }) {
  await inSync(page);
  await semanticNode(page, text).click();
  await page.mouse.move(0, 0);
  await expect(async () => {
    const details = await page.getByRole('tabpanel').innerText();
    const [left, right, bottom] = /\[(\d+),\d+\]\[(\d+),(\d+)\]/.exec(details)!.slice(1).map(Number);
    const wanted = await Promise.all([left!, right!].map((x) => onPage(page, [x, bottom!], display)));
    const drawn = await markOnPage(page);
    expect(Math.max(...wanted.flat().map((place, index) => Math.abs(place - drawn[index]!)))).toBeLessThan(1);
  }).toPass({ timeout: 20_000 });
}

test('boxes and touches stay exact under HiDPI, resize, zoom and rotation', async () => {
  const { phone, env, inputs } = await phoneAndEnv();
  const { page } = await openInBrowser(env, { pixelRatio: 2 });
  const [upright, sideways] = [
    { width: 1080, height: 2400 },
    { width: 2400, height: 1080 },
  ];
  await expectExact(page, '"Notes"', upright);
  await page.setViewportSize({ width: 1280, height: 720 });
  await expectExact(page, '"Shop"', upright);
  await page.mouse.move(...(await onPage(page, await tapPointOf(page, '"Shop"'))));
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -150);
  await page.keyboard.up('Control');
  await expect(page.getByRole('button', { name: 'Fit' })).toBeEnabled();
  await expectExact(page, '"Shop"', upright);
  await page.getByRole('button', { name: 'Fit' }).click();

  phone.rotate(1);
  await expect.poll(async () => (await page.getByTestId('picture').boundingBox())!.height).toBeLessThan(250);
  await expectExact(page, '"Shop"', sideways);
  const point = await tapPointOf(page, '"Shop"');
  await page.getByRole('button', { name: 'Control' }).click();
  await page.mouse.click(...(await onPage(page, point, sideways)));
  await expect.poll(() => phone.state.foregroundPackage).toBe('com.example.shop');
  const { x, y } = inputs.find(({ input }) => input === 'tap')!;
  expect(Math.hypot(x! - point[0]!, y! - point[1]!)).toBeLessThan(10);
});

test(
  'an old tree is marked stale, a failed read is an error, and the fast reader is one click away',
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv();
    const { page } = await openInBrowser(env);
    await page.getByRole('button', { name: 'Control' }).click();
    await inSync(page);
    phone.setFault('real-latency', true);
    await touch(page, '"Shop"');
    await expect(page.getByTestId('overlay')).toHaveAttribute('data-stale');
    await expect(page.getByTestId('freshness')).toContainText('Stale');
    phone.setFault('real-latency', false);
    await expect(semanticNode(page, 'Amul Milk')).toBeVisible();

    phone.setFault('idle-timeout', true);
    await page.getByRole('button', { name: 'Home' }).click();
    await expect(page.getByText('The tree could not be read').first()).toBeVisible();
    await expect(page.getByText('Amul Milk')).toHaveCount(0);
    await page.getByRole('button', { name: 'Use the fast reader…' }).first().click();
    await expect(page.getByRole('dialog')).toContainText('no authentication');
    await page.getByRole('button', { name: 'Install and start' }).click();
    await expect(page.getByRole('dialog')).toContainText('The fast reader is in use');
    await page.keyboard.press('Escape');
    await expect(semanticNode(page, '"Camera"')).toBeVisible();

    phone.unplug();
    await expect(page.getByTestId('link')).toContainText('disconnected');
    phone.plug('unauthorized');
    await expect(page.getByText(/USB debugging/).first()).toBeVisible();
    phone.plug();
    await expect(page.getByTestId('link')).toHaveText(/live · scrcpy/);
    await expect(semanticNode(page, '"Camera"')).toBeVisible();

    phone.sleep();
    await expect(page.getByText('screen is off')).toBeVisible();
    await page.getByRole('button', { name: 'Wake', exact: true }).click();
    await expect(page.getByText('screen is off')).toBeHidden();
    expect(phone.state.screenOn).toBe(true);
  },
);

test(
  'a phone opens by its second serial, and is left to another tool once released and closed',
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv({ faults: ['listed-twice', 'reader-held'] });
    const serial = `${mdnsName(phone.serial)} (2)._adb-tls-connect._tcp`;
    const { page } = await openInBrowser(env, {}, ['--serial', serial]);
    await page.getByTitle('How the tree is read').click();
    await page.getByRole('button', { name: 'Install and start' }).click();
    await expect(page.getByRole('dialog')).toContainText('The fast reader failed');

    // A key that the page does not claim goes to the menu on macOS.
    const isClaimed = await page.evaluate(() => {
      const mod = navigator.userAgent.includes('Mac') ? { metaKey: true } : { ctrlKey: true };
      return !window.dispatchEvent(new KeyboardEvent('keydown', { key: 'k', cancelable: true, ...mod }));
    });
    expect(isClaimed).toBe(true);
    await page.getByRole('dialog').getByRole('button', { name: 'Release' }).click();
    await page.getByRole('button', { name: 'Close this phone' }).click();
    await expect.poll(() => phone.processes().join()).not.toMatch(/scrcpy|uiautomator/);

    phone.setFault('reader-held', false);
    phone.unplug();
    await page.getByRole('button', { name: 'Open one that is connected' }).click();
    await expect(page.getByRole('dialog')).toContainText(serial);
    await expect(page.getByTestId('link')).toBeHidden();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Open / })
      .click();
    await expect(semanticNode(page, '"Camera"')).toBeVisible();
  },
);

test("without scrcpy's server file it mirrors another way, and says why", async () => {
  const { env } = await phoneAndEnv({ faults: ['no-screenrecord'] });
  const { page } = await openInBrowser({ ...env, SCRCPY_SERVER_PATH: `${env.SCRCPY_SERVER_PATH}-missing` });
  await expect(page.getByTestId('link')).toHaveText(/live · screenshots/);
  await expect(page.getByRole('status').filter({ hasText: 'stand-in-server-missing' })).toBeVisible();
  await page.getByRole('button', { name: 'Control' }).click();
  await touch(page, '"Shop"');
  await expect(semanticNode(page, 'Amul Milk')).toBeVisible();
});
