import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { runOnDemo } from '../../support/cli-run';
import { done, launch, type Move, startJsonServer, tap } from '../../support/model-server';
import { shellOn } from '../../support/phone-shell';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

async function record(script: Move[], settings?: object) {
  const dir = join(scratchDir(), 'run');
  const { report } = await runOnDemo(script, { flags: ['--record', dir, '--no-video'], settings });
  expect(report.outcome).toBe('completed');
  return dir;
}

async function replay(dir: string, { env, inputs }: Awaited<ReturnType<typeof phoneAndEnv>>) {
  const run = await runCli(['replay', dir, '--approve', 'never', '--no-video', '--json'], env);
  return { ...run.json(), taps: inputs.filter(({ input }) => input === 'tap') };
}

test('a replay leaves a switch that is flipped already as it is, and goes on', async () => {
  const isOn = { control: 'Airplane mode', checked: true };
  const dir = await record([launch('Settings'), tap('Network & internet'), tap('Airplane mode', isOn), done(isOn)]);
  const demo = await phoneAndEnv();
  await shellOn(demo.phone, 'settings put global airplane_mode_on 1');

  const { outcome, taps } = await replay(dir, demo);
  expect(demo.phone.state.settings.global.airplane_mode_on).toBe('1');
  expect([outcome, taps.length]).toEqual(['completed', 1]);
});

test('a replay taps by place on the recorded screen, and holds that tap on a changed one', async () => {
  const recenter = { x: 957, y: 2214 };
  const moondream = await startJsonServer(() => ({ points: [{ x: recenter.x / 1080, y: recenter.y / 2400 }] }));
  const visualTap = { step: { type: 'visual_tap', target: 'the recenter icon' }, expect: [{ pixels: 'screen' }] };
  const grounding = { by: 'moondream', moondreamUrl: moondream.url };
  const dir = await record([launch('Map'), visualTap, done({ app: 'Map' })], { grounding });

  expect(await replay(dir, await phoneAndEnv())).toMatchObject({ outcome: 'completed', taps: [recenter] });
  const shorter = await phoneAndEnv({ size: { width: 1080, height: 1920 } });
  expect(await replay(dir, shorter)).toMatchObject({ outcome: 'needs_user', taps: [] });
});
