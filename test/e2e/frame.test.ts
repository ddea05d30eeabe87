import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { dump, text } from '../shared/capture/build';
import { expect, inSync, openInBrowser, phoneAndEnv, semanticNode } from '../support/window';

const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };

test('the window at 1000 px: its header, the Agent pane, dialogs, a lost phone and a reload', async () => {
  const { env, phone } = await phoneAndEnv({ ...SMALL, phones: 2 });
  const { page } = await openInBrowser(env, { width: 1000, height: 650 });
  const button = (name: string | RegExp) => page.getByRole('button', { name });
  await inSync(page);
  await expect(page.getByRole('banner').locator('option:checked')).toHaveText(/^DEMO0001 · Demo Phone/);

  await button('Keyboard shortcuts').click();
  await page.keyboard.press('Escape');
  await expect(button('Keyboard shortcuts')).toBeFocused();

  await button('Collapse or open the Agent pane').click();
  await expect(page.getByLabel('Goal')).toBeHidden();
  await expect(button('Show the Agent pane')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Goal')).toBeVisible();

  phone.unplug();
  await expect(page.getByTestId('link')).toContainText('disconnected');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.locator('.notices')).toContainText('not connected');
  phone.plug();
  await inSync(page);
  await expect(page.getByText('not connected')).toHaveCount(0);

  const files = ['Monday', 'Tuesday'].map((day) => {
    const path = join(env.TAPSCOPE_HOME!, `${day}.xml`);
    writeFileSync(path, dump(text(day, [0, 100, 500, 200])));
    return path;
  });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open capture').click()]);
  await chooser.setFiles(files);
  await button('Open in inspector').click();
  await expect(semanticNode(page, 'Tuesday')).toBeVisible();
  await expect(page.getByLabel('Goal')).toBeHidden();
  await page.reload();
  await expect(semanticNode(page, 'Tuesday')).toBeVisible();
  await page.getByRole('tab', { name: 'Changes' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('Monday');
  await button(/^Back to live/).click();
  await expect(page.getByLabel('Goal')).toBeVisible();

  await button(/^Record$/).click();
  await expect(button(/^End recording/)).toBeVisible();
  const overflowing = await page.getByRole('banner').evaluate((header) => {
    header.querySelector('option:checked')!.textContent = 'Samsung Galaxy S24 Ultra SM-S928B · 192.168.100.200:37123';
    return [header, header.querySelector('.phone-status')!].filter((it) => it.scrollWidth > it.clientWidth).length;
  });
  expect(overflowing).toBe(0);

  await inSync(page);
  await page.keyboard.press('ControlOrMeta+P');
  await expect(button(/^Back to live/)).toBeVisible();
  const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe('beforeunload');
  await question.dismiss();
  await expect(button(/^Back to live/)).toBeVisible();
});
