import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { App } from '../../../main/app/app';
import { startOwnApp } from '../../../main/app/connection';
import type { FlowListing } from '../../../shared/api';
import { scratchDir } from '../../support/scratch';

const FLOW = 'version: 1\nsteps:\n  - tap: Cart\n';

async function openFolder(files: Record<string, string | Buffer>) {
  const home = scratchDir();
  const folder = join(home, 'flows');
  const put = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  Object.entries(files).forEach(([path, content]) => put(path, content));
  const { api, close } = startOwnApp(new App({ TAPSCOPE_HOME: home, TAPSCOPE_VAR_user: 'ada', OTHER: 'x' }));
  onTestFinished(close);
  let listing: FlowListing = await api.call('flows.open', { folder: `"${folder}"` });
  api.on('flows', (now) => (listing = now));
  const texts = () => Object.fromEntries(listing.flows.map(({ path, text }) => [path, text]));
  return { api, home, folder, put, texts, listing: () => listing };
}

test('a folder lists its flows, and follows what editors and git do to it', async () => {
  const { folder, put, texts, listing } = await openFolder({
    'a.yaml': FLOW,
    'cart/windows.YML': Buffer.from(`\ufeff${FLOW}`, 'utf16le'),
    'misspelt.yaml': 'version: 1\nstep:\n',
    'compose.yaml': 'version: "3"\nservices:\n  steps: 1\n',
    '.github/ci.yaml': FLOW,
  });
  expect(texts()).toEqual({ 'a.yaml': FLOW, 'cart/windows.YML': FLOW, 'misspelt.yaml': 'version: 1\nstep:\n' });

  put('a.tmp', 'half a thought');
  renameSync(join(folder, 'a.tmp'), join(folder, 'a.yaml'));
  rmSync(join(folder, 'cart'), { recursive: true });
  rmSync(join(folder, 'misspelt.yaml'));
  put('new/b.yaml', FLOW);
  await expect.poll(texts).toEqual({ 'a.yaml': 'half a thought', 'new/b.yaml': FLOW });
  put('new/b.yaml', `${FLOW}# more\n`);
  await expect.poll(() => texts()['new/b.yaml']).toContain('# more');
  rmSync(folder, { recursive: true });
  await expect.poll(() => listing().failure).toContain('Put it back, or choose another folder');
});

test('a write never replaces what it has not seen, and keeps the mode', async () => {
  const { api, folder, put, texts } = await openFolder({ 'a.yaml': FLOW });
  const write = (path: string, base: string | undefined) => api.call('flows.write', { path, base, text: `${FLOW}#\n` });
  chmodSync(join(folder, 'a.yaml'), 0o664);
  const { mode } = statSync(join(folder, 'a.yaml'));
  put('a.yaml', `${FLOW}# theirs\n`);
  await expect(write('a.yaml', FLOW)).rejects.toMatchObject({ code: 'conflict' });
  expect(texts()['a.yaml']).toContain('# theirs');
  await expect(write('a.yaml', undefined)).rejects.toMatchObject({ code: 'exists' });
  await write('a.yaml', texts()['a.yaml']);
  expect(readFileSync(join(folder, 'a.yaml'), 'utf8')).toBe(`${FLOW}#\n`);
  expect(statSync(join(folder, 'a.yaml')).mode).toBe(mode);
  await write('sub/b.yaml', undefined);
  expect(Object.keys(texts())).toEqual(['a.yaml', 'sub/b.yaml']);
});

test('a page reaches only flows and baselines in its folder, and only its own variables', async () => {
  const { api, home, folder } = await openFolder({ 'keys.yaml': 'token: abc\n', 'notes.txt': 'private' });
  mkdirSync(join(home, 'outside'));
  writeFileSync(join(home, 'outside/b.yaml'), FLOW);
  symlinkSync(join(home, 'outside'), join(folder, 'link'), 'junction');
  for (const path of ['keys.yaml', 'notes.txt', '../outside/b.yaml', join(home, 'c.yaml'), 'link/new/c.yaml']) {
    await expect(api.call('flows.read', { path }), path).rejects.toMatchObject({ code: 'refused' });
    await expect(api.call('flows.write', { path, text: FLOW }), path).rejects.toMatchObject({ code: 'refused' });
  }
  expect(await api.call('flows.environment', {})).toEqual({ TAPSCOPE_VAR_user: 'ada' });
  await expect(api.call('flows.open', { folder: join(home, 'none') })).rejects.toMatchObject({ code: 'not-found' });
  expect((await api.call('flows.open', { folder: join(home, 'none'), create: true })).flows).toEqual([]);
});
