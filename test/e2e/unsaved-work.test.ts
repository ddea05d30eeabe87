import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { scratchDir } from '../support/scratch';
import { expect, hasElectron, inSync, openInElectron, phoneAndEnv } from '../support/window';

const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };
const [CANCEL, DISCARD] = [0, 1];

test.skipIf(!hasElectron)('the desktop window says what is not saved before it closes', async () => {
  const folder = scratchDir();
  writeFileSync(join(folder, 'shop.yaml'), 'version: 1\nname: Shop\nsteps:\n  - tap: Shop\n');
  const { page, app } = await openInElectron((await phoneAndEnv(SMALL)).env);
  // Electron answers the page's objection itself, so Playwright must not.
  page.on('dialog', () => undefined);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  // Chromium ignores a close for some milliseconds after it has refused one, so this tries until it is asked.
  const closeAnswering = (choice: number) =>
    app.evaluate(
      ({ BrowserWindow, dialog }, choice) =>
        new Promise((asked) => {
          const closing = setInterval(() => BrowserWindow.getAllWindows()[0]!.close(), 100);
          dialog.showMessageBoxSync = (_: unknown, options?: { detail?: string }) => {
            clearInterval(closing);
            asked(options?.detail);
            return choice;
          };
        }),
      choice,
    );

  await inSync(page);
  await page.getByRole('tab', { name: 'Flows' }).click();
  await page.getByLabel('Folder of flows').fill(folder);
  await button('Open').click();
  await button('Text').click();
  await page.getByLabel('The text of shop.yaml').fill('# Half a thought');
  expect(await closeAnswering(CANCEL)).toBe('What you typed in shop.yaml has not been saved.');
  await expect(page.getByLabel('The text of shop.yaml')).toHaveValue('# Half a thought');
  await button('Discard').click();

  await button('Steps').click();
  await button(/^Record$/).click();
  await expect(page.getByRole('group', { name: 'Recorded steps' })).toBeAttached();
  expect(await closeAnswering(CANCEL)).toBe('The recorded steps have not been added to shop.yaml.');

  await page.getByRole('tab', { name: 'Inspect' }).click();
  await inSync(page);
  await button(/^Freeze/).click();
  await expect(button(/^Back to live/)).toBeVisible();
  expect(
    String(await closeAnswering(CANCEL))
      .split('\n')
      .sort(),
  ).toEqual(['The frozen capture has not been saved.', 'The recorded steps have not been added to shop.yaml.']);

  await Promise.all([page.waitForEvent('close'), closeAnswering(DISCARD).catch(() => undefined)]);
});
