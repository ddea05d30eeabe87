import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { findRunningApp } from '../../main/app/running';
import { startDemoPhone } from '../../main/demo-phone';
import { openSocket, socketChannel } from '../../main/web/socket-channel';
import { connectApi } from '../../shared/rpc/client';
import { semanticOf } from '../../shared/semantic/semantic';
import { scratchDir } from '../support/scratch';
import { expect, inSync, onPage, openInBrowser, phoneAndEnv, semanticNode } from '../support/window';

const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };

test('a checkout is recorded into a flow, given its total, edited, run, and repaired for the next Shop', async () => {
  const { env, phone } = await phoneAndEnv(SMALL);
  const folder = join(scratchDir(), 'flows');
  const file = join(folder, 'buy-milk.yaml');
  const onDisk = () => readFileSync(file, 'utf8');
  const { page } = await openInBrowser(env, { width: 1000, height: 700 });
  const socket = await openSocket(findRunningApp(env)!);
  onTestFinished(() => socket.close());
  const api = connectApi(socketChannel(socket));
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
  const step = (words: string) =>
    page.getByRole('group', { name: 'Steps', exact: true }).getByRole('button', { name: words });
  const recorded = (name: RegExp) =>
    page.getByRole('group', { name: 'Recorded steps' }).getByRole('checkbox', { name });
  const status = page.getByTestId('flow-status');
  const clickOnMirror = async (label: string, item = '') => {
    await expect(semanticNode(page, label)).toBeAttached();
    await inSync(page);
    const capture = await api.call('phone.capture', { phone: await api.call('phones.choose', {}), screenshot: false });
    const node = semanticOf(capture).nodes.findLast((it) => it.label === label && (it.context ?? '').includes(item));
    await page.mouse.click(...(await onPage(page, node!.tap, SMALL.size)));
  };

  await inSync(page);
  await page.getByRole('tab', { name: 'Flows' }).click();
  await page.getByLabel('Folder of flows').fill(folder);
  await press('Open');
  await press('Create it');
  await page.getByLabel('Name of the new flow').fill('Buy milk');
  await press('Create');

  await press('Record steps');
  await clickOnMirror('Shop');
  await clickOnMirror('Add', 'Amul Milk, 500 ml');
  await recorded(/View cart/).uncheck();
  await clickOnMirror('Cart');
  await expect(recorded(/₹29 in Total The total/)).toBeChecked();
  await press('Assert');
  await clickOnMirror('₹29');
  await expect(page.getByRole('group', { name: 'Assert' })).toContainText('Assert');
  await press('appears ₹29 in Total');
  await expect(recorded(/₹29 in Total Yours/)).toBeChecked();
  await clickOnMirror('Pay');
  await expect(recorded(/Order placed/)).toBeChecked();
  await press(/^End recording/);
  await step('launch').click();
  await page.getByLabel('How the app starts').selectOption('Clear its data');
  await expect.poll(onDisk).toBe(`version: 1
name: Buy milk
steps:
  - launch: { app: com.example.shop, reset: data }
  - tap: { label: Add, in: [Amul Milk, 500 ml, ₹29] }
  - tap: Cart
  - check: [{ appears: ₹29, in: [Total] }]
  - tap: Pay
    expect: [{ appears: Order placed }]
`);

  // An editor saves a mistake, and then a comment, a variable and less patience.
  const edited = onDisk()
    .replace('{ appears: ₹29,', "{ appears: '${total}',")
    .replace('  - tap: Pay\n', '  # Money moves here\n  - tap: Pay # for real\n    timeout: 2\n');
  writeFileSync(file, edited.replace('tap: Cart', 'tapp: Cart'));
  await expect(page.getByRole('list', { name: 'Mistakes' })).toContainText(/Line 6 .*Did you mean "tap"/);
  writeFileSync(file, edited);
  await step('tap Pay').click();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
  await page.keyboard.press('Alt+ArrowUp');
  await page.keyboard.press('Alt+ArrowUp');
  await expect.poll(onDisk).toMatch(/₹29\] \}\n {2}# Money moves here\n {2}- tap: Pay # for real/);
  await page.keyboard.press('Delete');
  await expect(step('tap Pay')).toHaveCount(0);
  for (let edits = 3; edits > 0; edits--) await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(onDisk).toBe(edited);

  await press('Run');
  await page.getByLabel('total').fill('₹29');
  await press('Run with these');
  await expect(status).toHaveText(/^Passed in/);
  expect(phone.state.apps.shop.orders).toHaveLength(1);

  await phone.dropServer();
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeDisabled();
  const next = await startDemoPhone({ port: phone.port, shopVersion: 2, ...SMALL });
  onTestFinished(() => next.close());
  await press('Run');
  await expect(status).toHaveText('Failed at step 5');
  await expect(page.getByRole('group', { name: 'Failure' })).toContainText('is now called "Place order"');
  expect([onDisk(), next.state.apps.shop.orders]).toEqual([edited, []]);
  await press('Accept the repair');
  await expect.poll(onDisk).toBe(edited.replace('tap: Pay', 'tap: Place order'));
  await press('From here');
  await expect(status).toHaveText(/^Step 5 passed/);
  expect(next.state.apps.shop.orders).toHaveLength(1);

  writeFileSync(file, 'version: 1\ntimeout: 0\nsteps:\n  - launch: Shop\n  - check: { gone: Cart }\n');
  await expect(step('gone Cart')).toBeVisible();
  await press('Run');
  await expect(page.getByRole('group', { name: 'Failure' })).toContainText('choose Clear its data');
});

test(
  'a run is saved as a flow that starts clean, and a second time at the end of that flow',
  { tags: 'slow' },
  async () => {
    const folder = scratchDir();
    const onDisk = () => readFileSync(join(folder, 'checkout.yaml'), 'utf8');
    const { page } = await openInBrowser((await phoneAndEnv(SMALL)).env);
    const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
    await page.getByRole('tab', { name: 'Runs' }).click();
    await page.getByText(/Milk/).first().click();
    await press(/^Save as a flow/);
    await page.getByLabel('Folder of flows').fill(folder);
    await press('Open');
    await page.getByLabel('Name', { exact: true }).fill('Checkout');
    await page.getByLabel("Clear the app's data first").check();
    await press('Save');
    await expect(page.getByTestId('flow-status')).toBeVisible();
    expect(onDisk()).toContain('steps:\n  - launch: { app: com.example.shop, reset: data }\n');

    await page.getByRole('tab', { name: 'Runs' }).click();
    await press(/^Save as a flow/);
    await page.getByLabel('Name', { exact: true }).fill('Checkout');
    await expect(page.getByText('There is a flow in that file already')).toBeVisible();
    await page.getByLabel('Where the steps go').selectOption('checkout.yaml');
    await press('Save');
    await expect.poll(() => onDisk().match(/tap: Pay/g)).toHaveLength(2);
  },
);
