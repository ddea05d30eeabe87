import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FAULTS } from '../../../main/demo-phone';
import { cleanEnv, CLI, runCli, startCli, startProgram } from '../../support/cli';
import { CHECKOUT } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

const FILE = 'test/fixtures/captures/kettle.appium.xml';

test.for([
  ['inspct'],
  ['inspect', '--jsn'],
  ['--demo', 'inspect'],
  ['diff', 'only-one.xml'],
  ['run', 'A goal', '--approve', 'sometimes'],
  ['run', 'A goal'],
  ['demo-phone', '--port', '0', '--fault', 'none-such'],
])('wrong usage exits 2, with nothing on stdout: %s %s', async (args) => {
  const { status, stdout, stderr } = await runCli(args, (await phoneAndEnv()).env);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/--help|--model/);
});

test("demo-phone's help lists every fault", async () => {
  const { stdout } = await runCli(['demo-phone', '--help']);
  expect(Object.keys(FAULTS).filter((name) => !stdout.includes(name))).toEqual([]);
});

test.runIf(process.platform === 'linux')('with no display, one line says so and the app is served', async () => {
  const app = startCli([], (await phoneAndEnv()).env);
  const page = await fetch(await app.firstLine());
  expect(await page.text()).toContain('<title>Tapscope</title>');
  expect(app.stderr).toMatch(/^There is no display, so Tapscope is served to your browser[^\n]*\n$/);
});

test.for([
  ['inspct', 'screen.xml'],
  ['--serial', 'any', 'inspct', '--json'],
])('a mistyped command is named, with the nearest one: %s %s', async (args) => {
  const { status, stderr } = await runCli(args, (await phoneAndEnv()).env);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/'inspct'[^]*Did you mean inspect\?/)]);
});

test('--demo before the command leaves the attached phone alone, and a replay keeps to --max-steps', async () => {
  const { env, inputs } = await phoneAndEnv();
  const flags = ['--approve', 'never', '--no-video', '--json', '--max-steps', '1'];
  const run = await runCli(['--demo', 'replay', CHECKOUT, ...flags], env);
  expect(inputs).toEqual([]);
  expect([run.status, run.json().steps]).toEqual([1, 1]);
});

test('a command that uses no phone passes over --demo and --serial', async () => {
  const runs = await Promise.all(
    [
      ['inspect', FILE],
      ['diff', FILE, FILE],
    ].map((args) => runCli(['--demo', '--serial', 'any', ...args])),
  );
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
});

test('--serial before the command wins over ANDROID_SERIAL, and loses to one after it', async () => {
  const env = { ...(await phoneAndEnv()).env, ANDROID_SERIAL: 'from-env' };
  const before = await runCli(['--serial', 'from-before', 'inspect'], env);
  const after = await runCli(['--serial', 'from-before', 'inspect', '--serial', 'from-after'], env);
  expect([before.stderr, after.stderr]).toEqual([
    expect.stringContaining('from-before'),
    expect.stringContaining('from-after'),
  ]);
});

test('inspect on a file loads no zod, which would slow each start', async () => {
  const listLoaded = 'process.on("exit", () => console.error(JSON.stringify(Object.keys(require.cache))))';
  const hook = join(scratchDir(), 'hook.cjs');
  writeFileSync(hook, listLoaded);
  const program = startProgram(process.execPath, ['-r', hook, CLI, 'inspect', FILE], cleanEnv());
  expect(await program.closed).toBe(0);
  const loaded = JSON.parse(program.stderr);
  expect(loaded).toContain(CLI);
  expect(loaded.filter((file) => readFileSync(file, 'utf8').includes('$ZodError'))).toEqual([]);
});
