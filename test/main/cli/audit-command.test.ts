import { createCanvas } from '@napi-rs/canvas';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { auditCommand, type AuditCommandOptions } from '../../../main/cli/audit-command';
import { parseCapture } from '../../../shared/capture/parse';
import { saveCapture } from '../../../shared/saved/saved-capture';
import { paint } from '../../shared/audit/picture';
import { dump, node, text } from '../../shared/capture/build';
import { scratchDir } from '../../support/scratch';
import { printedBy } from './printed';

const bounds = [100, 300, 600, 500] as const;
const XML = dump(node('ImageButton', [0, 0, 96, 96], { clickable: true }), text('Delivery options', bounds));
const PNG = paint([{ words: 'Delivery options', bounds, colour: '#bbb' }], 0.5).toBuffer('image/png');

/** Audits the first of the files. */
async function audit(files: Record<string, string | Uint8Array>, options: AuditCommandOptions = { json: true }) {
  const dir = scratchDir();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  const printed = await printedBy(() => auditCommand(join(dir, Object.keys(files)[0]!), options));
  return { ...printed, rules: () => JSON.parse(printed.stdout).map(({ rule }: { rule: string }) => rule) };
}

test('with no density it reports the other rules, and asks for one', async () => {
  const { stdout, stderr } = await audit({ 'a.xml': XML });
  expect(JSON.parse(stdout)).toEqual([
    {
      rule: 'unlabeled',
      raw: 1,
      message: expect.stringContaining('no name'),
      id: 'button_1',
      resourceId: '',
      bounds: [0, 0, 96, 96],
    },
  ]);
  expect(stderr).toMatch(/small-target was not checked.*--density/);
  expect(process.exitCode).toBeUndefined();
});

test('the screenshot beside the file is fitted and measured', async () => {
  const { rules, stderr } = await audit({ 'a.xml': XML, 'a.png': PNG }, { json: true, density: 420 });
  expect([rules(), stderr]).toEqual([['unlabeled', 'small-target', 'low-contrast'], '']);
});

test('a saved capture brings its own density and screenshot', async () => {
  const saved = saveCapture({ capture: { ...parseCapture(XML), facts: { densityDpi: 420 } }, screenshot: PNG });
  expect((await audit({ 'a.tapscope': saved })).rules()).toEqual(['unlabeled', 'small-target', 'low-contrast']);
});

test('a saved frame of the video is not measured', async () => {
  const saved = saveCapture({ capture: parseCapture(XML), screenshot: PNG, isVideoFrame: true });
  const { rules, stderr } = await audit({ 'a.tapscope': saved });
  expect(rules()).toEqual(['unlabeled']);
  expect(stderr).toMatch(/low-contrast was not checked.*a frame of the video/);
});

test.each([
  ['may be rotated', createCanvas(1200, 540).toBuffer('image/png')],
  ['cannot be read', 'not a picture'],
  ['is cut off', PNG.subarray(0, PNG.length >> 1)],
])('a screenshot that %s is not measured', async (why, picture) => {
  const { rules, stderr } = await audit({ 'a.xml': XML, 'a.png': picture });
  expect(rules()).toEqual(['unlabeled']);
  expect(stderr).toMatch(new RegExp(`low-contrast was not checked.*${why}`));
});

test('it prints a line for each finding, or Markdown', async () => {
  expect((await audit({ 'a.xml': XML }, {})).stdout).toMatch(/^unlabeled +raw 1 +The button .*$/);
  expect((await audit({ 'a.xml': XML }, { markdown: true })).stdout).toMatch(/^# Accessibility audit/);
});

test.each([
  [['any'], 1, /failed: 1 finding of unlabeled/],
  [['duplicate-label', 'no-state'], undefined, /^(?![^]*failed)/],
  [['low-contrast'], 1, /failed: low-contrast could not be checked/],
] as const)('--fail-on %s exits %s', async (failOn, status, said) => {
  onTestFinished(() => void (process.exitCode = undefined));
  expect((await audit({ 'a.xml': XML }, { failOn: [...failOn] })).stderr).toMatch(said);
  expect(process.exitCode).toBe(status);
});

test('--out writes the picture, and names the skipped rules in the JSON', async () => {
  const out = join(scratchDir(), 'report');
  await audit({ 'a.xml': XML, 'a.png': PNG }, { out });
  expect(readdirSync(out)).toEqual(['audit.json', 'audit.md', 'audit.png']);
  expect(readFileSync(join(out, 'audit.md'), 'utf8')).toContain('](audit.png)');
  expect(JSON.parse(readFileSync(join(out, 'audit.json'), 'utf8'))).toMatchObject({
    findings: [
      { rule: 'unlabeled', id: 'button_1' },
      { rule: 'low-contrast', bounds },
    ],
    skipped: [{ rule: 'small-target' }],
  });
});
