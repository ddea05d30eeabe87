import { unzipSync } from 'fflate';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { paint } from '../shared/audit/picture';
import { dump, text } from '../shared/capture/build';
import { runCli } from '../support/cli';
import { scratchDir } from '../support/scratch';
import { expect, inSync, openInBrowser, phoneAndEnv, semanticNode, touch } from '../support/window';

test('contrast follows the colours, the reading order is listed, and a bug is reported with its steps', async () => {
  const screensDir = scratchDir();
  const bounds = [100, 300, 600, 500] as const;
  for (const [name, colour] of [
    ['1', '#bbb'],
    ['2', '#000'],
  ] as const) {
    writeFileSync(join(screensDir, `${name}.xml`), dump(text('Delivery options', bounds, { clickable: true })));
    writeFileSync(
      join(screensDir, `${name}.png`),
      paint([{ words: 'Delivery options', bounds, colour }]).toBuffer('image/png'),
    );
  }
  const { env } = await phoneAndEnv({ screensDir });
  const { page } = await openInBrowser(env);
  const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
  const unzipped = async (name: RegExp) => {
    const [download] = await Promise.all([page.waitForEvent('download'), press(name)]);
    return Object.keys(unzipSync(readFileSync(await download.path()))).sort();
  };
  const showTab = (name: string) => page.getByRole('tab', { name }).click();
  await inSync(page);
  await showTab('Audit');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('#bbbbbb on');
  await press('Export the audit');
  expect(await unzipped(/^Whole report/)).toEqual(['audit.json', 'audit.md', 'audit.png']);

  await showTab('Details');
  await press(/^Record$/);
  await touch(page, 'Delivery options');
  await expect(page.getByRole('button', { name: 'End recording, 1 step' })).toBeVisible();
  await showTab('Audit');
  await expect(page.getByRole('tabpanel')).toContainText('0 findings');

  await press('Reading order');
  await expect(page.getByRole('list', { name: 'Reading order' })).toHaveText('1Delivery options');
  await expect(page.getByText('Estimate', { exact: true })).toBeVisible();

  await semanticNode(page, 'Delivery options').click();
  await press('Report a bug');
  await press('Copy Markdown');
  const complete = /Android \| \d+[^]*Mark 1: .*Delivery options[^]*1\. Tap .*Delivery options/;
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(complete);
  expect(await unzipped(/Save zip/)).toEqual(
    expect.arrayContaining(['report.md', 'screen.tapscope', 'screenshot.png']),
  );

  const out = join(scratchDir(), 'bug');
  const { stdout, stderr } = await runCli(['report', '--explain', 'Delivery options', '--out', out], env);
  expect(stdout, stderr).toMatch(complete);
  expect(readdirSync(out)).toContain('screenshot.png');
});
