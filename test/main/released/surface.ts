import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { z } from 'zod';

/** The names that a program may pass, each with `!` after it if it must. */
type Arguments = string[];

/** What programs are written against. The one of a release is kept in `test/fixtures/released`. */
export interface Surface {
  commands: Record<string, Arguments>;
  tools: Record<string, Arguments>;
  methods: Record<string, Arguments>;
}

type Env = Record<string, string>;

async function commandsOf(cli: string, env: Env) {
  const help = async (...command: string[]) =>
    (await promisify(execFile)(process.execPath, [cli, ...command, '--help'], { env })).stdout;
  const flagsIn = (text: string) => [...text.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map((match) => match[1]!);
  const top = await help();
  const commands: Surface['commands'] = { '': flagsIn(top) };
  for (const [, name] of top.split('Commands:')[1]!.matchAll(/^ {2}(?!help)([\w-]+)/gm))
    commands[name!] = flagsIn(await help(name!));
  return commands;
}

async function toolsOf(cli: string, env: Env) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp', '--demo'], env }));
  const { tools } = await client.listTools();
  await client.close();
  return Object.fromEntries(
    tools.map(({ name, inputSchema: { properties = {}, required = [] } }) => [
      name,
      Object.keys(properties).map((key) => (required.includes(key) ? `${key}!` : key)),
    ]),
  );
}

export async function surfaceOf(cli: string, methods: Record<string, { params: z.ZodObject }>, env: Env) {
  const params = Object.entries(methods).map(([name, { params }]) => [
    name,
    Object.entries(params.shape).map(([key, schema]) => (schema.safeParse(undefined).success ? key : `${key}!`)),
  ]);
  const [commands, tools] = await Promise.all([commandsOf(cli, env), toolsOf(cli, env)]);
  return { commands, tools, methods: Object.fromEntries(params) } as Surface;
}
