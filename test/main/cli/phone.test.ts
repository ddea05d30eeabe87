import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { phoneProgram } from '../../../main/cli/phone/phone-command';
import { addToolArguments } from '../../../main/cli/phone/tool-arguments';
import { READS, tool } from '../../../main/mcp/tool';
import { toolsFor } from '../../../main/mcp/tools';
import { writeFiles } from '../../shared/capture/failures';
import { cleanEnv, runCli } from '../../support/cli';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';
import { idIn } from '../mcp/client';

const TOOLS = toolsFor({ allowShell: true });

const added = tool(
  {
    name: 'run_many',
    description: 'A tool that is added later.',
    annotations: READS,
    input: {
      quiet: z.boolean().default(true),
      paths: z.array(z.string()),
      vars: z.record(z.string(), z.string()).optional(),
      check: z.object({ appears: z.string() }).optional(),
    },
  },
  async () => '',
);

function inputOf(name: string, ...words: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr() {} });
  const collect = addToolArguments(
    command,
    [...TOOLS, added].find((it) => it.name === name)!,
  );
  command.parse(words, { from: 'user' });
  return collect();
}

test('every tool in the table is a command, with a flag for each argument', () => {
  const { commands, options } = phoneProgram({}, [...TOOLS, added]);
  for (const { name, input } of [...TOOLS, added]) {
    const command = commands.find((it) => it.name() === name.replaceAll('_', '-'))!;
    const flags = command.options.map((option) => option.attributeName());
    expect(flags, name).toEqual(Object.keys(input.shape));
    expect(options.filter((option) => flags.includes(option.attributeName()))).toEqual([]);
  }
});

test('the first required argument goes by position, and values get their types', () => {
  expect(inputOf('tap_text', 'Settings', '--exact')).toEqual({ query: 'Settings', exact: true });
  expect(inputOf('type', '007', '--id', 'input_1001')).toEqual({ text: '007', id: 'input_1001' });
  expect(inputOf('type', '--', '-5')).toEqual({ text: '-5' });
  expect(inputOf('type', '')).toEqual({ text: '' });
  expect(inputOf('tap', 'button_1004')).toEqual(inputOf('tap', '--id', 'button_1004'));
  expect(inputOf('swipe', '--x', '0.5', '--y', '0', '--to-x', 'left')).toEqual({ x: 0.5, y: 0, toX: 'left' });
  expect(
    inputOf('run_many', 'a', 'b', '--vars', 'A=1=2', '--vars', 'B=', '--no-quiet', '--check', '{"appears":"x"}'),
  ).toEqual({
    paths: ['a', 'b'],
    vars: { A: '1=2', B: '' },
    quiet: false,
    check: { appears: 'x' },
  });
  expect(() => inputOf('tap_text', 'Add', 'milk')).toThrow('too many arguments');
  expect(() => inputOf('tap', 'button_1', '--id', 'button_2')).toThrow('given twice');
});

test("the skill file's commands and flags exist", async () => {
  const { commands, options } = phoneProgram({});
  const skill = (await runCli(['skill'])).stdout;
  const uses = [...skill.matchAll(/tapscope phone ([a-z][a-z-]+)([^#`\n]*)/g)];
  expect(uses.length).toBeGreaterThan(8);
  for (const [line, name, rest] of uses) {
    const known = [...commands.find((it) => it.name() === name)!.options, ...options].map(({ long }) => long);
    expect(known, line).toEqual(expect.arrayContaining(rest!.match(/--[a-z-]+/g) ?? []));
  }
});

test('ids last from one command to the next, and an old or foreign one sends nothing', async () => {
  const { phone, env, inputs } = await phoneAndEnv();
  const run = (...words: string[]) => runCli(words, env);
  const taps = () => inputs.filter(({ input }) => input === 'tap');
  const dir = scratchDir();
  const [xml, png, saved] = ['home.xml', 'home.png', 'home.tapscope'].map((name) => join(dir, name)) as [
    string,
    string,
    string,
  ];

  // Before any map, even the id that the first screen is about to get means nothing.
  const guess = await run('phone', 'tap', 'button_1002');
  expect(guess).toMatchObject({ status: 1, stderr: expect.stringContaining('(unknown-id)') });
  const shopIcon = idIn(guess.stdout, 'Shop');
  const [located, audit, live, save] = await Promise.all([
    run('locate', '--json', shopIcon),
    run('audit', '--json'),
    run('inspect'),
    run('phone', 'save', xml, png, saved),
  ]);
  expect(located.json()).toMatchObject([{ id: idIn(live.stdout, 'Shop') }]);
  expect([audit.status, audit.stderr, save.status]).toEqual([0, '', 0]);
  const reopened = await runCli(['inspect', xml, saved]);
  expect(reopened.stdout.match(/button_2 "Shop"/g)).toHaveLength(2);
  expect(readFileSync(png).subarray(1, 4).toString()).toBe('PNG');
  expect(taps()).toEqual([]);
  expect(await run('phone', 'key', 'home')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Nothing changed'),
  });

  const shop = await run('phone', 'tap', shopIcon, '--expect', 'No such words');
  expect(shop).toMatchObject({ status: 1, stdout: expect.stringMatching(/^Sent: Tap "Shop"\nfailed/) });
  const add = idIn(shop.stdout, 'Add', 'Oat Milk');
  // The rows move up, so that each button has another's place and number.
  phone.stockShop(phone.state.apps.shop.stock.slice(1));
  const gone = await run('phone', 'tap', idIn(shop.stdout, 'Add', '500 ml'));
  expect(gone).toMatchObject({ status: 1, stderr: expect.stringContaining('(stale-id)') });
  const held = await run('phone', 'tap', '--id', add, '--deny', 'Add');
  expect(held).toMatchObject({ status: 1, stderr: expect.stringMatching(/always hold.*\(needs-approval\)/is) });
  expect(taps()).toHaveLength(1);
  expect((await run('phone', 'tap', add, '--expect', '1 item')).status).toBe(0);
  expect(Object.keys(phone.state.apps.shop.cart)).toEqual([expect.stringContaining('oat')]);

  const kept = join(env.TAPSCOPE_HOME!, 'shell');
  if (process.platform !== 'win32')
    for (const name of readdirSync(kept).filter((it) => it.endsWith('.json')))
      expect(statSync(join(kept, name)).mode & 0o077).toBe(0);
});

test('wrong usage exits 2, and damaged ids are not counted anew', async () => {
  const { env } = await phoneAndEnv();
  const file = join(scratchDir(), 'screen.txt');
  const results = await Promise.all([
    runCli(['phone', 'key', 'sideways'], env),
    runCli(['phone', 'save', file], env),
    runCli(['--demo', 'locate', 'Shop'], env),
  ]);
  expect(results.map(({ status, stdout }) => [status, stdout])).toEqual(Array(3).fill([2, '']));
  expect(existsSync(file)).toBe(false);

  const home = cleanEnv().TAPSCOPE_HOME!;
  writeFiles(home, { 'shell/state.json': '{"version":1,"cou' });
  const damaged = await runCli(['phone', 'map'], { ...env, TAPSCOPE_HOME: home });
  expect(damaged).toMatchObject({ status: 1, stderr: expect.stringContaining('Delete its folder') });
});
