import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { dump, node } from '../shared/capture/build';
import { expect, inSync, onPage, openInBrowser, phoneAndEnv, semanticNode, tapPointOf } from '../support/window';

test(
  'the Held layer says what would be held and why, on a phone and in a file, and loads its words late',
  { tags: 'slow' },
  async () => {
    const { env } = await phoneAndEnv();
    const { page } = await openInBrowser(env);
    const loaded: string[] = [];
    page.on('request', (request) => loaded.push(request.url()));
    await page.reload();
    await inSync(page);
    const camera = await tapPointOf(page, '"Camera"');
    expect(loaded.join()).not.toContain('tap-risk');
    await page.getByLabel('Overlay').selectOption('Held');
    await expect(page.getByTestId('risk')).toContainText('not held');
    expect(loaded.join()).toContain('tap-risk');
    await page.mouse.move(...(await onPage(page, camera)));
    await expect(page.getByRole('tooltip')).toContainText('not held');

    const file = join(env.TAPSCOPE_HOME!, 'account.xml');
    const button = (text: string, top: number) => node('Button', [100, top, 980, top + 200], { text, clickable: true });
    writeFileSync(file, dump(button('Delete account', 400), button('Help', 800)));
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Open capture' }).click(),
    ]);
    await chooser.setFiles(file);
    await semanticNode(page, 'Delete account').click();
    await expect(page.getByTestId('risk')).toHaveText(/^held .*delete/i);
    await page.mouse.move(...(await onPage(page, [540, 500])));
    await expect(page.getByRole('tooltip')).toHaveText(/^held .*delete/i);
    await page.getByLabel('Overlay').selectOption('Semantic');
    await expect(page.getByTestId('risk')).toBeHidden();
  },
);
