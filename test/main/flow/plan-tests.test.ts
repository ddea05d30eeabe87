import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange, changesFrom } from '../../../main/flow/changes';
import { DiskFiles, shownPath } from '../../../main/flow/flow-files';
import { planTests, type Selection } from '../../../main/flow/plan-tests';
import { folderOf } from './folder';

const flow = (head = '', step = 'tap: Cart') => `version: 1\n${head}\nsteps:\n  - ${step}\n`;

async function chosen(dir: string, selection: Selection = {}, ...more: string[]) {
  const { plans, notes } = await planTests([dir, ...more], selection, new DiskFiles(), {});
  return { names: plans.map(({ name }) => name), notes: notes.join('\n').replaceAll(`${shownPath(dir)}/`, '') };
}

test('a folder gives its flows in order, and says which YAML files it does not run', async () => {
  const dir = folderOf({
    '10.yaml': flow('tags: [smoke, slow]', 'include: parts/login.yml'),
    '9.YML': Buffer.from(`\ufeff${flow('tags: smoke').replaceAll('\n', '\r\n')}`, 'utf16le'),
    'more/buy.yaml': flow('vars: { product: Milk }', "tap: '${product}'"),
    'parts/login.yml': flow(),
    'compose.yaml': 'services: {}',
    'node_modules/other.yaml': flow(),
  });
  const all = await chosen(dir, { var: ['prodcut=a=b'] });
  expect(all.names).toEqual(['9', '10', 'buy']);
  expect(all.notes).toMatch(
    /^Not flows.*compose.yaml.\n.*include them: parts\/login.yml.\n.*Did you mean "product"\?$/,
  );
  expect((await chosen(dir, {}, join(dir, 'parts/login.yml'), `${dir}/./9.YML`)).names).toHaveLength(4);
  expect((await chosen(dir, { tag: ['smoke'], skipTag: ['slow'] })).names).toEqual(['9']);
  expect((await chosen(dir, { shard: { index: 1, total: 2 } })).names).toEqual(['9', 'buy']);
  await expect(chosen(dir, { tag: ['smoek'] })).rejects.toThrow('Did you mean "smoke"?');
  await expect(chosen(dir, { var: ['hunter2'] })).rejects.toThrow(/^--var number 1 is not NAME=VALUE/);
});

test('the mistakes of all files are told at once, and a cycle is one', async () => {
  const mistaken = folderOf({ 'a.yaml': flow('', 'tapp: Cart'), 'b.yaml': flow('nmae: B') });
  await expect(chosen(mistaken)).rejects.toThrow(/a.yaml:4: .*"tap"\?\n.*b.yaml:2: .*"name"\?/);
  const cycle = folderOf({ 'a.yaml': flow('', 'include: b.yaml'), 'b.yaml': flow('', 'include: a.yaml') });
  await expect(chosen(cycle)).rejects.toThrow('include each other');
  await expect(chosen(folderOf({}))).rejects.toThrow('There is no flow in');
});

test('a repair keeps the way that a file is saved, and leaves alone one that was edited meanwhile', async () => {
  const saved = (label: string) => `\ufeff${flow('', `tap: ${label} # last`).replaceAll('\n', '\r\n')}`;
  const dir = folderOf({ 'a.yaml': saved('Pay'), 'b.yaml': saved('Pay') });
  const [files, a, b] = [new DiskFiles(), join(dir, 'a.yaml'), join(dir, 'b.yaml')];
  const steps = [{ type: 'tap', target: { label: 'Buy' } } as const];
  const repairs = [a, a, b].map((file) => ({ file, line: 4, index: 0, reason: 'Renamed.', steps }));
  const changes = await changesFrom([{ repairs, baselines: [] }], files, expect.unreachable);
  expect(changes[0]!.diff.match(/^[-+] .*/gm)).toEqual(['-  - tap: Pay # last', '+  - tap: Buy # last']);
  writeFileSync(b, saved('Mine'));
  await applyChange(changes[0]!, files);
  await expect(applyChange(changes[1]!, files)).rejects.toThrow('was edited while the tests ran');
  expect([readFileSync(a, 'utf8'), readFileSync(b, 'utf8')]).toEqual([saved('Buy'), saved('Mine')]);
});
