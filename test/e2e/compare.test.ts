import axe from 'axe-core';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { runCli } from '../support/cli';
import { hasCorpus, referencePath } from '../support/corpus';
import { CHECKOUT } from '../support/recordings';
import { scratchDir } from '../support/scratch';
import { FIRST_ICON, writeSwappedIcons } from '../support/swapped-icons';
import { dropFiles, expect, hasElectron, openInElectron, phoneAndEnv } from '../support/window';

/** A real screen and its screenshot, under the name that uiautomator gives every dump. */
function dumpIn(folder: string, screen: string) {
  mkdirSync(folder);
  for (const type of ['xml', 'png'])
    copyFileSync(referencePath(`repairs/screens/${screen}.${type}`), join(folder, `window_dump.${type}`));
  return join(folder, 'window_dump.xml');
}

test.skipIf(!hasElectron || !hasCorpus)(
  'two files lead to a copied fix in three actions, and two runs to where they part',
  async () => {
    const { env } = await phoneAndEnv({ shopVersion: 2 });
    const replay = runCli(['replay', CHECKOUT, '--approve', 'never'], env);
    const idle = await phoneAndEnv();
    idle.phone.unplug();
    const { page, app } = await openInElectron({ ...idle.env, TAPSCOPE_HOME: env.TAPSCOPE_HOME });
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    const dir = scratchDir();
    const files = [dumpIn(join(dir, 'failing'), 'dida-43-new-02'), dumpIn(join(dir, 'passing'), 'dida-43-old-02')];
    await app.evaluate(({ clipboard }) => clipboard.writeText('//*[@text="Edit Multiple Tasks"]'));
    await button('Open capture').waitFor();

    await dropFiles(page, files);
    await expect(page.getByLabel('The locator that fails')).toBeFocused();
    await page.keyboard.press('ControlOrMeta+V');
    await button('Copy the locator').click();
    await expect
      .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
      .toBe('//*[@text="Select" or @text="Edit Multiple Tasks"]');

    const [answer, screens] = [page.getByTestId('answer'), page.getByRole('img', { name: / beside / })];
    await expect(answer).toContainText('"Edit Multiple Tasks" is now called "Select"');
    await expect(screens).toHaveAccessibleName(
      /^window_dump.xml \(passing\) beside window_dump.xml \(failing\), with \d+/,
    );
    await expect(screens.locator('image')).toHaveCount(2);
    await expect(page.getByRole('list', { name: 'Changes' })).toContainText('"Share" id "title" → "au6"');
    await page.evaluate(axe.source);
    expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual([]);
    await screens.locator('.compare-node').filter({ hasText: 'Sort' }).last().click();
    await expect(answer).toContainText('"Sort"');
    await button('Swap before and after').click();
    await expect(answer).toContainText('the wrong way round');

    const icons = writeSwappedIcons(dir);
    await dropFiles(page, [icons.now, icons.was]);
    await expect(screens).toHaveAccessibleName(/^before.xml beside after.xml/);
    await page.keyboard.insertText(FIRST_ICON);
    await expect(answer).toContainText(/hits another control.*has moved right/);

    expect((await replay).status).not.toBe(0);
    await page.getByRole('tab', { name: 'Runs' }).click();
    await page.getByRole('region', { name: 'Your runs' }).getByLabel('Compare with another run').click();
    await page.getByRole('region', { name: 'Examples' }).getByText('Buy half a litre').click();
    const steps = page.getByRole('navigation', { name: 'Steps of both runs' });
    await expect(steps.locator('[aria-current=true]')).toContainText('4 Tap "Pay"');
    await expect(answer).toContainText(/"Pay.*" is now called "Place order/);
  },
);
