import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import type { DemoPhone } from '../../main/demo-phone';
import { canSignal, cleanEnv, runCli, startCli } from '../support/cli';
import { expect, inSync, openInBrowser, phoneAndEnv } from '../support/window';

const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };
const SERVER = 'io.appium.uiautomator2.server';

const lasting = ({ state: { settings, packages, rotation, foregroundPackage } }: DemoPhone) => ({
  settings,
  packages,
  rotation,
  foregroundPackage,
});

test('doctor --full passes on the demo phone, by both readers', { tags: 'slow' }, async () => {
  const { phone, env } = await phoneAndEnv();
  const before = lasting(phone);
  const { status, stdout, stderr } = await runCli(['doctor', '--full', '--fast-reader'], env);
  expect(stdout).toMatch(/No check failed\.\n$/);
  expect(stdout.match(/^ok +(Read|Tap|Back|Scroll|Type|Append|Clear|Rotate) by /gm)).toHaveLength(16);
  expect(stdout).not.toContain(phone.serial);
  expect(stderr).toMatch(/no authentication[^]*Tap by dump…/);
  expect(status).toBe(0);
  expect(lasting(phone)).toEqual(before);
});

test('under blocked-input it fails with that cause, and installs nothing unasked', async () => {
  const { phone, env } = await phoneAndEnv({ ...SMALL, faults: ['blocked-input'] });
  const before = lasting(phone);
  const { status, stdout, stderr } = await runCli(['doctor', '--full'], env);
  expect(stdout).toMatch(/^FAILED +Tap by dump .*blocks input from adb.*USB debugging \(Security settings\)/m);
  expect(stdout).toMatch(/^skipped +Start fast reader/m);
  expect(stderr).toContain('add --fast-reader');
  expect(status).toBe(1);
  expect(lasting(phone)).toEqual(before);
});

test.runIf(canSignal)(
  'it has the phone to itself, and Ctrl+C puts the phone back',
  async () => {
    const { phone, env } = await phoneAndEnv(SMALL);
    const before = lasting(phone);
    const doctor = startCli(['doctor', '--full'], env);
    await expect.poll(() => doctor.stderr).toContain('Read by dump');
    const second = await runCli(['doctor', '--full'], env);
    expect([second.status, second.stderr]).toEqual([1, expect.stringContaining('is driving this phone')]);
    await expect.poll(() => phone.state.rotation, { intervals: [20], timeout: 50_000 }).toBe(1);
    doctor.child.kill('SIGINT');
    expect(await doctor.closed).toBe(1);
    expect(doctor.stdout).toMatch(/^ok +Put back[^]*Stopped before the end/m);
    expect(lasting(phone)).toEqual(before);
  },
  120_000,
);

test('a dump that times out names the command that switches the fast reader on, which asks first', async () => {
  const { phone, env } = await phoneAndEnv({ ...SMALL, faults: ['idle-timeout'] });
  expect((await runCli(['inspect'], env)).stderr).toContain('"tapscope fast-reader on"');
  const unasked = await runCli(['fast-reader', 'on'], env);
  expect([unasked.status, unasked.stderr]).toEqual([1, expect.stringMatching(/no authentication[^]*--yes/)]);
  expect(phone.state.packages).not.toContain(SERVER);
  expect((await runCli(['fast-reader', 'on', '--yes'], env)).status).toBe(0);
  expect((await runCli(['inspect'], env)).stdout).toContain('Settings');
  expect((await runCli(['fast-reader', 'remove'], env)).status).toBe(0);
  expect(phone.state.packages).not.toContain(SERVER);
});

test('the window offers the fast reader once, and shows and stops the full check', { tags: 'slow' }, async () => {
  const { phone, env } = await phoneAndEnv(SMALL);
  const before = lasting(phone);
  const { page } = await openInBrowser(env);
  const offer = page.getByRole('complementary', { name: 'Faster reading' });
  await inSync(page);
  await offer.getByRole('button', { name: 'No thanks' }).click();
  await expect.poll(() => readFileSync(join(env.TAPSCOPE_HOME!, 'settings.json'), 'utf8')).toContain('offeredFast');
  await page.reload();
  await inSync(page);
  await expect(offer).toBeHidden();

  await page.getByRole('button', { name: 'Doctor' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Full check…' }).click();
  await expect(dialog).toContainText('no authentication');
  await dialog.getByRole('button', { name: 'Start' }).click();
  await expect(dialog).toContainText('A row opened the page of its name.');
  await dialog.getByRole('button', { name: 'Stop' }).click();
  await expect(dialog).toContainText('Stopped before the end. No check failed.');
  expect(lasting(phone)).toEqual(before);

  await dialog.getByRole('button', { name: 'Close' }).click();
  phone.setFault('idle-timeout', true);
  await page.reload();
  await expect(page.getByText('no authentication').first()).toBeVisible();
});

test("the window's own demo phone gets no offer", async () => {
  const { page } = await openInBrowser(cleanEnv(), undefined, ['--demo']);
  await inSync(page);
  await expect(page.getByRole('complementary', { name: 'Faster reading' })).toBeHidden();
});
