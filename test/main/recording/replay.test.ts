import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { authorsOf } from '../../../shared/recording/recording';
import { runCli } from '../../support/cli';
import { done, startModelServer, tap } from '../../support/model-server';
import { CHECKOUT } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

const OTHERS = ['green-tea-25-bags', 'amul-milk-1-l', 'lemons-250-g', 'sea-salt-1-kg', 'oat-milk-1-l'];

async function replayOnSmallPhone(stock: string[], ...flags: string[]) {
  const { phone, env } = await phoneAndEnv({ size: { width: 720, height: 1280 }, densityDpi: 320 });
  phone.stockShop(stock);
  const run = await runCli(['replay', CHECKOUT, '--approve', 'never', '--no-video', '--json', ...flags], env);
  return { ...run, shop: phone.state.apps.shop };
}

test('a shopping run replays at another size and density, in another order, and buys the same product', async () => {
  const { status, json, shop } = await replayOnSmallPhone([...OTHERS, 'amul-milk-500-ml']);
  expect([status, json().outcome]).toEqual([0, 'completed']);
  expect(shop.orders).toEqual([{ items: { 'amul-milk-500-ml': 1 }, total: 29 }]);
});

test('with that product gone it stops, says so, and buys no other', async () => {
  const { status, json, shop } = await replayOnSmallPhone(OTHERS.slice(0, 2));
  expect([status, json().outcome, shop.cart]).toEqual([1, 'blocked', {}]);
  expect(json().reason).toMatch(
    /step 2 .*"Add" in "Amul Milk, 500 ml, ₹29" is not on the screen\. This part fails: in: [^]*removed text/,
  );
});

test('a model goes on from there if allowed, and Pay still waits for approval', { tags: 'slow' }, async () => {
  const model = await startModelServer([tap('Add'), tap('Cart'), tap('Pay'), done({ appears: 'Order placed' })]);
  const flags = ['--hand-over', '--base-url', model.url, '--model', 'test-model', '--approve', 'risky'];
  const { json, shop } = await replayOnSmallPhone(['amul-milk-1-l'], ...flags);
  expect([json().outcome, shop.cart, shop.orders]).toEqual(['needs_user', { 'amul-milk-1-l': 1 }, []]);
  expect(authorsOf(openRecording(json().recording).recording)).toEqual(['a replay (no model)', 'test-model (model)']);
});

test(
  'a replay that had to find its page exports without that detour, and a blocked one as unfinished',
  { tags: 'slow' },
  async () => {
    const { env, phone } = await phoneAndEnv();
    const replay = async () =>
      (await runCli(['replay', CHECKOUT, '--approve', 'never', '--no-video', '--json'], env)).json();
    const flowOf = async (dir: string) => {
      const out = join(scratchDir(), 'flow.yaml');
      await runCli(['export', dir, '--format', 'maestro', '--out', out], env);
      return readFileSync(out, 'utf8');
    };
    await replay();
    const again = await replay();
    expect(again.turns.map(({ description }: { description: string }) => description)).toContain('Press back');
    const flow = await flowOf(again.recording);
    expect(flow).toMatch(/containsDescendants:\n +- text: '500 ml'\n +- text: 'Amul Milk'[^]*Order placed/);
    expect(flow).not.toMatch(/pressKey|UNFINISHED/);

    phone.stockShop(['amul-milk-1-l']);
    expect(await flowOf((await replay()).recording)).toContain('UNFINISHED');
  },
);
