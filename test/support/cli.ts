import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { ROOT } from './programs';
import { scratchDir } from './scratch';

export const CLI = join(ROOT, 'out/main/cli.cjs');

/** On Windows a signal from another process ends a program at once, so a test cannot press Ctrl+C. */
export const canSignal = process.platform !== 'win32';

export type Env = Record<string, string | undefined>;

/** The environment with none of the user's phones, keys, keychain or display. */
export function isolatedEnv(): Env {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(ADB_|ANDROID_|SCRCPY_|DBUS_|DISPLAY$|WAYLAND_|XDG_RUNTIME)|_API_KEY$/.test(name),
  );
  return Object.fromEntries(kept);
}

/** An isolated environment with a home of its own. */
export function cleanEnv(extra: Env = {}): Env {
  // A server file that is not there keeps the download out of the tests.
  return {
    ...isolatedEnv(),
    TAPSCOPE_HOME: scratchDir(),
    // Hundreds of tests start the same program, which Node then compiles once.
    NODE_COMPILE_CACHE: join(ROOT, 'node_modules/.cache/compiled'),
    SCRCPY_SERVER_PATH: join(ROOT, 'no-such-server'),
    ...extra,
  };
}

export const adbEnv = (port: number, extra?: Env) => cleanEnv({ ADB_SERVER_SOCKET: `tcp:127.0.0.1:${port}`, ...extra });

/** Starts a program, and ends it with the test. */
export function startProgram(command: string, args: string[], env: Env) {
  const child = spawn(command, args, { env });
  const closed = once(child, 'close').then(([status]) => status as number | null);
  const program = {
    child,
    closed,
    stdout: '',
    stderr: '',
    async firstLine() {
      await expect.poll(() => program.stdout.includes('\n') || child.exitCode !== null, { timeout: 60_000 }).toBe(true);
      if (!program.stdout) throw new Error(`It ended with no output: ${program.stderr}`);
      return program.stdout.split('\n')[0]!;
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (program.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (program.stderr += text));
  child.stdin.on('error', () => {});
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  return program;
}

/** The built `tapscope` command. */
export const startCli = (args: string[], env: Env = cleanEnv()) => startProgram(process.execPath, [CLI, ...args], env);

export async function runCli(args: string[], env: Env = cleanEnv(), input: string | Buffer = '') {
  const program = startCli(args, env);
  program.child.stdin.end(input);
  const status = await program.closed;
  const { stdout, stderr } = program;
  return { status, stdout, stderr, json: () => JSON.parse(stdout.trim().split('\n').at(-1)!) };
}
