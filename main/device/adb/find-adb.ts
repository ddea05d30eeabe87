import { spawn } from 'node:child_process';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { TapscopeError } from '../../../shared/errors';
import { errorLine } from './failures';

export interface Computer {
  env: Record<string, string | undefined>;
  platform: NodeJS.Platform;
  home: string;
}

/** An app started from Finder or a desktop menu has a bare PATH and none of the shell profile's variables. */
function usualAdbFolders({ env, platform, home }: Computer): string[] {
  if (platform === 'darwin') {
    return [join(home, 'Library/Android/sdk/platform-tools'), '/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'];
  }
  if (platform === 'win32') {
    const local = env.LOCALAPPDATA ?? join(home, 'AppData/Local');
    return [
      join(local, 'Android/Sdk/platform-tools'),
      join(local, 'Microsoft/WinGet/Links'),
      join(home, 'scoop/shims'),
      join(home, 'scoop/apps/scrcpy/current'),
    ];
  }
  return [join(home, 'Android/Sdk/platform-tools'), '/usr/lib/android-sdk/platform-tools', '/usr/local/bin'];
}

export async function findAdb(
  configured: string | undefined,
  computer: Computer = { env: process.env, platform: process.platform, home: homedir() },
): Promise<string> {
  const { env } = computer;
  const sdks = [env.ANDROID_HOME, env.ANDROID_SDK_ROOT].flatMap((sdk) => (sdk ? join(sdk, 'platform-tools/adb') : []));
  // The adb that the user's terminal runs comes first: one of another version would kill the server that ours starts.
  const candidates = configured
    ? [configured, join(configured, 'adb')]
    : ['adb', ...sdks, ...usualAdbFolders(computer).map((folder) => join(folder, 'adb'))];
  for (const candidate of candidates) {
    const found = await which(candidate, { nothrow: true, path: env.PATH || env.Path || computer.home });
    if (found) return found;
  }
  throw new TapscopeError(
    'no-adb',
    configured
      ? `There is no adb program at "${configured}". Correct the path in Settings, or clear it to search the usual places.`
      : 'adb was not found. Install Android SDK Platform-Tools (https://developer.android.com/tools/releases/' +
          'platform-tools), or give the path to adb in Settings.',
  );
}

export function startAdbServer(adb: string, port: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (why: string): void =>
      reject(new TapscopeError('no-adb', `adb could not start its server: ${why}. Try "adb start-server" yourself.`));
    // The server outlives us, and would keep our working folder in use.
    const child = spawn(adb, ['-P', String(port), 'start-server'], {
      cwd: tmpdir(),
      stdio: ['ignore', 'ignore', 'pipe'],
      windowsHide: true,
      signal,
    });
    let output = '';
    child.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()));
    child.on('error', (error) => fail(error.message));
    // The server may inherit the pipe and hold it open, so success cannot wait for `close`.
    child.on('exit', (status) => {
      if (status !== 0) return;
      child.stderr.destroy();
      resolve();
    });
    child.on('close', () => fail(errorLine(output)));
  });
}
