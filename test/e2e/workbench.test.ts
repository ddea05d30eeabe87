import { createCanvas } from '@napi-rs/canvas';
import type { Page } from '@playwright/test';
import axe from 'axe-core';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'vitest';
import { dump, node, text } from '../shared/capture/build';
import { corpusPath, hasCorpus } from '../support/corpus';
import { expect, inSync, onPage, openInBrowser, phoneAndEnv, semanticNode, tapPointOf } from '../support/window';

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
const showTab = (page: Page, name: string) =>
  page.getByRole('tablist', { name: 'Workbench' }).getByRole('tab', { name }).click();

/** The first-run screen: an adb server of the test's own, with no phone on it. */
async function openWelcome() {
  const { phone, env } = await phoneAndEnv();
  phone.unplug();
  return openInBrowser(env, { width: 1280, height: 720 });
}

async function drop(page: Page, files: { name: string; bytes: Buffer }[]) {
  const dataTransfer = await page.evaluateHandle(
    (given) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of given)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    files.map(({ name, bytes }) => ({ name, base64: bytes.toString('base64') })),
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

const fromCorpus = (name: string) => ({ name: basename(name), bytes: readFileSync(corpusPath(name)) });

async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test.skipIf(!hasCorpus)('dropped captures are inspected, compared and audited with no phone', async () => {
  const { page } = await openWelcome();
  await drop(page, [{ name: 'idle.xml', bytes: Buffer.from('ERROR: could not get idle state.') }]);
  await expect(page.getByText(/idle\.xml: .*idle/)).toBeVisible();

  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(page.getByText(/idle\.xml/)).toBeHidden();
  await drop(page, [
    { name: 'empty.xml', bytes: Buffer.from('') },
    { ...fromCorpus('sequences/settings-airplane-mode/03.xml'), name: 'settings.xml' },
  ]);
  await expect(semanticNode(page, 'Airplane mode')).toBeVisible();
  await expect(page.getByText(/empty\.xml: /)).toBeVisible();

  const sequence = ['03.xml', '04.xml', '04.png'].map((name) => fromCorpus(`sequences/settings-airplane-mode/${name}`));
  await drop(page, sequence);
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText(/Airplane mode.*off → on/);
  await press(page, 'Open in inspector');
  await expect(page.getByText(/empty\.xml/)).toBeHidden();
  await expect(page.getByAltText('The captured screen')).toBeVisible();
  await expect(page.getByTestId('coverage')).toContainText('100%');
  await showTab(page, 'Audit');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText(/small-target.*Not checked/);
  await page.getByLabel('Density in dpi').fill('1000');
  await expect(page.getByRole('list', { name: 'Findings' })).not.toContainText('Not checked');
  await press(page, 'Export the audit');
  const audit = await downloaded(page, () => page.getByRole('button', { name: /^JSON/ }).click());
  expect(JSON.parse(String(audit.bytes))).toContainEqual(expect.objectContaining({ rule: 'small-target' }));

  await drop(page, [fromCorpus('screens/amazon-location-sheet-over-results.xml')]);
  await showTab(page, 'Details');
  await page.getByLabel('Find a node').fill('//*[@clickable="true"][@text or @content-desc][last()]');
  await expect(page.getByTestId('matches')).toContainText(/\d+ matches/);
  await page.getByLabel('Find a node').fill('//*[');
  await expect(page.getByRole('status').filter({ hasText: /XPath/ })).toBeVisible();
  await page.keyboard.type('1]');
  await expect(page.getByTestId('matches')).toContainText(/\d+ matches/);
  await page.getByLabel('Find a node').fill('Most Purchased');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('fate')).toContainText(/dropped.*covered/);
  await expect(page.getByTestId('explanation')).toContainText('under the scrim');
  await page.getByLabel('Find a node').fill('- tapOn:\n    text: Sign in to see addresses\n    enabled: true');
  await expect(page.getByTestId('explanation')).toContainText("This part fails: text: 'Sign in to see addresses'");
  await page.getByRole('button', { name: 'Try the fix' }).click();
  await expect(page.getByTestId('matches')).toHaveText('1 match');

  await showTab(page, 'Audit');
  await expect(page.getByLabel('Density in dpi')).toHaveValue('');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText(/small-target.*Not checked/);
  await showTab(page, 'Changes');
  await page.getByLabel('After', { exact: true }).selectOption('03.xml');
  await expect(page.getByLabel('After', { exact: true }).locator(':checked')).toHaveText('03.xml');
  await page.getByLabel('Before', { exact: true }).selectOption('04.xml');

  const signIn = (name: string, typed: string) => {
    const attributes = { text: typed, 'content-desc': typed, hint: 'Password', 'input-type': 0x91 };
    return {
      name,
      bytes: Buffer.from(dump(text('Sign in', [0, 100, 500, 200]), node('EditText', [0, 200, 1080, 400], attributes))),
    };
  };
  const square = createCanvas(1080, 1080);
  await drop(page, [
    signIn('a.xml', ''),
    signIn('b.xml', 'hunter2'),
    { name: 'b.webp', bytes: square.toBuffer('image/webp') },
  ]);
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveText([/empty → filled/]);
  await expect(page.getByRole('main')).not.toContainText('hunter2');
  await press(page, 'Open in inspector');
  await page.getByRole('treeitem').filter({ hasText: 'EditText' }).click();
  await showTab(page, 'Details');
  await expect(page.getByTestId('fate')).toContainText('input_1');
  await expect(page.getByRole('main')).not.toContainText('hunter2');

  const saved = await downloaded(page, () => page.keyboard.press('ControlOrMeta+S'));
  await drop(page, [{ ...saved, name: 'misfit.tapscope' }]);
  await expect(page.getByText('misfit.tapscope').first()).toBeVisible();
  await showTab(page, 'Audit');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Not checked. The screenshot is 1080×1080');
  const picture = await downloaded(page, () => page.getByRole('button', { name: /screenshot/i }).click());
  expect(picture.name).toMatch(/\.webp$/);
});

test(
  'on the demo phone: pick, cycle, locate, act, see the change, read the log, freeze and save',
  { tags: 'slow' },
  async () => {
    const { page } = await openWelcome();
    await page.getByRole('tab', { name: 'Runs' }).click();
    await page.getByLabel('Phone', { exact: true }).selectOption('Open the demo phone');
    await expect(page.getByLabel('Phone', { exact: true })).toContainText('simulated');
    await tapPointOf(page, '"Shop"');
    await press(page, 'Tap');
    await expect(semanticNode(page, 'Amul Milk')).toBeVisible();

    const add = await tapPointOf(page, '"Add"');
    await semanticNode(page, 'input_1').click();
    await page.mouse.click(...(await onPage(page, add)));
    await expect(page.getByTestId('fate')).toContainText('kept as button');
    const picked = await page.getByRole('treeitem', { selected: true }).innerText();
    await page.mouse.click(...(await onPage(page, add)));
    await expect(page.getByRole('treeitem', { selected: true })).not.toHaveText(picked);
    await semanticNode(page, '"Add"').click();
    await page.mouse.move(...(await onPage(page, [540, 400])));
    await expect(page.getByTestId('pointer')).toHaveText(/px · .* dp/);
    await expect(page.getByTestId('gap')).toContainText('gap');

    await showTab(page, 'Locators');
    await page.getByLabel('Copy as').selectOption({ label: 'Appium Python' });
    await page
      .getByRole('button', { name: /^Copy the .* locator/ })
      .first()
      .click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /find_element\(AppiumBy.*500 ml.*Amul Milk/,
    );
    await page.getByRole('button', { name: 'Show its matches' }).first().click();
    await expect(page.getByTestId('matches')).toHaveText('1 of 1');

    await showTab(page, 'Details');
    await press(page, 'Tap');
    await showTab(page, 'Changes');
    await expect(page.getByRole('list', { name: 'Changes' })).toContainText(/added.*View cart/);
    await showTab(page, 'Logcat');
    await page.getByLabel('Filter the log').fill('com.example.shop');
    await expect(page.getByRole('region', { name: 'Log' })).toContainText('com.example.shop');

    await inSync(page);
    await page.keyboard.press('ControlOrMeta+P');
    await expect(page.getByRole('button', { name: 'Back to live', exact: true })).toBeVisible();
    const saved = await downloaded(page, () => page.keyboard.press('ControlOrMeta+S'));
    await showTab(page, 'Audit');
    await expect(page.getByRole('status').filter({ hasText: /\d findings?/ })).toBeVisible();
    await expect(page.getByRole('list', { name: 'Findings' })).not.toContainText('Not checked');
    await press(page, 'Back to live');
    await press(page, 'Home');
    await expect(semanticNode(page, '"Camera"')).toBeVisible();
    await drop(page, [saved]);
    await expect(semanticNode(page, 'View cart')).toBeVisible();
    await expect(page.getByAltText('The captured screen')).toBeVisible();
    await expect(page.getByRole('list', { name: 'Findings' })).toContainText(/low-contrast.*a frame of the video/);

    await page.getByLabel('Phone', { exact: true }).selectOption('Reset the demo phone');
    await page.getByTestId('link').getByText('disconnected').waitFor();
    await expect(page.getByTestId('link')).toContainText('live');
    await showTab(page, 'Details');
    await tapPointOf(page, '"Shop"');
    await press(page, 'Tap');
    await expect(semanticNode(page, 'Amul Milk')).toBeVisible();
    await expect(semanticNode(page, 'View cart')).toBeHidden();
  },
);

test(
  'every panel and dialog passes axe in both themes, and the tree is travelled by keyboard',
  { tags: 'slow' },
  async () => {
    const { page } = await openWelcome();
    await page.evaluate(axe.source);
    const check = async (where: string) => {
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
        const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
        expect(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${where}, ${colorScheme}: ${id} ${html}`)),
        ).toEqual([]);
      }
    };
    await page.getByRole('button', { name: 'The demo phone' }).waitFor();
    await check('First run');
    await page.getByRole('button', { name: 'The demo phone' }).click();
    await inSync(page);
    await page.getByRole('tree').focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await expect(page.getByRole('treeitem', { selected: true })).toHaveAttribute('aria-level', '2');
    await semanticNode(page, '"Shop"').click();
    for (const tab of ['Details', 'Locators', 'Changes', 'Audit', 'Logcat']) {
      await showTab(page, tab);
      await check(tab);
    }
    for (const keys of [',', 'K', 'G', '/']) {
      await page.keyboard.press(`ControlOrMeta+${keys}`);
      await check(await page.getByRole('dialog').getByRole('heading').first().innerText());
      await page.keyboard.press('Escape');
      await expect(page.getByRole('dialog')).toBeHidden();
    }
    await page.keyboard.press('ControlOrMeta+J');
    await page.getByText('Buy half a litre').first().waitFor();
    await check('Runs');
    await page.getByText('Buy half a litre').first().click();
    await page.getByRole('tab', { name: 'Prompt' }).waitFor();
    await check('The player');
  },
);
