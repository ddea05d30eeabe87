import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI, type Env, isolatedEnv } from '../../support/cli';

/** Whatever is started in a scope ends with it. */
export type Scope = AsyncDisposableStack;

export function scratch(scope: Scope) {
  const dir = mkdtempSync(join(tmpdir(), 'tapscope-bench-'));
  scope.defer(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

export function own<Child extends ChildProcess>(scope: Scope, child: Child) {
  const closed = once(child, 'close');
  scope.defer(async () => {
    child.kill();
    await closed;
  });
  return child;
}

/** Resolves with the first match of `pattern` in what a program prints. */
export function printed(stream: Readable, pattern: RegExp) {
  let text = '';
  return new Promise<RegExpExecArray>((resolve, reject) => {
    stream.on('end', () => reject(new Error(`A program ended before it printed ${pattern}: ${text}`)));
    stream.on('data', (chunk) => {
      const match = pattern.exec((text += chunk));
      if (match) resolve(match);
    });
  });
}

export async function until(what: string, isSo: () => unknown) {
  for (const began = Date.now(); !(await isSo()); await sleep(20)) {
    if (Date.now() - began > 60_000) throw new Error(`Waited a minute for ${what}.`);
  }
}

/** A demo phone in a process of its own. Gives its port. */
export async function startPhone(scope: Scope, ...args: string[]) {
  const phone = own(scope, spawn(process.execPath, [CLI, 'demo-phone', '--port', '0', ...args]));
  phone.stdout.resume();
  return Number((await printed(phone.stderr, /127\.0\.0\.1:(\d+)\n/))[1]);
}

/** A home of its own, and the adb server at `port`. */
export function envFor(scope: Scope, port: number, settings: object = {}): Env {
  const home = scratch(scope);
  writeFileSync(join(home, 'stand-in-server'), 'The demo phone starts from any file.');
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ version: 1, ...settings }));
  return {
    ...isolatedEnv(),
    TAPSCOPE_HOME: home,
    ADB_SERVER_SOCKET: `tcp:127.0.0.1:${port}`,
    SCRCPY_SERVER_PATH: join(home, 'stand-in-server'),
  };
}
