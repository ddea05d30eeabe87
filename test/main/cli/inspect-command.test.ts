import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, dump, text } from '../../shared/capture/build';
import { cleanEnv, runCli } from '../../support/cli';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

const KETTLE = join(import.meta.dirname, '../../fixtures/captures/kettle.uiautomator.xml');

test.skipIf(!hasCorpus)('every XML file of the corpus opens, with each raw node accounted for once', async () => {
  const files = corpusFiles(/\.xml$/).map(corpusPath);
  const { status, stdout, stderr } = await runCli(['inspect', '--json', ...files]);
  expect([status, stderr]).toEqual([0, '']);
  const reports = stdout.trimEnd().split('\n');
  expect(reports).toHaveLength(files.length);
  reports.forEach((line, index) => {
    const { elements, dropped } = JSON.parse(line);
    const numbers = [...elements, ...dropped].flatMap(({ raw }) => raw).sort((a, b) => a - b);
    const nodes = readFileSync(files[index]!, 'utf8').match(/\sbounds=["']/g)!;
    expect(numbers, files[index]).toEqual([...nodes.keys()]);
  });
});

test('each bad file gets one line, and the good ones are still read', async () => {
  const dir = scratchDir();
  const bad = {
    'empty.xml': '',
    'cut.xml': readFileSync(KETTLE, 'utf8').slice(0, 600),
    'idle.xml': 'ERROR: could not get idle state.\n',
    'page.xml': '<html><body>Hello</body></html>',
  };
  for (const [name, text] of Object.entries(bad)) writeFileSync(join(dir, name), text);
  const names = [...Object.keys(bad), 'missing.xml'];
  const { status, stdout, stderr } = await runCli(['inspect', ...names.map((name) => join(dir, name)), KETTLE]);
  expect(status).toBe(1);
  expect(stderr.trimEnd().split('\n')).toEqual(names.map((name) => expect.stringContaining(name)));
  expect(stdout).toContain((await runCli(['inspect', '-'], cleanEnv(), readFileSync(KETTLE))).stdout);
  expect(stdout).toContain('button_1');
});

test('with no file it reads the phone', async () => {
  const { status, stdout } = await runCli(['inspect'], (await phoneAndEnv()).env);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^app com.android.launcher3[^]*button_\d+ "Shop"/)]);
});

test.skipIf(!hasCorpus)('diff reports a flipped switch as changed, and nothing added or removed', async () => {
  const [off, on] = ['03', '04'].map((name) => corpusPath(`sequences/settings-airplane-mode/${name}.xml`));
  const { added, removed, changed } = (await runCli(['diff', '--json', off!, on!])).json();
  expect([added, removed]).toEqual([[], []]);
  expect(changed).toContainEqual({
    before: expect.objectContaining({ label: 'Airplane mode', state: { checked: false } }),
    after: expect.objectContaining({ label: 'Airplane mode', state: { checked: true } }),
    what: ['checked'],
  });
});

test('--risk gives a verdict to each element that can be tapped, and to no other', async () => {
  const screen = dump(
    text('Your cart', [40, 400, 600, 500]),
    button('Help', [40, 600, 600, 700]),
    button('Pay', [40, 800, 600, 900]),
  );
  const risks = async (...flags: string[]) =>
    JSON.parse((await runCli(['inspect', ...flags, '-'], cleanEnv(), Buffer.from(screen))).stdout).elements.map(
      (element: { risk?: unknown }) => element.risk,
    );
  const pay = { kind: 'risky', why: 'Its label says "pay", so it may spend money.' };
  expect(await risks('--json', '--risk')).toEqual([undefined, null, pay]);
  expect(await risks('--json')).toEqual([undefined, undefined, undefined]);
});

test('JSON has no character that a terminal would obey, and parses to the same text', async () => {
  const label = 'Pay\u009b2J\u202enow\u2066\u200f\u007f';
  const screen = Buffer.from(dump(button(label, [40, 600, 600, 700], { 'resource-id': `a:id/${label}` })));
  const commands = [
    ['inspect', '--json', '-'],
    ['locate', '--json', '-'],
    ['explain', '-', '- tapOn: Pay', '--json'],
    ['audit', '--json', '--density', '999', '-'],
  ];
  const results = await Promise.all(commands.map((command) => runCli(command, cleanEnv(), screen)));
  for (const { stdout } of results) expect(stdout).toMatch(/^[[{][^\u007f-\u009f\p{Bidi_Control}]*$/u);
  expect(results[1]!.json()[0].locators[0].value).toContain(label);
});
