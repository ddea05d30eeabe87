import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { startByHand } from '../support/by-hand';
import { openRecording } from '../../main/recording/open';
import { expect, openInBrowser, phoneAndEnv } from '../support/window';

test('personal data is offered before sharing, and a clicked node is hidden with it', async () => {
  const { api, phone, send, tap, app } = await startByHand();
  await api.call('record.start', { phone });
  await tap(/Shop/);
  await tap(/Add/);
  await tap(/Cart/);
  await tap(/^input/);
  await send({ type: 'text', text: 'Asha Raman' });
  await tap(/Pay/);
  const { recording: dir } = await api.call('record.stop', { phone });

  const { page, url } = await openInBrowser({ ...(await phoneAndEnv()).env, TAPSCOPE_HOME: app.env.TAPSCOPE_HOME });
  const other = await page.context().browser()!.newPage();
  await other.goto(url);
  for (const tab of [other, page]) {
    await tab.bringToFront();
    await tab.getByRole('tab', { name: 'Runs' }).click();
    await tab.getByText(openRecording(dir).recording.manifest.title).first().click();
    await tab.getByRole('button', { name: 'Share' }).click();
    await tab.getByRole('button', { name: 'Pause', exact: true }).click();
  }
  await expect(page.getByRole('button', { name: 'Hide Asha Raman' })).toBeVisible();
  await page.getByRole('button', { name: 'Hide Asha Raman' }).click();
  await expect(page.getByRole('list', { name: 'May be personal' })).toBeHidden();

  // An edit in another browser leaves the name hidden, and the undoing of a slip in the field takes back no edit.
  await other.getByLabel('Speed').selectOption('2');
  await expect(page.getByLabel('Speed')).toHaveValue('2');
  await other.close();
  await page.getByRole('button', { name: 'Portrait' }).click();
  await page.getByLabel('Text to hide').pressSequentially('x');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByLabel('Text to hide')).toHaveValue('');
  await expect(page.getByRole('button', { name: 'Portrait' })).toHaveAttribute('aria-pressed', 'true');

  await page.getByRole('button', { name: 'Pick' }).click();
  const previous = page.getByRole('button', { name: 'Previous screen' });
  while (await previous.isEnabled()) await previous.click();
  await page.getByRole('button', { name: 'Next screen' }).click();
  await page
    .getByTestId('hide-boxes')
    .locator('rect', { hasText: /^Amul Milk$/ })
    .first()
    .click();
  await expect(page.getByRole('list', { name: 'Hidden' }).getByRole('listitem')).toHaveText([
    'Asha Raman',
    'Amul Milk',
  ]);
  await page.getByRole('button', { name: 'Done' }).click();

  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Guide' }).click(),
  ]);
  const guide = Object.entries(unzipSync(readFileSync(await file.path()))).find(([name]) => name.endsWith('.md'))[1];
  expect(Buffer.from(guide).toString()).toContain('to the cart');
  expect(file.suggestedFilename() + Buffer.from(guide).toString()).not.toMatch(/Asha|Amul/i);
  await expect.poll(() => openRecording(dir).recording.edits?.hidden.length).toBe(2);
});
