import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import type { TestReport } from '../../../shared/flow/report/report';
import { canSignal, runCli, startCli } from '../../support/cli';
import { done, startModelServer, tap } from '../../support/model-server';
import { findBrowser } from '../../support/programs';
import { everyByteOf } from '../../support/recordings';
import { expect as expectInPage, openUrl, phoneAndEnv } from '../../support/window';
import { folderOf } from './folder';

/** Quick to draw, and tall enough that nothing has to be searched for by scrolling. */
const SMALL = { size: { width: 300, height: 1200 }, densityDpi: 110 };
const SECRET = 'correct-horse-9';
const HEAD = 'version: 1\ntimeout: 1\nvars: { product: Oat Milk }\nsteps:\n  - launch: { app: Shop, reset: data }\n';
const TO_CART = `${HEAD}  - tap: { label: Add, in: '\${product}' }\n  - tap: Cart\n`;
const FLOWS = {
  'crash.yaml': `${TO_CART}  - tap: Remove one\n`,
  'moved.yaml': `${HEAD}  # Only bread\n  - tap: Bakery\n    expect: [{ appears: Baguette }]\n`,
  'renamed.yaml': `${TO_CART}  - tap: Pay # spends money\n    expect: [{ appears: Order placed }]\n`,
};

const causesOf = ({ results }: TestReport) =>
  results.map(({ name, status, attempts }) =>
    [name, status, ...attempts.flatMap((one) => one.failures.map(({ cause }) => cause))].join(' '),
  );

test("against Shop's next version the report names each cause, and an accepted update mends two", async () => {
  const { env, phone } = await phoneAndEnv({ ...SMALL, shopVersion: 2, phones: 3 });
  const dir = folderOf(FLOWS);
  const [out, read] = [folderOf({}), (name: string) => readFileSync(join(dir, name), 'utf8')];
  const run = (...args: string[]) => runCli(['test', '--all-phones', '--json', ...args], env);

  const first = await run(dir, '--report', out, '--junit', join(out, 'junit.xml'));
  expect([first.status, ...causesOf(first.json())]).toEqual([
    1,
    'crash failed crash',
    'moved failed moved',
    'renamed failed renamed',
  ]);
  expect(new Set(first.json().results.map((one: { phone: string }) => one.phone)).size).toBe(3);
  expect(first.stderr).toMatch(/DEMO000\d {4}FAIL Tap "Remove one"/);
  expect(readFileSync(join(out, 'junit.xml'), 'utf8')).toMatch(
    /type="crash">[^<]*crash.yaml:8: [^<]*CartActivity.kt:88/,
  );

  const mendable = ['renamed.yaml', 'moved.yaml'].map((name) => join(dir, name));
  const [updated] = await Promise.all([
    run(...mendable, '--update', '--yes', '--approve', 'never', '--allow', 'Place order'),
    // Only Wine has no browser.
    findBrowser() && showsCrash(out),
  ]);
  expect(causesOf(updated.json())).toEqual(['renamed failed renamed', 'moved repaired moved']);
  expect(updated.stderr).toContain('The repair was not tried.');
  expect(phone.state.apps.shop.orders).toEqual([]);
  expect(read('renamed.yaml')).toBe(FLOWS['renamed.yaml'].replace('Pay', 'Place order'));
  expect(read('moved.yaml')).toBe(FLOWS['moved.yaml'].replace('  # Only', '  - tap: More options\n  # Only'));

  const mended = await run(...mendable);
  expect([mended.status, ...causesOf(mended.json())]).toEqual([0, 'renamed passed', 'moved passed']);
  expect(phone.state.apps.shop.orders).toHaveLength(1);
});

async function showsCrash(report: string) {
  const { page } = await openUrl(pathToFileURL(join(report, 'index.html')).href);
  await expectInPage(page.getByRole('article').last()).toContainText('"Pay" is now called "Place order".');
  await page.getByRole('link', { name: 'Open this step in the player' }).first().click();
  await expectInPage(page.getByText('CartActivity.kt:88').first()).toBeVisible();
}

test('an update proposes a baseline and the steps of a goal, writes nothing unasked, and shows no secret', async () => {
  const { env } = await phoneAndEnv(SMALL);
  const model = await startModelServer([tap('Add', undefined, 'Oat Milk'), tap('Cart'), done({ appears: 'Total' })]);
  const flow = `version: 1
vars: { product: Oat Milk, password: ${SECRET} }
steps:
  - launch: Shop
  - goal: Put \${product} in the cart
  - check: { snapshot: cart }
    timeout: 0
  - type: { into: { id: recipient }, text: '\${password}' }
  - check: { gone: '\${password}' }
    timeout: 0
`;
  const [dir, out] = [folderOf({ 'goal.yaml': flow }), folderOf({})];
  const flags = ['--base-url', model.url, '--model', 'test-model', '--report', out, '--junit', join(out, 'junit.xml')];
  const { stdout, stderr, json } = await runCli(['test', dir, '--update', '--json', ...flags], env);

  expect(causesOf(json())).toEqual(['goal failed snapshot check']);
  expect(stderr).toContain('To start clean, write launch: { app: Shop, reset: data }');
  const [goal, baseline] = json().changes;
  expect(goal.diff).toMatch(
    /password: \{\{secret\}\}[^]*^- {2}- goal:.*\n\+ {2}# Goal: Put .*\n\+ {2}- tap: .*Add.*\$\{product\}/m,
  );
  expect(baseline.diff).toMatch(/^--- \/dev\/null[^]*^\+.*₹210/m);
  expect([readdirSync(dir), readFileSync(join(dir, 'goal.yaml'), 'utf8')]).toEqual([['goal.yaml'], flow]);
  expect(
    [stdout, stderr, everyByteOf(out), everyByteOf(env.TAPSCOPE_HOME!)].filter((all) => all.includes(SECRET)),
  ).toEqual([]);
});

test('a run that cannot be recorded passes, and says that it was not', async () => {
  const { env } = await phoneAndEnv(SMALL);
  writeFileSync(join(env.TAPSCOPE_HOME!, 'recordings'), 'A file is in the way of the folder.');
  const { status, stderr } = await runCli(['test', folderOf({ 'a.yaml': 'version: 1\nsteps: [key: home]\n' })], env);
  expect([status, stderr]).toEqual([0, expect.stringContaining('recordings')]);
});

test('a flow that --junit takes for its file is not written over', async () => {
  const dir = folderOf(FLOWS);
  const [first, second] = [join(dir, 'crash.yaml'), join(dir, 'moved.yaml')];
  const { status, stderr } = await runCli(['test', '--demo', '--junit', first, second]);
  expect([status, readFileSync(first, 'utf8')]).toEqual([2, FLOWS['crash.yaml']]);
  expect(stderr).toContain('as in --junit junit.xml');
});

test.runIf(canSignal)('Ctrl+C puts the phone back and writes the reports', async () => {
  const { env, phone } = await phoneAndEnv(SMALL);
  const before = phone.state.settings;
  const slow = 'version: 1\nsteps:\n  - rotate: landscape\n  - wait: 60\n';
  const dir = folderOf({ 'a.yaml': slow, 'b.yaml': slow });
  const cli = startCli(['test', dir, '--junit', join(dir, 'out/junit.xml'), '--report', join(dir, 'out')], env);
  await expect.poll(() => cli.stderr).toMatch(/ok +Rotate/);
  expect(phone.state.settings).not.toEqual(before);
  cli.child.kill('SIGINT');
  expect(await cli.closed).toBe(1);
  expect(phone.state).toMatchObject({ rotation: 0 });
  expect(phone.state.settings).toEqual(before);
  expect(cli.stdout).toContain('2 flows: 2 not run');
  expect(readdirSync(join(dir, 'out'))).toEqual(['index.html', 'junit.xml', 'run-1-try-1.html']);
});
