import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '../../support/cli';
import { findElectron } from '../../support/global-setup';
import { closeElectron } from '../../support/electron';
import { onPath, ROOT } from '../../support/programs';
import { own, printed, type Scope } from './programs';

/** An Electron app that is one window with one button. */
export const EMPTY_APP = join(import.meta.dirname, 'empty-app.cjs');
export const FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export function electronBinary() {
  const binary = process.env.TAPSCOPE_TEST_ELECTRON ?? findElectron();
  if (!binary) throw new Error("This benchmark needs Electron. Set TAPSCOPE_TEST_ELECTRON if it can't be downloaded.");
  return (process.env.TAPSCOPE_TEST_ELECTRON = binary);
}

/** The user's display where there is one, since it may have a GPU. Otherwise a virtual one. */
export async function display(scope: Scope): Promise<Env> {
  const { DISPLAY } = process.env;
  if (DISPLAY || !onPath('Xvfb')) return { DISPLAY };
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1920x1080x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  return { DISPLAY: `:${(await printed(own(scope, xvfb).stdio[3] as Readable, /(\d+)\n/))[1]}` };
}

export async function openWindow(scope: Scope, env: Env, target = ROOT) {
  const app = await _electron.launch({
    executablePath: electronBinary(),
    args: [target, ...FLAGS, '--js-flags=--expose-gc'],
    env: { ...env, ...(await display(scope)) } as Record<string, string>,
  });
  scope.defer(() => closeElectron(app));
  const page = await app.firstWindow();
  page.setDefaultTimeout(60_000);
  await page.locator('button').first().waitFor();
  // tsx wraps named functions in this, and they take it with them into the page.
  await page.evaluate('window.__name = (it) => it');
  return { app, page };
}

export const inSync = (page: Page) => page.locator('[data-testid=freshness][data-state=fresh]').waitFor();

/** Tapscope, once it mirrors the phone and shows its tree. */
export async function openOnPhone(scope: Scope, env: Env, reader: 'dump' | 'fast' = 'dump') {
  const { app, page } = await openWindow(scope, env);
  await page.getByTestId('link').filter({ hasText: 'live · scrcpy' }).waitFor();
  if (reader === 'fast') {
    await page.getByTitle('How the tree is read').click();
    await page.getByRole('button', { name: 'Install and start' }).click();
    await page.getByText('The fast reader is in use').waitFor();
    await page.keyboard.press('Escape');
  }
  await inSync(page);
  await page.getByTestId('counts').first().filter({ hasText: 'tokens' }).waitFor();
  await sleep(1000);
  return { app, page };
}

/** Of all the app's processes. The share of CPU is since the last call. */
export async function usageOf(app: ElectronApplication) {
  return app.evaluate(({ app: electron }) =>
    electron.getAppMetrics().map(({ type, cpu, memory }) => ({
      type,
      cpuShareOfMachine: cpu.percentCPUUsage / 100,
      megabytes: memory.workingSetSize / 1024,
    })),
  );
}
