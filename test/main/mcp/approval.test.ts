import type { ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { parseReply } from '../../../shared/agent/prompt/reply';
import { METHODS } from '../../../shared/api';
import { phoneAndEnv } from '../../support/window';
import { approves, fillCart, idIn, startClient } from './client';

test('with no app, Pay is put to the user through the client, and only a yes sends it', async () => {
  const { phone, env } = await phoneAndEnv();
  const asked: string[] = [];
  let answer: () => ElicitResult | Promise<ElicitResult>;
  const agent = await startClient(env, [], { elicit: (message) => (asked.push(message), answer()) });
  const id = await fillCart(agent);
  expect(asked).toEqual([]);

  for (const refusal of [{ action: 'decline' }, { action: 'cancel' }] as const) {
    answer = () => refusal;
    expect(await agent.call('tap', { id })).toMatchObject({ code: 'rejected' });
  }
  answer = () => ({ action: 'accept', content: { approve: false, hint: 'Get eggs too' } });
  expect((await agent.call('tap', { id })).text).toMatch(/rejected.*Get eggs too/);

  // A yes that comes after the client has given up on its call.
  const giveUp = new AbortController();
  answer = async () => (giveUp.abort(), approves());
  await expect(agent.call('tap', { id }, { signal: giveUp.signal })).rejects.toThrow();
  await agent.ok('map');
  expect(phone.state.apps.shop.orders).toEqual([]);

  answer = approves;
  expect(await agent.ok('tap', { id })).toContain('Order placed');
  expect(phone.state.apps.shop.orders).toHaveLength(1);
  expect(asked).toEqual(
    Array(5).fill(
      expect.stringMatching(
        /^Tap "Pay"\nPage "Cart"\nField .*\nBeside "Oat Milk.*₹210.*\nTotal .*₹210"\n.*may spend money\.$/,
      ),
    ),
  );
});

test('with nobody to ask, a held action is refused with the reason, however it is aimed', async () => {
  const { phone, env } = await phoneAndEnv();
  const agent = await startClient(env);
  const id = await fillCart(agent);
  const [x, y] = (await agent.json('hierarchy', { filter: 'pay' })).nodes[0].centre;
  for (const input of [{ id }, { x, y }]) {
    expect(await agent.call('tap', input)).toMatchObject({
      code: 'needs-approval',
      text: expect.stringMatching(/may spend money.*open the Tapscope window/),
    });
  }
  expect(phone.state.apps.shop.orders).toEqual([]);
});

test('with no app, a second client waits until the first is idle, and cannot pay a total that it has not seen', async () => {
  const { phone, env } = await phoneAndEnv();
  let hold!: () => void;
  const held = new Promise<void>((resolve) => (hold = resolve));
  let release!: (answer: ElicitResult) => void;
  const [first, second] = await Promise.all([
    startClient(env, ['--idle', '1'], { elicit: () => (hold(), new Promise((resolve) => (release = resolve))) }),
    startClient(env, ['--idle', '1', '--approve', 'never']),
  ]);
  const paying = first.call('tap', { id: await fillCart(first) });
  await held;
  const cart = await second.ok('map');
  expect(await second.call('key', { key: 'home' })).toMatchObject({ code: 'busy' });
  release({ action: 'decline' });
  await paying;

  await first.ok('tap_text', { query: 'Add one more' });
  await expect.poll(async () => (await second.call('tap', { id: idIn(cart, 'Pay') })).code).toMatch(/stale-id|changed/);
  expect(phone.state.apps.shop.orders).toEqual([]);
});

test.each([
  { type: 'shell', command: 'reboot' },
  { type: 'install', path: '/a.apk' },
])("$type comes neither from a model's reply, nor from the window without a run", (step) => {
  expect(() => parseReply(JSON.stringify({ step }))).toThrow('does not fit the format');
  expect(METHODS['phone.act'].params.safeParse({ phone: 'a', captureId: 'b', step }).success).toBe(false);
  expect(METHODS['run.propose'].params.safeParse({ run: 'a', captureId: 'b', step }).success).toBe(true);
});
