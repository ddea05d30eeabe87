import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { relevantMemory } from '../../../shared/agent/prompt/memory';
import { METHODS } from '../../../shared/api';
import released from '../../fixtures/released/0.1.0.json';
import { cleanEnv, CLI, runCli } from '../../support/cli';
import { startModelServer, tap } from '../../support/model-server';
import { ROOT } from '../../support/programs';
import { scratchDir } from '../../support/scratch';
import { type Surface, surfaceOf } from './surface';

const fixture = (path: string) => join(ROOT, 'test/fixtures', path);

test('every released command, MCP tool and method takes what it took, and demands no more', async () => {
  const now = await surfaceOf(CLI, METHODS, cleanEnv() as Record<string, string>);
  const bare = (names: string[]) => names.map((name) => name.replace('!', ''));
  for (const kind of ['commands', 'tools', 'methods'] as const) {
    for (const [name, then] of Object.entries((released as Surface)[kind])) {
      const taken = now[kind][name];
      expect(taken && bare(taken), name).toEqual(expect.arrayContaining(bare(then)));
      expect(then, name).toEqual(expect.arrayContaining(taken!.filter((each) => each.endsWith('!'))));
    }
  }
});

test.for([
  ['capture/parse', 'parseCapture'],
  ['semantic/semantic', 'semanticOf'],
  ['semantic/coverage', 'coverageOf'],
  ['saved/fit-screenshot', 'fitScreenshot'],
  ['diff/diff', 'diffScreens'],
  ['diff/find-again', 'findAgain'],
  ['diff/same-screen', 'sameScreen'],
  ['diff/same-screen', 'withoutClocks'],
])('shared/%s.ts still exports %s', async ([path, name]) => {
  expect(await import(join(ROOT, 'shared', `${path}.ts`))).toHaveProperty(name!, expect.any(Function));
});

test('an archive of version 1 imports with every step, its video and its voice', async () => {
  const { status, stdout } = await runCli(['import', fixture('recordings/version-1.zip')]);
  expect(status).toBe(0);
  expect(openRecording(stdout.trim()).recording).toEqual(openRecording(fixture('recordings/version-1')).recording);
});

test('each section of the first memory file is sent where it was', () => {
  const memory = readFileSync(fixture('memory/version-1.md'), 'utf8');
  const notes = (app: string, site?: string) => relevantMemory(memory, { app, site }).match(/^- .*/gm);
  const always = ['- Prefer the smaller pack.', '- Groceries: com.example.shop'];
  expect(notes('com.example.notes')).toEqual(always);
  expect(notes('com.example.shop')).toEqual([...always, '- The cart is at the top right.']);
  expect(notes('com.android.chrome', 'university.example')).toEqual([...always, '- Alumni is in the menu.']);
});

test('targets of version 1 are picked and scored', async () => {
  const model = await startModelServer([tap('Boil')]);
  const run = await runCli([
    ...['eval', '--offline', fixture('captures'), '--targets', fixture('eval/targets-version-1.yaml')],
    ...['--representations', 'semantic', '--base-url', model.url, '--model', 'test-model'],
    ...['--out', scratchDir(), '--json'],
  ]);
  expect(run.json().trials).toMatchObject([{ outcome: 'hit' }]);
});
