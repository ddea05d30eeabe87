import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { phoneAndEnv } from '../../support/window';
import { folderOf } from '../flow/folder';
import { approves, idIn, startClient } from './client';

test("a client's steps become one flow across its pauses, and a flow that it runs gets it past no approval", async () => {
  const { env, phone } = await phoneAndEnv({ size: { width: 360, height: 800 }, densityDpi: 140 });
  const { ok, call } = await startClient({ ...env, PRIVATE: 'mine' }, ['--idle', '1'], {
    elicit: (message) => (message.startsWith('Save a flow') ? approves() : { action: 'decline' }),
  });
  const flow = (step: string) => `version: 1\nsteps:\n  - ${step}\n`;
  const dir = folderOf({
    'pay.yaml': flow("tap: '${what}'"),
    'sh.yaml': flow('shell: id'),
    'env.yaml': flow('type: ${PRIVATE}'),
  });
  const at = (name: string) => ({ path: join(dir, name) });
  expect((await call('save_flow', at('cart.yaml'))).code).toBe('bad-input');

  const awake = phone.state.settings;
  const shop = await ok('launch_app', { app: 'com.example.shop' });
  await ok('tap', { id: idIn(shop, 'Add', 'Oat Milk') });
  await expect.poll(() => phone.state.settings).toEqual(awake);
  await ok('tap_text', { query: 'Cart' });
  expect((await call('save_flow', at('pay.yaml'))).code).toBe('exists');
  await ok('save_flow', { ...at('cart.yaml'), name: 'To the cart' });
  expect(readFileSync(at('cart.yaml').path, 'utf8')).toMatch(
    /name: To the cart[^]*launch:[^]*tap: .*Oat Milk[^]*tap: .*Cart/,
  );

  const held = await call('run_flow', { ...at('pay.yaml'), vars: { what: 'Pay' } });
  expect([held.code, phone.state.apps.shop.orders]).toEqual(['rejected', []]);
  expect(await ok('run_flow', { ...at('pay.yaml'), vars: { what: 'Remove one' } })).toMatch(
    /^pay: passed[^]*cart is empty/,
  );
  expect((await call('run_flow', at('sh.yaml'))).text).toContain('--allow-shell');
  expect((await call('run_flow', at('env.yaml'))).text).toContain('"PRIVATE" has no value');
});
