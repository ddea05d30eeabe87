import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { readRecording } from '../../main/recording/open';
import { fillCart, startClient } from '../main/mcp/client';
import { cleanEnv } from '../support/cli';
import { expect, inSync, openInBrowser, phoneAndEnv, touch } from '../support/window';

test(
  "a client set up from Settings shops, and its Pay waits in the window for the user's answer",
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv();
    const { page } = await openInBrowser(env);
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const waiting = page.getByRole('group', { name: 'Waiting for you' });
    await inSync(page);
    await page
      .getByRole('banner')
      .getByRole('button', { name: /^Settings/ })
      .click();
    await press('Cursor');
    await expect(page.getByTestId('mcp-snippet')).toContainText('cli.cjs');
    const launch = JSON.parse(await page.getByTestId('mcp-snippet').innerText()).mcpServers.tapscope;
    await press('Cancel');
    expect(launch.env).toEqual({ ADB_SERVER_SOCKET: env.ADB_SERVER_SOCKET, TAPSCOPE_HOME: env.TAPSCOPE_HOME });

    const asked: string[] = [];
    const agent = await startClient(cleanEnv(launch.env), [], {
      launch,
      elicit: (message) => (asked.push(message), { action: 'decline' }),
    });
    const id = await fillCart(agent);
    await expect(page.getByRole('heading', { name: 'Agent: Test agent' })).toBeVisible();
    await expect(page.getByRole('article', { name: 'Step 2' })).toContainText('Tap "Add" in "Oat Milk');

    const news: unknown[] = [];
    const rejected = agent.call('tap', { id }, { onprogress: ({ message }) => news.push(message) });
    await expect(waiting).toContainText('Tap "Pay"');
    await waiting.getByLabel('Hint').fill('Not yet');
    await press('Reject');
    expect(await rejected).toMatchObject({ code: 'rejected', text: expect.stringContaining('Not yet') });
    expect(news).toContain(`Waiting for the user's approval: Tap "Pay"`);
    expect(phone.state.apps.shop.orders).toEqual([]);

    const approved = agent.ok('tap', { id, expect: 'Order placed' });
    await expect(page.getByRole('article', { name: 'Step 5' })).toHaveAttribute('data-state', 'held');
    expect(phone.state.apps.shop.orders).toEqual([]);
    await press('Approve');
    expect(await approved).toContain('verified: "Order placed" shows');
    expect(phone.state.apps.shop.orders).toMatchObject([{ total: 210 }]);
    expect(asked).toEqual([]);

    await press('Stop');
    await expect(page.getByTestId('outcome')).toBeVisible();
    const library = join(env.TAPSCOPE_HOME!, 'recordings');
    const recorded = () => readdirSync(library).flatMap((name) => readRecording(join(library, name)).steps);
    await expect
      .poll(() => recorded().map(({ by, state }) => `${by.name}: ${state}`))
      .toEqual(['verified', 'verified', 'verified', 'rejected', 'verified'].map((state) => `Test agent: ${state}`));

    expect(await agent.call('key', { key: 'home' })).toMatchObject({ code: 'taken-over' });
    const later = agent.call('key', { key: 'home' });
    await expect(waiting).toContainText('You put this run on hold.');
    await press('Stop');
    expect(await later).toMatchObject({ code: 'taken-over' });
    expect(phone.state.foregroundPackage).toBe('com.example.shop');
  },
);

test(
  'the server follows an app that opens and quits after it, and leaves an idle phone to the user',
  { tags: 'slow' },
  async () => {
    const { phone, env } = await phoneAndEnv();
    const agent = await startClient(env, ['--idle', '2']);
    const home = await agent.ok('key', { key: 'home' });
    expect(home).toContain('button_2 "Shop"');

    const { page, server, errors } = await openInBrowser(env);
    await inSync(page);
    await agent.ok('tap', { id: 'button_2' });
    await expect(page.getByRole('article', { name: 'Step 1' })).toContainText('Tap "Shop"');
    await expect(page.getByTestId('outcome')).toContainText('the phone is free again');
    await page.getByRole('button', { name: 'Control', exact: true }).click();
    await touch(page, '"Cart"');
    await expect.poll(() => phone.state.foregroundActivity).toContain('CartActivity');

    expect(errors).toEqual([]);
    await page.close();
    server.child.kill();
    await server.closed;
    expect(await agent.ok('key', { key: 'home' })).toContain('app com.android.launcher3');
    expect(await agent.json('status')).toMatchObject({ tapscopeOpen: false });
  },
);
