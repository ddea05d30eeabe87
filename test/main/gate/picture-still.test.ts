import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { done, launch, startJsonServer, startModelServer } from '../../support/model-server';
import { shellOn } from '../../support/phone-shell';
import { phoneAndEnv } from '../../support/window';

test('a visual tap is not sent if the picture moved while its place was being found', async () => {
  const recenter = { x: 957, y: 2214 };
  const moondream = await startJsonServer(async () => {
    // The map is dragged during the first search only. It is a canvas, so the tree stays as it was.
    if (moondream.requests.length === 1) await shellOn(phone, 'input swipe 500 1200 600 1300 300');
    return { points: [{ x: recenter.x / 1080, y: recenter.y / 2400 }] };
  });
  const { phone, inputs, env } = await phoneAndEnv({}, { grounding: { by: 'moondream', moondreamUrl: moondream.url } });
  const visualTap = { step: { type: 'visual_tap', target: 'the recenter icon' }, expect: [{ pixels: 'screen' }] };
  const model = await startModelServer([launch('Map'), visualTap, visualTap, done({ app: 'Map' })]);

  const flags = ['--base-url', model.url, '--model', 'test-model', '--approve', 'never', '--no-video', '--json'];
  const { turns } = (await runCli(['run', 'Recenter the map', ...flags], env)).json();
  expect(turns.slice(1, 3)).toMatchObject([
    { status: 'dropped', note: expect.stringContaining('the picture moved') },
    { status: 'taken' },
  ]);
  expect(inputs.filter(({ input }) => input === 'tap')).toMatchObject([recenter]);
});
