import { execFile, spawn } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Hello } from '../../shared/api';
import { printableJson } from '../../shared/text/json';
import { OPEN_VARIABLE, WINDOW_READY } from '../app/launch-protocol';
import { DESKTOP_PACKAGE, PACKAGE_ROOT } from '../app/paths';
import { isRecording, readRecording, recordingFolderOf } from '../recording/open';
import { loadCapture } from '../storage/capture-input';
import { interrupted } from './interrupt';
import { sandboxRemedy } from './sandbox-remedy';

/** Why there is no desktop window, and what the user can do about it. */
interface Obstacle {
  cause: string;
  remedy?: string;
}

/** Opens the desktop window; or says in one line why not, and serves the same app to the browser. */
export async function openCommand(
  given: string | undefined,
  options: { demo?: boolean; serial?: string },
): Promise<void> {
  const file = given === undefined ? undefined : recordingFolderOf(given);
  if (file !== undefined && isRecording(file)) readRecording(file);
  else if (file !== undefined && !(/\.zip$/i.test(file) && existsSync(file))) await loadCapture(file);
  const open = { ...options, path: file && resolve(file) };
  const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  const obstacle: Obstacle | undefined = hasDisplay ? await runDesktop(open) : { cause: 'There is no display' };
  if (!obstacle) return;

  console.error(`${obstacle.cause}, so Tapscope is served to your browser instead. Ctrl+C ends it.`);
  if (obstacle.remedy) console.error(`\n${obstacle.remedy}`);
  const { serveCommand } = await import('./serve-command');
  await serveCommand(open, 0, (url) => {
    // The address has been printed, so a failure to open the browser is ignored.
    if (hasDisplay) import('open').then(({ default: browse }) => browse(url)).catch(() => undefined);
  });
}

/** Resolves when the window has closed, or with the reason why there was none. */
async function runDesktop(open: Hello['open']): Promise<Obstacle | undefined> {
  const binary = DESKTOP_PACKAGE?.desktop ?? (await electronBinary());
  if (!binary) return { cause: "Electron's binary is not installed and could not be downloaded" };
  // Editors built on Electron set this for their terminals, and it would start ours as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, [OPEN_VARIABLE]: printableJson(open) };
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = DESKTOP_PACKAGE ? flags : [PACKAGE_ROOT, ...flags];
  const child = spawn(binary, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });

  let hasStarted = false;
  let startupErrors = '';
  child.stdout.on('data', (chunk: Buffer) => (hasStarted ||= chunk.includes(WINDOW_READY)));
  child.stderr.on('data', (chunk: Buffer) =>
    hasStarted ? process.stderr.write(chunk) : (startupErrors += chunk.toString()),
  );
  void interrupted().then(() => {
    hasStarted = true;
    child.kill();
  });
  return new Promise((settle) => {
    child.once('error', (error) => settle({ cause: `Electron could not be started (${error.message})` }));
    child.once('close', (status) => {
      if (hasStarted || status === 0) return settle(undefined);
      const lines = startupErrors.split('\n').filter((line) => line.trim());
      const cause = (lines.find((line) => /FATAL|display|librar/i.test(line)) ?? lines.at(-1))?.replace(
        /^\[.*?\]\s*/,
        '',
      );
      settle({
        cause: `Electron could not open a window (${cause ?? `status ${status}`})`,
        remedy: sandboxRemedy(startupErrors, binary),
      });
    });
  });
}

/** The path of Electron's binary. Requiring Electron downloads it and prints any failure, so that is done in a child. */
async function electronBinary(): Promise<string | undefined> {
  const downloadNotice = setTimeout(() => console.error('Downloading Electron. This happens once.'), 4000);
  try {
    const script = `require(${printableJson(createRequire(import.meta.url).resolve('electron'))})`;
    const { stdout } = await promisify(execFile)(process.execPath, ['--print', script], { timeout: 10 * 60_000 });
    // AppArmor knows a program by its real path.
    return realpathSync(stdout.trim().split('\n').at(-1)!);
  } catch {
    return undefined;
  } finally {
    clearTimeout(downloadNotice);
  }
}
