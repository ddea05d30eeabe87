import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { startClient } from '../main/mcp/client';
import { paint } from '../shared/audit/picture';
import { runCli } from '../support/cli';
import { runOnDemo } from '../support/cli-run';
import { launch } from '../support/model-server';
import { scratchDir } from '../support/scratch';
import { expect, inSync, openInBrowser, phoneAndEnv } from '../support/window';

const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };
const GIVE_UP = { step: { type: 'blocked', reason: 'No way on' } };

test.each(['secure-screen', 'secure-screen-empty'] as const)('MCP says why there is no picture: %s', async (fault) => {
  const { env } = await phoneAndEnv({ ...SMALL, faults: [fault] });
  const { call, ok } = await startClient(env);
  await ok('launch_app', { app: 'com.example.shop' });
  const { code, text, content } = await call('screenshot');
  expect([code, text]).toEqual(['secure-screen', expect.stringContaining('FLAG_SECURE')]);
  expect(content.map(({ type }) => type)).not.toContain('image');
  expect(await ok('audit')).toMatch(/Not checked\. The app in front forbids pictures/);
});

test('a model is told why, and is never sent the black picture', async () => {
  const script = [
    launch('com.example.shop'),
    { step: { type: 'look' } },
    { step: { type: 'visual_tap', target: 'the cart' } },
    GIVE_UP,
  ];
  const { model, taps } = await runOnDemo(script, {
    flags: ['--vision'],
    phone: { ...SMALL, faults: ['secure-screen'] },
  });
  expect(model.shown).toHaveLength(4);
  expect(model.shown.slice(1).flatMap(({ images }) => images)).toEqual([]);
  expect(model.shown[2]!.text).toMatch(/<\/screen>\n.*FLAG_SECURE.*None is attached/);
  expect(model.shown[3]!.text).toMatch(/NOT SENT[^]*FLAG_SECURE.*Use an id/);
  expect(taps).toEqual([]);
});

test('so is a model that has no tree to go by', async () => {
  const faults = ['secure-screen', 'idle-timeout'] as const;
  const { model } = await runOnDemo([launch('com.example.shop'), GIVE_UP], {
    flags: ['--vision'],
    phone: { ...SMALL, faults: [...faults] },
  });
  expect(model.shown.at(-1)).toMatchObject({ images: [], text: expect.stringContaining('FLAG_SECURE') });
});

test("the window's audit does not measure it", async () => {
  const { env } = await phoneAndEnv({ ...SMALL, faults: ['secure-screen'] });
  const { page } = await openInBrowser(env);
  await inSync(page);
  await page.getByRole('tab', { name: 'Audit' }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Not checked. The app in front forbids');
});

test('a black picture beside a file is not measured, and a dark screen is', async () => {
  const audit = async (colour: string) => {
    const canvas = paint([]);
    const context = canvas.getContext('2d');
    context.fillStyle = '#000';
    context.fillRect(0, 100, 1080, 2200);
    context.fillStyle = colour;
    context.font = '37px Roboto';
    context.fillText('Balance', 200, 560);
    const file = join(scratchDir(), 'screen');
    const text = '<node class="android.widget.TextView" text="Balance" enabled="true" bounds="[180,500][500,600]"/>';
    writeFileSync(
      `${file}.xml`,
      `<hierarchy rotation="0"><node enabled="true" bounds="[0,0][1080,2400]">${text}</node></hierarchy>`,
    );
    writeFileSync(`${file}.png`, await canvas.encode('png'));
    return runCli(['audit', '--density', '420', `${file}.xml`]);
  };
  expect((await audit('#000')).stderr).toMatch(/low-contrast was not checked.*black.*FLAG_SECURE/);
  expect(await audit('#444')).toMatchObject({ stderr: '', stdout: expect.stringContaining('low-contrast') });
});
