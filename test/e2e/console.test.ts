import type { Page } from '@playwright/test';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { startCli } from '../support/cli';
import { done, hang, launch, type Move, type Shown, startModelServer, tap } from '../support/model-server';
import { expect, inSync, openInBrowser, openUrl, phoneAndEnv, semanticNode } from '../support/window';

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
const step = (page: Page, number: number) => page.getByRole('article', { name: `Step ${number}` });
const waiting = (page: Page) => page.getByRole('group', { name: 'Waiting for you' });

async function startRun(script: Move[], settings: object) {
  const model = await startModelServer(script);
  const rig = await phoneAndEnv({}, { model: { baseUrl: model.url, name: 'test-model' }, ...settings });
  const { page, url } = await openInBrowser(rig.env);
  await inSync(page);
  await expect(page.getByText('A run sends the text of each screen')).toBeVisible();
  await page.getByLabel('Goal').fill('The goal');
  await press(page, 'Run');
  return { ...rig, page, url, model };
}

test(
  'call an ambiguous contact: the user is asked first, the call is held, and then it is ended',
  { tags: 'slow' },
  async () => {
    const { page, phone, model, env } = await startRun(
      [
        { step: { type: 'query', fact: 'contacts', text: 'Alex' } },
        {
          step: { type: 'ask', question: 'Which Alex?', choices: ['Mobile', 'Work'] },
          remember: { note: 'Alex has two numbers', scope: 'global' },
        },
        launch('Contacts'),
        (shown: Shown) => tap('Alex Sample, Work')(shown),
        tap('Call', { appears: 'End call' }),
        tap('End call', { gone: 'End call' }),
        done({ appears: '555-0102' }),
      ],
      { approval: 'risky' },
    );
    await expect(waiting(page)).toContainText('Which Alex?');
    expect(model.shown[1]!.text).toMatch(/555-0101[^]*555-0102/);
    await press(page, 'Work');
    await expect(waiting(page)).toContainText('Tap "Call"');
    expect(model.shown[2]!.text).toContain('The user answered "Work"');
    expect(phone.state.apps.dialer.calls).toEqual([]);
    await press(page, 'Approve');
    await expect(step(page, 5)).toHaveAttribute('data-state', 'verified');
    await expect(step(page, 6)).toHaveAttribute('data-state', /held|verified/);
    if ((await step(page, 6).getAttribute('data-state')) === 'held') await press(page, 'Approve');
    await expect(page.getByTestId('outcome')).toContainText('Completed');
    expect(phone.state.apps.dialer.calls).toEqual([{ number: '+12025550102', direction: 'outgoing', status: 'ended' }]);

    expect(readdirSync(env.TAPSCOPE_HOME!)).not.toContain('memory.md');
    await expect(page.getByText(/Route for "The goal": .*tap "Call"/)).toBeVisible();
    await page.getByRole('button', { name: 'Remember', exact: true }).first().click();
    await press(page, /^Memory/);
    await expect(page.getByLabel('Memory text')).toHaveValue(/Alex has two numbers/);

    await page.getByLabel('Memory text').fill('## Shop\n- Milk is under Dairy');
    await expect(page.getByText('"Shop" is never sent.')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByText('Discard your edits?')).toBeVisible();
    await press(page, 'Keep editing');
    await expect(page.getByLabel('Memory text')).toHaveValue(/Dairy/);
    await press(page, 'Reload');
    await press(page, 'Discard');
    await expect(page.getByLabel('Memory text')).toHaveValue(/Alex has two numbers/);
    await press(page, 'Cancel');
    await expect(page.getByLabel('Memory text')).toBeHidden();
  },
);

test(
  'reject with a hint, pick another target, extend a budget, and stop a model that hangs',
  { tags: 'slow' },
  async () => {
    const { page, phone, model, url, inputs } = await startRun([tap('Camera'), tap('Camera'), tap('Add'), hang], {
      budgets: { steps: 1 },
    });
    await expect(step(page, 1)).toHaveAttribute('data-state', 'held');
    await expect(step(page, 1)).not.toContainText('Nothing changed');
    await page.getByLabel('Hint').fill('Not the camera');
    await press(page, 'Reject');
    await expect(step(page, 2)).toHaveAttribute('data-state', 'held');
    expect(model.shown[1]!.text).toContain('Not the camera');

    await semanticNode(page, '"Shop"').click();
    await press(page, 'Use "Shop" instead');
    await expect(waiting(page)).toContainText('You picked this target');
    await press(page, 'Approve');
    await expect(waiting(page)).toContainText('The budget of steps (1) is spent');
    expect(phone.state.foregroundPackage).toBe('com.example.shop');
    await press(page, 'Extend steps');

    const second = (await openUrl(url)).page;
    await expect(second.getByText('You are watching')).toBeVisible();
    await press(second, 'Take over');
    await expect(page.getByTestId('outcome')).toContainText('Stopped');
    await expect.poll(() => model.requests.at(-1)!.isAborted).toBe(true);
    expect(inputs.filter(({ input }) => input === 'tap')).toHaveLength(1);
  },
);

test('by hand, the same loop validates, sends and verifies each step', { tags: 'slow' }, async () => {
  const { phone, env } = await phoneAndEnv({}, { approval: 'never' });
  const { page } = await openInBrowser(env);
  await inSync(page);
  await press(page, 'Try it by hand');
  await page.getByLabel('Goal').fill('Use the front camera');
  await press(page, 'Run');
  const pick = async (text: string, expected: string) => {
    await page.getByLabel('Expected text').fill(expected);
    await semanticNode(page, text).click();
    await waiting(page).getByRole('button', { name: 'Tap', exact: true }).click();
  };
  await pick('"Camera"', 'Something else');
  await expect(step(page, 1)).toHaveAttribute('data-state', 'failed');
  await pick('Switch to front camera', 'Switch to back camera');
  await expect(step(page, 2)).toHaveAttribute('data-state', 'verified');
  await semanticNode(page, 'Switch to back camera').click();
  await press(page, /^Done/);
  await expect(page.getByTestId('outcome')).toContainText('Completed');
  expect(phone.state.apps.camera.facing).toBe('front');
});

test('a typed key reaches its server, and neither the page nor the disk', async () => {
  const key = 'sk-typed-0123456789';
  const model = await startModelServer([{ step: { type: 'key', key: 'back' } }]);
  const { env } = await phoneAndEnv();
  const { page } = await openInBrowser(env);
  const received: string[] = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(String(payload))));
  await page.reload();
  await press(page, /^Settings/);
  const [urlField, keyField] = [page.getByLabel('Base URL'), page.getByLabel('API key', { exact: true })];
  await urlField.fill('');
  await keyField.fill(key);
  await press(page, 'Save');
  await expect(page.getByRole('alert')).toHaveText(/^"Base URL" must be a whole address/);
  await urlField.fill(model.url);
  await expect(page.getByRole('alert')).toBeHidden();
  await press(page, 'List models');
  await expect(page.getByText('The server has 2 models')).toBeVisible();
  await page.getByLabel('Model', { exact: true }).fill('test-model');
  await press(page, 'Test');
  await expect(page.getByText('with a well-formed key step')).toBeVisible();
  expect(model.requests.at(-1)!.headers.authorization).toBe(`Bearer ${key}`);
  await urlField.fill(`${model.url}/other`);
  await expect(page.getByText('with a well-formed key step')).toBeHidden();
  await urlField.fill(model.url);
  await press(page, 'Save');
  await expect(page.getByLabel('Who decides')).toContainText('test-model');

  for (const change of [() => press(page, 'Forget'), () => keyField.fill('sk-another-0123456789')]) {
    await press(page, /^Settings/);
    await change();
    await press(page, 'Cancel');
  }
  await press(page, /^Settings/);
  if (process.platform === 'linux') await expect(page.getByText('lasts until Tapscope quits')).toBeVisible();
  await press(page, 'List models');
  await expect(page.getByText('The server has 2 models')).toBeVisible();
  expect(model.requests.at(-1)!.headers.authorization).toBe(`Bearer ${key}`);
  await press(page, 'Forget');
  await press(page, 'Save');
  await press(page, /^Settings/);
  await expect(page.getByText('None is set for this server')).toBeVisible();

  const stored = readdirSync(env.TAPSCOPE_HOME!, { recursive: true, encoding: 'utf8' })
    .map((name) => join(env.TAPSCOPE_HOME!, name))
    .flatMap((path) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : []));
  expect(received.join()).toContain('well-formed');
  expect(stored.join()).toContain(model.url);
  expect([...received, ...stored].join()).not.toContain(key);
});

test(
  'a held step says when the screen has changed under it, and a run outlasts its phone',
  { tags: 'slow' },
  async () => {
    const { page, phone } = await startRun([launch('Shop'), tap('Add', undefined, '500 ml'), tap('Add')], {});
    await press(page, 'Approve');
    await expect(waiting(page)).toContainText('500 ml');
    phone.stockShop(['oat-milk-1-l']);
    await expect(waiting(page)).toContainText('The screen has changed since');
    phone.unplug();
    await expect(page.getByTestId('link')).toContainText('disconnected');
    await press(page, 'Approve');
    await expect(waiting(page)).toContainText('not connected');
    phone.plug();
    await expect(step(page, 3)).toHaveAttribute('data-state', 'held');
    expect(phone.state.apps.shop.cart).toEqual({});
  },
);

test(
  'Hold pauses a command with no terminal, a hand-over says where screens go, and a reload is owned up to',
  { tags: 'slow' },
  async () => {
    let think!: () => void;
    const thought = new Promise<void>((resolve) => (think = resolve));
    const model = await startModelServer([() => thought.then(() => launch('Shop')), done({ app: 'com.example.shop' })]);
    const successor = await startModelServer([launch('Camera')]);
    const { phone, env } = await phoneAndEnv({}, { model: { baseUrl: successor.url, name: 'test-model' } });
    const { page } = await openInBrowser(env);
    await inSync(page);
    const command = startCli(['run', 'Open the shop', '--base-url', model.url, '--approve', 'never'], env);
    await expect(page.getByRole('heading', { name: 'Agent: the command line' })).toBeVisible();
    await press(page, 'Hold');
    await expect(page.getByRole('button', { name: 'Hold', pressed: true })).toBeVisible();
    think();
    await expect(waiting(page)).toContainText('You put this run on hold.');

    const picker = page.getByLabel('Phone', { exact: true });
    const driven = await picker.inputValue();
    await picker.selectOption('Open the demo phone');
    await expect(page.getByRole('heading', { name: 'Agent', exact: true })).toBeVisible();
    await expect(page.getByTestId('outcome')).toBeHidden();
    await picker.selectOption(driven);
    await expect(waiting(page)).toContainText('Launch "Shop"');
    expect(phone.state.foregroundPackage).not.toBe('com.example.shop');
    await press(page, 'Run');
    expect(await command.closed, command.stderr).toBe(0);
    expect(command.stderr).toContain('On hold in the window: Launch "Shop".');

    await page.getByRole('banner').getByText('Runs', { exact: true }).click();
    await page
      .getByRole('button', { name: /^Replay/ })
      .first()
      .click();
    await press(page, 'Reject');
    await expect(waiting(page)).toContainText(`A run sends the text of each screen to ${new URL(successor.url).host}.`);
    // The user takes a while over the answer.
    await page.waitForTimeout(1500);
    const askedAtMs = Date.now();
    await press(page, 'Hand over to the model');
    await expect(step(page, 2)).toContainText('Launch "Camera"');
    const decideSeconds = Number(/([\d.]+) s to decide/.exec(await step(page, 2).innerText())![1]);
    expect(decideSeconds).toBeLessThanOrEqual((Date.now() - askedAtMs) / 1000 + 0.1);

    await page.reload();
    await expect(page.getByText('Reloading the window stopped the run "Open the shop".')).toBeVisible();
    await expect(page.getByLabel('Goal')).toHaveValue('Open the shop');
    await expect(page.getByText('A run sends the text of each screen')).toBeHidden();
  },
);
