import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCapture } from '../../../main/storage/capture-input';
import { semanticOf } from '../../../shared/semantic/semantic';
import { currentMaestroFolder, maestroTree, olderMaestroFolder, writeFiles } from '../../shared/capture/failures';
import { scratchDir } from '../../support/scratch';

async function opened(path: string) {
  const { capture, screenshot, failure, note } = await loadCapture(path);
  return { label: semanticOf(capture).nodes[0]?.label, picture: screenshot?.toString(), failure, note };
}

const atTheFailure = (test: string | undefined) => ({
  label: 'Boil',
  picture: 'the picture',
  failure: { test, message: 'Element not found: Text matching regex: Boil now', locator: 'tapOn: {"text":"Boil now"}' },
});

test("a current Maestro folder opens at its failed command, from --debug-output's folder down to the report", async () => {
  const root = scratchDir();
  const run = writeFiles(join(root, '.maestro/tests/2026-03-02_101500'), currentMaestroFolder());
  for (const path of [root, run]) expect(await opened(path)).toEqual(atTheFailure('boil'));
  for (const path of ['boil', 'boil/commands.json'])
    expect(await opened(join(run, path))).toEqual(atTheFailure(undefined));

  writeFiles(join(root, '.maestro/tests/2026-03-01_090000'), currentMaestroFolder('earlier'));
  expect(await opened(root)).toMatchObject({ ...atTheFailure('boil'), note: expect.stringMatching(/^2 flows failed/) });
});

test('a failure that a retry made good, or that came during the clean-up, is not the one that ended the flow', async () => {
  const entry = (status: string, depth: number, stem?: string) => ({
    command: {},
    metadata: {
      status,
      depth,
      error: { message: stem ?? 'The script failed' },
      artifacts: stem && [{ type: 'SCREEN_HIERARCHY', path: `${stem}.json` }],
    },
  });
  const trees = Object.fromEntries(
    ['Retried', 'Boil', 'Log out'].map((it) => [`${it}.json`, JSON.stringify(maestroTree(it))]),
  );
  const run = (...rest: object[]) => {
    const retry = [entry('COMPLETED', 0), entry('FAILED', 1, 'Retried'), entry('COMPLETED', 1)];
    return opened(writeFiles(scratchDir(), { ...trees, 'commands.json': JSON.stringify([...retry, ...rest]) }));
  };
  expect(await run()).toMatchObject({ label: 'Retried', note: expect.stringMatching(/^The flow did not fail/) });
  expect(await run(entry('FAILED', 0), entry('FAILED', 1, 'Boil'), entry('FAILED', 0, 'Log out'))).toMatchObject({
    label: 'Boil',
    note: undefined,
  });
  await expect(run(entry('FAILED', 0))).rejects.toThrow('has no screen (The script failed)');
});

test('an older folder does too, with the screenshot of its own flow', async () => {
  const passed = { 'commands-(a.yaml).json': '[{"command":{},"metadata":{"status":"COMPLETED"}}]' };
  const root = writeFiles(scratchDir(), { ...olderMaestroFolder(), ...passed });
  for (const path of [root, join(root, 'commands-(boil.yaml).json')])
    expect(await opened(path)).toEqual(atTheFailure('boil.yaml'));
  await expect(opened(writeFiles(scratchDir(), passed))).rejects.toThrow('a Maestro run in which no command failed');
  await expect(opened(scratchDir())).rejects.toThrow('a folder with no Maestro report in it');
});

test('a report cannot name a file outside its folder, by a path or through a link', async () => {
  const root = writeFiles(scratchDir(), { 'private/tree.json': JSON.stringify(maestroTree('Private')) });
  for (const [at, path] of ['../private/tree.json', join(root, 'private/tree.json'), 'link/tree.json'].entries()) {
    const metadata = { status: 'FAILED', artifacts: [{ type: 'SCREEN_HIERARCHY', path }] };
    const folder = writeFiles(join(root, `run${at}`), { 'commands.json': JSON.stringify([{ command: {}, metadata }]) });
    symlinkSync(join(root, 'private'), join(folder, 'link'), 'junction');
    await expect(opened(folder)).rejects.toThrow('whose screens are other files');
  }
});
