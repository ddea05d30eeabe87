import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { adbEnv, cleanEnv, type Env, startProgram } from '../support/cli';
import { done, startModelServer, tap } from '../support/model-server';
import { ROOT } from '../support/programs';
import { scratchDir } from '../support/scratch';
import { box, dumpOfWindows, product } from '../shared/capture/build';
import { expect, inSync, openUrl, semanticNode } from '../support/window';

// As on a user's computer: the system's Node, and nothing of the checkout or of the npm that runs these tests.
const USER_ENV: Env = {
  ...Object.fromEntries(Object.keys(process.env).flatMap((name) => (/^npm_/.test(name) ? [[name, undefined]] : []))),
  npm_config_registry: process.env.npm_config_registry,
  NODE_PATH: undefined,
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};

const COMPLETED = '"outcome":"completed"';

let prefix: string;

async function npm(cwd: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)('npm', args, { cwd, env: { ...process.env, ...USER_ENV } });
  return stdout.trim().split('\n').at(-1)!;
}

/** Packs a copy, because packing builds, and other tests are running what was built. */
async function tarball() {
  const copy = join(prefix, 'copy');
  await npm(ROOT, 'run', 'build:types');
  for (const name of manifest.files) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  return join(copy, await npm(copy, 'pack', '--silent'));
}

const commandsRun = new Set<string>();

function start(args: string[], env: Env = cleanEnv()) {
  commandsRun.add(args[0]!);
  return startProgram(join(prefix, 'bin/tapscope'), args, { ...env, ...USER_ENV });
}

async function run(args: string[], env?: Env) {
  const program = start(args, env);
  program.child.stdin.end();
  expect(await program.closed, program.stdout + program.stderr).toBe(0);
  return program.stdout;
}

async function startPhone() {
  const phone = start(['demo-phone', '--port', '0']);
  expect(await phone.firstLine()).toBe('ready');
  await expect.poll(() => phone.stderr).toMatch(/:\d+\n/);
  // The demo phone starts scrcpy from any file.
  return adbEnv(Number(/:(\d+)\n/.exec(phone.stderr)![1]), { SCRCPY_SERVER_PATH: join(ROOT, 'LICENSE') });
}

async function checkFileCommands() {
  const [milk, tea] = ['Milk', 'Tea'].map((name) => {
    const path = join(scratchDir(), 'screen.xml');
    writeFileSync(path, dumpOfWindows(box([0, 0, 1080, 2400], product(200, name, '1.99'))));
    return path;
  }) as [string, string];
  expect(await run(['inspect', milk])).toContain('Milk');
  expect(await run(['diff', milk, tea])).toContain('Tea');
  expect(await run(['locate', milk])).toContain('xpath');
  expect(JSON.parse(await run(['audit', '--json', '--density', '420', milk]))).toBeInstanceOf(Array);
  expect(await run(['explain', milk, '//*[@text="milk"]'])).toContain('"Milk"');
  expect(await run(['report', milk, '--explain', 'Milk', '--out', join(scratchDir(), 'bug.zip')])).toContain('Milk');
  expect(await run(['skill'])).toContain('tapscope phone');
  // Pictures are painted by a native module, which the install must have brought.
  const guide = join(scratchDir(), 'guide.md');
  await run(['export', join(ROOT, 'resources/examples/1-checkout'), '--format', 'guide', '--out', guide]);
  expect(readFileSync(guide, 'utf8')).toContain('.png');
}

async function checkPhoneCommands() {
  const env = await startPhone();
  const model = await startModelServer([tap('Settings'), done({ appears: 'Network & internet' })]);
  expect(await run(['inspect'], env)).toContain('"Settings"');
  expect(await start(['serve'], await startPhone()).firstLine()).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const order = ['--base-url', model.url, '--model', 'test-model', '--approve', 'never', '--json'];
  const recording = join(scratchDir(), 'run');
  expect(await run(['run', 'Open Settings', ...order, '--record', recording], env)).toContain(COMPLETED);
  expect(await run(['replay', recording, '--approve', 'never', '--json'], await startPhone())).toContain(COMPLETED);
  await run(['reshoot', recording, '--approve', 'never'], await startPhone());
  expect(await run(['doctor'], env)).toContain(`Tapscope ${manifest.version}`);
  expect(await run(['phone', 'map'], env)).toContain('Network & internet');
  await run(['fast-reader', 'on', '--yes'], env);
  expect(await run(['inspect'], env)).toContain('Network & internet');

  const files = { gif: 'gif', guide: 'md', 'click-through': 'page.html', flow: 'yaml' };
  const released = ['html', 'mp4', 'maestro', 'appium', 'archive'].map((format) => [format, format]);
  for (const [format, ending] of [...released, ...Object.entries(files)]) {
    await run(['export', recording, '--format', format!, '--out', `${recording}.${ending}`]);
    expect(statSync(`${recording}.${ending}`).size, format).toBeGreaterThan(50);
  }
  const tested = await run(['test', `${recording}.yaml`, '--json', '--report', scratchDir()], await startPhone());
  expect(JSON.parse(tested).counts.passed).toBe(1);
  expect(await run(['import', `${recording}.archive`], env)).toContain(env.TAPSCOPE_HOME);
}

async function checkMcpServer() {
  const client = new Client({ name: 'test', version: '1' });
  const env = JSON.parse(JSON.stringify({ ...(await startPhone()), ...USER_ENV }));
  await client.connect(new StdioClientTransport({ command: join(prefix, 'bin/tapscope'), args: ['mcp'], env }));
  onTestFinished(() => client.close());
  commandsRun.add('mcp');
  expect(JSON.stringify(await client.callTool({ name: 'map' }))).toContain('Settings');
}

// TAPSCOPE_TEST_INSTALL=git installs the last commit from a git URL instead, which takes minutes.
describe.skipIf(process.platform === 'win32')('installed outside the checkout', () => {
  beforeAll(async () => {
    prefix = mkdtempSync(join(tmpdir(), 'tapscope-install-'));
    const source = process.env.TAPSCOPE_TEST_INSTALL === 'git' ? `git+${pathToFileURL(ROOT).href}` : await tarball();
    await npm(prefix, 'install', '--global', '--prefix', prefix, '--prefer-offline', '--no-audit', '--no-fund', source);
  }, 600_000);
  afterAll(() => rmSync(prefix, { recursive: true, force: true }));

  test('it has its resources and its notices', () => {
    const installed = join(prefix, 'lib/node_modules/tapscope');
    const resourcesIn = (root: string) => readdirSync(join(root, 'resources'), { recursive: true }).sort();
    expect(resourcesIn(installed)).toEqual(resourcesIn(ROOT));
    const notices = readFileSync(join(installed, 'out/THIRD-PARTY-NOTICES.md'), 'utf8');
    for (const name of ['react', 'gpt-tokenizer', '@devicefarmer/adbkit', '@fontsource/roboto', '@napi-rs/canvas'])
      expect(notices).toContain(`\n## ${name} `);
    expect(existsSync(join(installed, 'node_modules/electron'))).toBe(false);
  });

  test('the app opens on the demo phone', async () => {
    const { page } = await openUrl(await start(['--demo']).firstLine());
    await inSync(page);
    await expect(page.getByTestId('link')).toHaveText(/live · scrcpy/);
    await expect(semanticNode(page, '"Shop"')).toBeVisible();
  });

  describe('as a library', () => {
    const example = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'))![1]!;

    /** Node looks for packages in `lib/node_modules` from any folder under `lib`. */
    async function nodeInProject(files: Record<string, string>, ...args: string[]) {
      const cwd = mkdtempSync(join(prefix, 'lib/project-'));
      for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
      const options = { cwd, env: { ...process.env, ...USER_ENV } };
      const { stdout } = await promisify(execFile)('node', args, options).catch((error) => {
        throw new Error(error.stdout + error.stderr);
      });
      return stdout;
    }

    test.for([
      ['example.mjs', example],
      ['example.cjs', example.replace(/import (\{[^}]*\}) from ('.*');/g, 'const $1 = require($2);')],
    ] as const)("the manual's example runs as %s", async ([name, code]) => {
      const shop = (...names: string[]) =>
        dumpOfWindows(box([0, 0, 1080, 2400], ...names.map((name, at) => product(200 + at * 400, name, '1.99'))));
      const files = { [name]: code, 'before.xml': shop('Milk', 'Rice'), 'after.xml': shop('Tea', 'Milk', 'Rice') };
      const printed = await nodeInProject(files, name);
      expect(printed).toContain('button_1 "Add"');
      expect(printed).toContain('added text "Tea');
      expect(printed).toMatch(/^button_1 is now button_2, at \d+,\d+\nxpath .*"Milk"/m);
      expect(printed).toMatch(/^small-target: /m);
    });

    test('strict TypeScript compiles against it, and is told of a wrong call', async () => {
      const code = `
        import { auditCapture, diffScreens, findAgain, locatorsFor, parseCapture, semanticOf } from 'tapscope';
        import type { SemanticNode } from 'tapscope';
        const capture = parseCapture('');
        const screen = semanticOf(capture);
        const node: SemanticNode | undefined = findAgain(screen, 'button_1', screen);
        export const used = [node, diffScreens(screen, screen).added, locatorsFor(capture, 0), auditCapture(capture)];
        // @ts-expect-error A capture is not a semantic screen.
        diffScreens(capture, capture);`;
      const files = { 'imports.mts': code, 'requires.cts': code };
      const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--noEmit', '--lib', 'es2020'];
      expect(await nodeInProject(files, ...tsc, '--module', 'node16', ...Object.keys(files))).toBe('');
    });
  });

  test('the commands for files work', checkFileCommands);

  test('the MCP server answers', checkMcpServer);

  test('every command works', { tags: 'slow' }, async () => {
    await checkFileCommands();
    await checkPhoneCommands();
    await checkMcpServer();
    const [task] = (await run(['eval', '--list'])).split(/\s/);
    expect(await run(['eval', '--check-harness', '--only', task!, '--out', scratchDir()])).toContain('passed 1 of 1');

    const listed = (await run(['help'])).split('Commands:')[1]!.match(/(?<=^ {2})[a-z-]+/gm)!;
    expect(listed.filter((command) => !commandsRun.has(command))).toEqual([]);
  });
});
