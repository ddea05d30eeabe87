import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { errorLine } from '../adb/failures';
import { installApk } from '../adb/install-apk';
import type { Link } from '../adb/link';

export const SERVER_PACKAGE = 'io.appium.uiautomator2.server';
export const TEST_PACKAGE = `${SERVER_PACKAGE}.test`;
export const MIN_SDK = 26;

async function installedPackages(link: Link, signal?: AbortSignal): Promise<string[]> {
  const { output, status } = await link.run(['pm', 'list', 'packages', SERVER_PACKAGE], { signal });
  const listed = output.toString();
  // A profile that adb may not look into, such as Samsung's Secure Folder, draws a complaint but hides nothing of ours.
  if (status !== 0 && !listed.includes('access user')) {
    throw new TapscopeError('refused', `The phone did not list its apps (${errorLine(listed)}). Try again.`);
  }
  return [SERVER_PACKAGE, TEST_PACKAGE].filter((name) => listed.split(/\s+/).includes(`package:${name}`));
}

export async function isInstalled(link: Link, signal?: AbortSignal): Promise<boolean> {
  return (await installedPackages(link, signal)).length === 2;
}

export async function uninstall(link: Link, signal?: AbortSignal): Promise<void> {
  for (const name of await installedPackages(link, signal)) {
    const said = await link.text(['pm', 'uninstall', name], { signal, limitMs: link.limits.transferMs });
    if (said.includes('Success')) continue;
    throw new TapscopeError(
      'refused',
      `${name} was not removed (${errorLine(said)}). Remove it in the phone's Settings.`,
    );
  }
}

/** Installs the fast reader, unless the same version is already there. */
export async function install(link: Link, signal?: AbortSignal): Promise<void> {
  const { version, apks } = await loadApks();
  if (await isInstalled(link, signal)) {
    const about = await link.text(['dumpsys', 'package', SERVER_PACKAGE], { signal });
    if (/\bversionName=(\S+)/.exec(about)?.[1] === version) return;
  }
  // Appium's copy may be newer or signed with another key, and neither can be installed over.
  await uninstall(link, signal);
  for (const bytes of apks) await installApk(link, bytes, 'the fast reader', { signal });
}

async function loadApks(): Promise<{ version: string; apks: Uint8Array[] }> {
  try {
    // Its own entry names these files, but is an ES module, which not every Electron can load from a package's archive.
    const manifest = createRequire(import.meta.url).resolve('appium-uiautomator2-server/package.json');
    const { version } = JSON.parse(await readFile(manifest, 'utf8')) as { version: string };
    const apk = (name: string): Promise<Buffer> =>
      readFile(join(manifest, `../apks/appium-uiautomator2-server-${name}.apk`));
    return { version, apks: [await apk(`v${version}`), await apk('debug-androidTest')] };
  } catch (cause) {
    const message = `This copy of Tapscope lacks the fast reader's files (${messageOf(cause)}). Install Tapscope again.`;
    throw new TapscopeError('install-failed', message, { cause });
  }
}
