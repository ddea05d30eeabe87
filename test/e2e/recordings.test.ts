import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { exported, probe } from '../support/recordings';
import { openRecording } from '../../main/recording/open';
import { done, launch, startModelServer, tap } from '../support/model-server';
import { scratchDir } from '../support/scratch';
import {
  expect,
  inSync,
  openInBrowser,
  openInElectron,
  hasElectron,
  phoneAndEnv,
  semanticNode,
  touch,
} from '../support/window';

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
const picture = (page: Page) => page.getByRole('img', { name: "The phone's screen" });
const recordedSteps = (page: Page) => page.getByRole('group', { name: 'Recorded steps' }).getByRole('button');

async function exportAs(page: Page, format: string) {
  await press(page, 'Export…');
  await page.getByRole('radio', { name: format }).check();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export')]);
  const path = join(scratchDir(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test(
  'a checkout is supervised, taken over to type Müller, approved, exported as a test and replayed',
  { tags: 'slow' },
  async () => {
    const model = await startModelServer([
      launch('Shop'),
      tap('Add', { appears: 'View cart' }, '500 ml'),
      tap('Cart', { appears: 'Pay' }),
      tap('Pay', { appears: 'Order placed' }),
      done({ appears: 'Order placed' }),
    ]);
    const { phone, env } = await phoneAndEnv(
      {},
      { approval: 'risky', model: { baseUrl: model.url, name: 'test-model' } },
    );
    const { page } = await openInBrowser(env);
    const step = (number: number) => page.getByRole('article', { name: `Step ${number}` });
    await inSync(page);
    await page.getByLabel('Goal').fill('Buy milk');
    await press(page, 'Run');
    await expect(step(4)).toHaveAttribute('data-state', 'held');
    await press(page, 'Control');
    await touch(page, 'Deliver to');
    await page.keyboard.type('Mx');
    await page.keyboard.press('Backspace');
    await page.keyboard.insertText('üller');
    await expect.poll(() => phone.state.apps.shop.recipient).toBe('Müller');
    await expect(semanticNode(page, 'Müller')).toBeVisible();
    await inSync(page);
    await expect(page.getByRole('log', { name: 'Steps' }).getByRole('article')).toContainText([
      'Launch',
      'Add',
      'Cart',
      /Type "Müller".*by hand/,
      'Pay',
    ]);
    await press(page, 'Approve');
    await expect(page.getByTestId('outcome')).toContainText('Completed');

    const flow = readFileSync(await exportAs(page, 'Maestro'), 'utf8');
    expect(flow).toMatch(/inputText: 'Müller'[^]*id: 'pay'/);
    await expect(recordedSteps(page).nth(3)).toContainText('Type "Müller" into');

    await press(page, 'Replay');
    await expect(page.getByRole('group', { name: 'Waiting for you' })).toContainText('Tap "Pay"');
    await press(page, 'Approve');
    await expect(page.getByTestId('outcome')).toContainText('Completed');
    const order = { items: { 'amul-milk-500-ml': 1 }, total: 29, recipient: 'Müller' };
    expect(phone.state.apps.shop.orders).toEqual([order, order]);
    expect(model.requests).toHaveLength(5);

    await page.getByRole('tab', { name: 'Runs' }).click();
    await press(page, 'All runs');
    const rows = page.getByRole('region', { name: 'Your runs' }).getByRole('listitem');
    await expect(rows).toContainText([/a replay/, /test-model \(model\) and a person/]);
    await rows.first().getByRole('button', { name: 'Rename' }).click();
    await page.getByLabel('Title').fill('Second round');
    await page.keyboard.press('Enter');
    await page.getByLabel('Search the runs').fill('second müller');
    await expect(rows).toHaveText([/Second round/]);
    await expect(rows.locator('canvas')).toHaveAttribute('height', '168');
    await rows.getByText('Second round').click();
    await expect(page.getByRole('heading', { name: 'Second round' })).toBeVisible();
    await press(page, 'Rename');
    await page.getByLabel('Title').fill('Second go');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: 'Second go' })).toBeVisible();
    await press(page, 'All runs');
    await expect(rows).toHaveText([/Second go/]);
    await press(page, 'Delete');
    await press(page, 'Delete');
    await expect(page.getByTestId('disk-use')).toHaveText(/^1 run, [\d.]+ [kM]B$/);
  },
);

test('with no phone, an example opens at a step, shows what the decider saw, and a model is asked again', async () => {
  const model = await startModelServer([tap('Network & internet')]);
  const { phone, env } = await phoneAndEnv({}, { model: { baseUrl: model.url, name: 'test-model' } });
  phone.unplug();
  const { page } = await openInBrowser(env);
  await page.getByRole('listitem').filter({ hasText: 'airplane' }).getByRole('button', { name: 'Watch' }).click();
  await press(page, 'First failure');
  await expect(picture(page)).toHaveAttribute('data-shows', 'before 2');
  await page.getByRole('tab', { name: 'Prompt' }).click();
  await expect(page.getByTestId('prompt')).toContainText('"Network & internet');

  await page.getByRole('tab', { name: 'Ask again' }).click();
  await page.getByLabel('Model to ask').fill('other-model');
  await press(page, 'Ask');
  await page.getByRole('tab', { name: 'Prompt' }).click();
  await page.getByRole('tab', { name: 'Ask again' }).click();
  await expect(page.getByRole('article', { name: 'Recorded' })).toContainText('Tap "Display');
  await expect(page.getByRole('article', { name: 'Asked again' })).toContainText(/Tap "Network.*another step/);
  await page.getByRole('tab', { name: 'Logcat' }).press('ArrowLeft');
  await expect(page.getByTestId('prompt')).toBeVisible();
  await expect(picture(page)).toHaveAttribute('data-shows', 'before 2');
  await page.keyboard.press('End');
  await expect(page.getByRole('article', { name: 'Asked again' })).toBeVisible();
  await page.getByRole('tab', { name: 'Screen' }).click();
  await press(page, 'After');
  await expect(picture(page)).toHaveAttribute('data-shows', 'after 2');
  await press(page, 'Open in inspector');
  await expect(page.getByRole('tabpanel')).toContainText('Adaptive brightness');

  await press(page, 'Show log');
  await expect(page.getByRole('dialog')).toContainText('tapscope.log');
});

test.skipIf(!hasElectron)(
  'in Electron, driving by hand with narration and a rotation becomes steps and an MP4',
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv();
    const { page, app } = await openInElectron(env, ['--use-fake-device-for-media-stream']);
    const scratch = scratchDir();
    await app.evaluate(({ session }, dir) => {
      session.defaultSession.on('will-download', (_, item) => item.setSavePath(`${dir}/${item.getFilename()}`));
    }, scratch);
    await inSync(page);
    await press(page, 'Narrate recordings with the microphone');
    await page.getByRole('button', { name: 'Record', exact: true }).dblclick({ delay: 100 });
    await touch(page, '"Shop"');
    await expect(semanticNode(page, 'Amul Milk')).toBeVisible();
    await touch(page, '"Add"');
    await expect(page.getByRole('button', { name: 'End recording, 2 steps' })).toBeVisible();
    phone.rotate(1);
    await expect.poll(async () => (await page.getByTestId('picture').boundingBox())!.height < 400).toBe(true);
    await inSync(page);
    await press(page, /^End recording/);

    await expect(recordedSteps(page)).toContainText([/Tap "Shop"/, /Tap "Add" in "Amul Milk, 500 ml, ₹29"/]);
    await press(page, 'Play');
    await expect(picture(page)).toHaveAttribute('data-shows', /video/);
    await expect
      .poll(() => page.locator('audio').evaluate((audio: HTMLAudioElement) => audio.currentTime))
      .toBeGreaterThan(0);
    await page.keyboard.press('End');

    await press(page, 'Export…');
    await page.getByRole('radio', { name: 'Video' }).check();
    await press(page, 'Export');
    const saved = () => readdirSync(scratch).find((name) => name.endsWith('.mp4'));
    await expect.poll(saved, { timeout: 60_000 }).toBeDefined();
    const dir = join(env.TAPSCOPE_HOME!, 'recordings', readdirSync(join(env.TAPSCOPE_HOME!, 'recordings'))[0]!);
    const seconds = openRecording(dir).recording.durationMs / 1000;
    const [drawn, stored] = [probe(join(scratch, saved()!)), probe((await exported(dir, 'mp4')).out)];
    expect(drawn).toMatchObject([{ codec_type: 'video', width: 1280 }, { codec_name: 'opus' }]);
    expect(stored).toMatchObject([{ codec_name: 'h264', height: 1280 }, { codec_name: 'opus' }]);
    expect(Math.abs(Number(drawn[1].duration) - seconds)).toBeLessThan(2);
  },
);
