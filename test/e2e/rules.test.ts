import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { fillCart, idIn, startClient } from '../main/mcp/client';
import { type Env, runCli } from '../support/cli';
import { runOnDemo } from '../support/cli-run';
import { launch, startModelServer, tap } from '../support/model-server';
import { expect, inSync, openInBrowser, phoneAndEnv, semanticNode } from '../support/window';

const SHOP = 'com.example.shop';
const storedRules = (env: Env) => JSON.parse(readFileSync(join(env.TAPSCOPE_HOME!, 'settings.json'), 'utf8')).rules;

test('rules are made on the card, in Details and in Settings, and count at once', { tags: 'slow' }, async () => {
  const { phone, env } = await phoneAndEnv();
  const { page } = await openInBrowser(env);
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
  const waiting = page.getByRole('group', { name: 'Waiting for you' });
  await inSync(page);
  const agent = await startClient(env);
  const paying = agent.ok('tap', { id: await fillCart(agent) });
  await press('Make a rule');
  await press(/^Approve, and allow for this run/);
  await paying;
  await agent.ok('key', { key: 'back' });
  await agent.ok('tap', { id: await fillCart(agent) });
  expect(phone.state.apps.shop.orders).toHaveLength(2);
  expect(storedRules(env)).toBeUndefined();

  const shop = await agent.ok('key', { key: 'back' });
  await inSync(page);
  await semanticNode(page, '"Add"').click();
  await press('Always hold this');
  await expect.poll(() => storedRules(env)).toEqual([{ kind: 'hold', app: SHOP, control: { label: 'Add' } }]);
  const adding = agent.call('tap', { id: idIn(shop, 'Add', 'Oat Milk') });
  await expect(waiting).toContainText(`Your rule: always hold "Add" in ${SHOP}.`);
  await press('Reject');
  await adding;

  await page
    .getByRole('banner')
    .getByRole('button', { name: /^Settings/ })
    .click();
  await page.getByLabel('Kind of rule').selectOption('Keep inside');
  await page.getByLabel("The rule's app").fill('Shopp');
  await press('Add rule');
  await expect(page.getByRole('alert')).toContainText('Pick it from the list');
  await page.getByLabel("The rule's app").fill('shop');
  await press('Add rule');
  await expect(page.getByRole('list', { name: 'Rules' }).getByRole('listitem')).toHaveText([
    /Always hold/,
    /Keep inside/,
    /Allow.*This run/,
  ]);
  await page.getByLabel('Kind of rule').selectOption('Always hold');
  await page.getByLabel("The rule's control").fill('Delete');
  await press(/^Remove the rule: always hold/);
  await press('Save');
  await expect
    .poll(() => storedRules(env))
    .toEqual([
      { kind: 'stay', app: SHOP },
      { kind: 'hold', control: { label: 'Delete' } },
    ]);
  expect(await agent.call('launch_app', { app: 'Settings' })).toMatchObject({ code: 'invalid-step' });
});

test('no argument of an MCP tool lifts a rule, and no tool is about rules', { tags: 'slow' }, async () => {
  const rules = [{ kind: 'hold', app: SHOP, control: { label: 'Pay' } }];
  const { phone, env } = await phoneAndEnv({}, { rules });
  const agent = await startClient(env, ['--approve', 'never', '--allow', 'Pay', '--allow', 'app:Shop']);
  const { tools } = await agent.client.listTools();
  const names = tools.flatMap(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties ?? {})]);
  expect(names.filter((name) => /rule|allow|deny|approv/i.test(name))).toEqual([]);
  await agent.ok('key', { key: 'home' });
  expect(await agent.call('tap_text', { query: 'Camera' })).toMatchObject({ code: 'invalid-step' });
  await agent.ok('tap_text', { query: 'Shop' });
  expect((await agent.call('open_link', { url: 'tel:5550101' })).text).toContain(`keeps this run inside ${SHOP}`);
  const id = await fillCart(agent);
  expect((await agent.call('tap', { id, rules: [], allow: 'Pay' })).isError).toBe(true);
  expect(await agent.call('tap', { id })).toMatchObject({ code: 'needs-approval' });
  expect(phone.state.apps.shop.orders).toEqual([]);
  expect(storedRules(env)).toEqual(rules);
});

test('a run tells the model why it is kept inside an app, and holds what --deny names', async () => {
  const flags = ['--allow', 'app:Shop', '--deny', 'Shop:Add'];
  const { report, model, taps, stderr } = await runOnDemo([launch('Settings'), launch('Shop'), tap('Add')], { flags });
  expect(stderr).toContain('Rule: always hold "Add" in Shop.');
  expect(model.shown[1]!.text).toContain(`The user keeps this run inside ${SHOP}`);
  expect(report).toMatchObject({ outcome: 'needs_user', reason: expect.stringContaining('always hold "Add"') });
  expect(taps).toEqual([]);
});

test.each([
  ['Pay*', 'no wildcards'],
  ['com.example.shopp:Pay', 'The phone has no app "com.example.shopp"'],
])('--deny %s is refused before anything is sent', async (rule, message) => {
  const { env, inputs } = await phoneAndEnv();
  const run = await runCli(
    ['run', 'Pay', '--base-url', (await startModelServer([])).url, '--model', 'test-model', '--deny', rule],
    env,
  );
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(inputs).toEqual([]);
});
