import { createCanvas } from '@napi-rs/canvas';
import { join } from 'node:path';
import { test } from 'vitest';
import { currentMaestroFolder, failureFile, olderMaestroFolder, writeFiles } from '../shared/capture/failures';
import { scratchDir } from '../support/scratch';
import { dropFiles, expect, HOSTS, phoneAndEnv, semanticNode } from '../support/window';

for (const { host, open, isMissing } of HOSTS) {
  test.skipIf(isMissing)(
    `in ${host}, a pasted failure and a dropped Maestro folder are explained at once`,
    async () => {
      const { phone, env } = await phoneAndEnv();
      phone.unplug();
      const opened = await open(env);
      const { page } = opened;
      const search = page.getByLabel('Find a node');
      const paste = async (text: string) => {
        if ('app' in opened) await opened.app.evaluate(({ clipboard }, it) => clipboard.writeText(it), text);
        else await page.evaluate((it) => navigator.clipboard.writeText(it), text);
        await page.keyboard.press('ControlOrMeta+V');
      };
      await page.getByRole('button', { name: 'Open capture', exact: true }).waitFor();

      await paste('<AppiumAUT><XCUIElementTypeApplication/></AppiumAUT>');
      await expect(page.getByText('Pasted text: This is an iOS page source.')).toBeVisible();
      await paste(failureFile('espresso.txt'));
      await expect(semanticNode(page, 'Keep warm')).toBeVisible();
      await expect(search).toHaveValue(/id\/boil_now>$/);
      await expect(page.getByText(/^The test failed: No views/)).toBeVisible();
      await paste('withText("Boil")');
      await expect(page.getByTestId('matches')).toContainText('1');
      await search.click();
      await paste(failureFile('compose.txt'));
      await expect(search).toHaveValue("(TestTag = 'boil_now')");

      const picture = createCanvas(108, 240).toBuffer('image/png');
      const current = writeFiles(scratchDir(), currentMaestroFolder('boil', picture));
      await dropFiles(page, [current]);
      await expect(page.getByText(/^boil failed: Element not found/)).toBeVisible();
      await expect(search).toHaveValue('tapOn: {"text":"Boil now"}');
      await expect(semanticNode(page, 'Boil')).toBeVisible();
      await expect(page.getByTestId('picture').locator('canvas, img').first()).toBeVisible();

      const older = writeFiles(scratchDir(), olderMaestroFolder());
      await dropFiles(page, [join(older, 'commands-(boil.yaml).json')]);
      await expect(page.getByText(/^boil.yaml failed/)).toBeVisible();
    },
  );
}
