import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startByHand } from '../../support/by-hand';
import { flowOf, playOn, playOver } from '../../support/flows';
import { everyByteOf } from '../../support/recordings';
import { rig } from '../device/rig';

const buyMilk = readFileSync(new URL('../../shared/flow/fixtures/buy-milk.yaml', import.meta.url), 'utf8');

test('the milk is bought twice, and other things with other variables, and a wrong total stops before Pay', async () => {
  const { phone, demo } = await rig();
  const tea = { product: 'Green Tea', size: '25 bags', total: '₹150' };
  for (const vars of [undefined, undefined, tea]) {
    const { result, failure } = await playOn(phone, buyMilk, { vars });
    expect([failure?.message, result]).toEqual([undefined, { outcome: 'completed', reason: '5 steps passed.' }]);
    expect(demo.state.apps.shop.orders).toMatchObject([{ total: vars ? 150 : 29 }]);
  }
  const { outcomes, failure } = await playOn(phone, buyMilk, { vars: { total: '₹2' } });
  expect(outcomes).toEqual(['passed', 'passed', 'passed', 'failed', 'not-run']);
  expect(failure).toMatchObject({ kind: 'check', check: { appears: '₹2' } });
  expect(failure?.message).toBe('Expected that "₹2" shows (the page has "₹29").');
  expect(demo.state.apps.shop.orders).toEqual([]);
});

test('set-up grants permissions, opens a link, and turns the display until the flow ends', async () => {
  const { phone, demo } = await rig();
  const before = demo.state.settings.system;
  const rotations: number[] = [];
  const { outcomes, failure } = await playOn(
    phone,
    flowOf(
      'launch: { app: Camera, reset: data, grant: camera }',
      'rotate: landscape',
      'rotate: portrait',
      'rotate: landscape',
      'open_link: live://booking\nexpect: { appears: Book }',
      'grant: { app: Camera, permissions: [camera, record_audio] }',
    ),
    { progress: ({ type }) => type === 'ended' && rotations.push(demo.state.rotation) },
  );
  expect([outcomes.indexOf('failed'), rotations]).toEqual([5, [0, 1, 0, 1, 1, 1]]);
  expect(failure?.message).toMatch(/not granted android.permission.RECORD_AUDIO.* asks for [\w.]+FINE_LOCATION\.$/);
  expect([demo.state.rotation, demo.state.settings.system]).toEqual([0, before]);

  expect((await playOn(phone, flowOf('launch: Shpo'))).failure?.message).toMatch(/Did you mean "Shop"\?$/);

  demo.setFault('settings-denied', true);
  const denied = await playOn(phone, flowOf('launch: { app: Shop, reset: data }'));
  expect(denied.failure).toMatchObject({ kind: 'step', message: expect.stringMatching(/not cleared.*Developer opt/) });
});

test('over the API, a secret is in no result or recording, and a crash fails its step', async () => {
  const { api, phone, demo } = await startByHand({}, { shopVersion: 2 });
  const steps = [
    'launch: Shop',
    'tap: { label: Add, in: Oat Milk }',
    'tap: Cart',
    "type: { into: Deliver to, text: '${TOKEN}' }",
    'hide: keyboard',
    'tap: Remove',
    'tap: Place order',
  ];
  const { recording, ...played } = await playOver(api, phone, flowOf(...steps), { env: { TOKEN: 'x7-Quetzal' } });
  expect(played.failure, played.result.reason).toMatchObject({
    kind: 'app',
    capture: { crash: { packageName: 'com.example.shop' } },
  });
  expect([played.outcomes.indexOf('failed'), demo.state.apps.shop.recipient]).toEqual([5, 'x7-Quetzal']);
  expect([JSON.stringify(played).includes('Quetzal'), everyByteOf(recording!).includes('Quetzal')]).toEqual([
    false,
    false,
  ]);
});
