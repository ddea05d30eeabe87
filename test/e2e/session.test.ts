import type { Page } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { readRecording } from '../../main/recording/open';
import { startClient } from '../main/mcp/client';
import { done, hang, launch, type Move, startModelServer, tap } from '../support/model-server';
import { expect, inSync, openInBrowser, openUrl, phoneAndEnv, touch } from '../support/window';

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const step = (page: Page, number: number) => page.getByRole('article', { name: `Step ${number}` });
const waiting = (page: Page) => page.getByRole('group', { name: 'Waiting for you' });
const visit = (page: Page, name: string) =>
  page
    .getByRole('banner')
    .getByRole('tab', { name: new RegExp(`^${name}`) })
    .click();

async function startRun(script: Move[], approval: string) {
  const model = await startModelServer(script);
  const rig = await phoneAndEnv({}, { model: { baseUrl: model.url, name: 'test-model' }, approval });
  const { page, url } = await openInBrowser(rig.env);
  await inSync(page);
  await page.getByLabel('Goal').fill('Buy milk');
  await press(page, 'Run');
  return { ...rig, page, url, model };
}

test('two tabs share one run: its approval mode, its question, and its end', async () => {
  const question = { step: { type: 'ask', question: 'Which shop?', choices: ['The usual'] } };
  const { page, url, phone } = await startRun([question, launch('Shop'), hang], 'never');
  const second = (await openUrl(url)).page;
  await expect(waiting(second)).toContainText('Which shop?');
  await second.getByLabel('Approval').selectOption('every');
  await expect(page.getByLabel('Approval')).toHaveValue('every');
  await press(second, 'The usual');
  await expect(waiting(page)).toContainText('Every step needs approval.');
  expect(phone.state.foregroundPackage).not.toBe('com.example.shop');
  await press(second, 'Approve');
  await expect(step(page, 2)).toHaveAttribute('data-state', 'verified');

  await press(second, 'Take over');
  await expect(page.getByTestId('outcome')).toContainText('took over');
  await second.close();
  await press(page, 'Run');
  await expect(page.getByTestId('outcome')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Hold', pressed: false })).toBeEnabled();
});

test(
  'Approve leaves a run on Hold, Runs loses nothing, and steps are numbered as in the recording',
  { tags: 'slow' },
  async () => {
    const remember = { note: 'The shop is on the home screen', scope: 'global' };
    const { page, env } = await startRun(
      [{ ...launch('Shop'), remember }, tap('Cart'), done({ app: 'com.example.shop' })],
      'every',
    );
    await press(page, 'No');
    await page.getByLabel('Hint').fill('Half typed');
    await visit(page, 'Runs');
    await visit(page, 'Inspect');
    await expect(page.getByLabel('Hint')).toHaveValue('Half typed');
    await expect(page.getByText(remember.note)).toBeHidden();

    await page.getByLabel('Approval').selectOption('never');
    await press(page, 'Control');
    await touch(page, '"Notes"');
    await expect(page.getByRole('article', { name: 'By hand' })).toContainText('1Tap "Notes"');
    await press(page, 'Hold');
    await press(page, 'Approve');
    await expect(step(page, 2)).toHaveAttribute('data-state', 'verified');
    await expect(waiting(page)).toContainText('You put this run on hold.');
    await press(page, 'Approve');
    await expect(waiting(page)).toContainText('Paused.');
    await expect(step(page, 4)).toHaveAttribute('data-state', 'held');
    await press(page, 'Run');
    await expect(page.getByTestId('outcome')).toContainText('Completed');
    await expect(page.getByRole('button', { name: 'Watch' })).toBeVisible();

    const library = join(env.TAPSCOPE_HOME!, 'recordings');
    const { steps } = readRecording(join(library, readdirSync(library)[0]!));
    expect(steps.map(({ description }) => description.split(' ')[0])).toEqual(['Tap', 'Launch', 'Tap', 'Done:']);
    for (const { number, description } of steps.slice(1))
      await expect(step(page, number)).toContainText(description.replace(/^Done: .*/, 'Done'));

    const agent = await startClient(env);
    await agent.ok('key', { key: 'home' });
    await press(page, 'Take over');
    await expect(page.getByLabel('Goal')).toHaveValue('Buy milk');
    await expect(page.getByRole('log', { name: 'Steps' })).toContainText('Steps from Test agent, over MCP');
  },
);
