import { _electron, chromium, expect as playwrightExpect, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { type DemoPhone, startDemoPhone } from '../../main/demo-phone';
import { available } from './available';
import { adbEnv, type Env, startCli } from './cli';
import { closeElectron } from './electron';
import { findBrowser, onPath, ROOT } from './programs';

/** Playwright's, which waits for the page. */
export const expect = playwrightExpect.configure({ timeout: 25_000 });

export const hasElectron = available('Electron, a display and their libraries', process.env.TAPSCOPE_TEST_ELECTRON);

export interface WindowOptions {
  width?: number;
  height?: number;
  pixelRatio?: number;
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findBrowser(), args: ['--disable-gpu', '--disable-quic'] });
}

/** Fails the test on any error in the page, a breach of its content policy included. */
function watch(page: Page) {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.setDefaultTimeout(25_000);
  onTestFinished(() => expect(errors).toEqual([]));
  return errors;
}

export async function openUrl(url: string, { width = 1440, height = 860, pixelRatio = 1 }: WindowOptions = {}) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const context = await browser.newContext({
    viewport: { width, height },
    deviceScaleFactor: pixelRatio,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  const errors = watch(page);
  await page.goto(url);
  return { page, errors };
}

export async function openInBrowser(env: Env, options?: WindowOptions, args: string[] = []) {
  const server = startCli(['serve', ...args], env);
  const url = await server.firstLine();
  return { ...(await openUrl(url, options)), url, server };
}

/** A display of the test's own on Linux. Elsewhere windows open on the user's. */
export async function startDisplay(): Promise<Env> {
  if (process.platform !== 'linux' || !onPath('Xvfb')) return { DISPLAY: process.env.DISPLAY };
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1920x1080x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void xvfb.kill());
  const [number] = await once(xvfb.stdio[3] as Readable, 'data');
  return { DISPLAY: `:${String(number).trim()}` };
}

export async function openInElectron(env: Env, switches: string[] = []) {
  const app = await _electron.launch({
    executablePath: process.env.TAPSCOPE_TEST_ELECTRON,
    args: [ROOT, ...switches, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    env: { ...env, ...(await startDisplay()) } as Record<string, string>,
  });
  onTestFinished(() => closeElectron(app));
  const page = await app.firstWindow();
  return { page, app, errors: watch(page) };
}

export const HOSTS = [
  { host: 'Chromium', open: (env: Env) => openInBrowser(env), isMissing: false },
  { host: 'Electron', open: openInElectron, isMissing: !hasElectron },
];

/** A demo phone in the test's own process, so that its state can be read, and an environment that leads to it. */
export async function phoneAndEnv(options: Partial<Parameters<typeof startDemoPhone>[0]> = {}, settings: object = {}) {
  const inputs: { input: string; x?: number; y?: number }[] = [];
  const phone: DemoPhone = await startDemoPhone({ port: 0, onInput: (input) => inputs.push(input), ...options });
  onTestFinished(() => phone.close());
  const env = adbEnv(phone.port);
  env.SCRCPY_SERVER_PATH = join(env.TAPSCOPE_HOME!, 'stand-in-server');
  writeFileSync(env.SCRCPY_SERVER_PATH, 'The demo phone starts from any file.');
  writeFileSync(join(env.TAPSCOPE_HOME!, 'settings.json'), JSON.stringify({ version: 1, ...settings }));
  return { phone, inputs, env };
}

export const semanticNode = (page: Page, text: string | RegExp) =>
  page.getByRole('listbox', { name: 'Semantic nodes' }).getByRole('option').filter({ hasText: text }).first();

export const inSync = (page: Page) =>
  expect(page.getByTestId('freshness')).toHaveAttribute('data-state', /fresh|moving/);

/** Where a display pixel lies in the page. */
export async function onPage(
  page: Page,
  [x, y]: readonly number[],
  display = { width: 1080, height: 2400 },
): Promise<[number, number]> {
  const box = (await page.getByTestId('picture').boundingBox())!;
  return [box.x + ((x! + 0.5) * box.width) / display.width, box.y + ((y! + 0.5) * box.height) / display.height];
}

/** The tap point of a control, as Details gives it. Leaves the control selected. */
export async function tapPointOf(page: Page, text: string | RegExp) {
  await inSync(page);
  await semanticNode(page, text).click();
  await expect(semanticNode(page, text)).toHaveAttribute('aria-selected', 'true');
  return /tap at (\d+), (\d+)/
    .exec(await page.getByRole('tabpanel').innerText())!
    .slice(1)
    .map(Number);
}

/** Touches a control on the mirror. The window must be in Control mode. */
export async function touch(page: Page, text: string | RegExp) {
  await page.mouse.click(...(await onPage(page, await tapPointOf(page, text))));
}

/** A drop as the system makes it, so that the files have their paths. */
export async function dropFiles(page: Page, files: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
}
