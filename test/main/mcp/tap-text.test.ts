import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, dump, text } from '../../shared/capture/build';
import { hasCorpus, referencePath } from '../../support/corpus';
import { paperPhone } from '../../support/paper-phone';
import { giveUp, paperRun, tapOn } from '../../support/paper-run';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';
import { startClient } from './client';

/** The real server, on a demo phone that shows one screen. */
async function serve(xml: string | Buffer, approve: string) {
  const screensDir = scratchDir();
  writeFileSync(join(screensDir, '01.xml'), xml);
  const { env, inputs } = await phoneAndEnv({ screensDir });
  const { call } = await startClient(env, ['--approve', approve]);
  return {
    tap: (query: string) => call('tap_text', { query }),
    taps: () => inputs.flatMap(({ x, y }) => (x === undefined ? [] : [[x, y]])),
  };
}

const caseOf = (name: string) => readFileSync(referencePath(`cases/${name}.xml`));

test.skipIf(!hasCorpus)('a caption in a row taps its own radio', async () => {
  const { tap, taps } = await serve(caseOf('caption-row'), 'risky');
  await tap('Medium');
  expect(taps()).toEqual([[410, 450]]);
});

test.skipIf(!hasCorpus)('a disabled button is refused, and its parent is not tapped', async () => {
  const { tap, taps } = await serve(caseOf('disabled-button'), 'never');
  expect((await tap('Erase for good')).text).toContain('is disabled');
  expect(taps()).toEqual([]);
});

test.skipIf(!hasCorpus)('plain text is tapped under never, and held under risky', async () => {
  const free = await serve(caseOf('plain-text-tap'), 'never');
  await free.tap('Seats');
  await free.tap('lights');
  expect(free.taps()).toEqual([
    [250, 440],
    [250, 280],
  ]);
  const careful = await serve(caseOf('plain-text-tap'), 'risky');
  expect(await careful.tap('Seats')).toMatchObject({
    code: 'needs-approval',
    text: expect.stringContaining('cannot be judged'),
  });
  expect(careful.taps()).toEqual([]);
});

test('a control comes before plain text, be it disabled, and twin texts are refused', async () => {
  const { tap, taps } = await serve(
    dump(
      text('Erase', [40, 100, 200, 160]),
      button('Erase', [40, 200, 500, 340], { enabled: false }),
      button('Erase all', [540, 200, 1040, 340]),
      text('Map', [40, 500, 200, 560]),
      button('Open map', [40, 600, 500, 740]),
      text('Edit', [40, 900, 200, 960]),
      text('Edit', [40, 1100, 200, 1160]),
    ),
    'never',
  );
  expect((await tap('Erase')).text).toContain('is disabled');
  expect(await tap('Edit')).toMatchObject({ code: 'ambiguous', text: expect.stringMatching(/text_\d+ at 120, 1130/) });
  await tap('Map');
  expect(taps()).toEqual([[270, 670]]);
});

test('an agent that names plain text is told its id, and the tap is held as one that cannot be judged', async () => {
  const replies = [tapOn('button_1', 'Seats'), tapOn('text_1', 'Seats'), giveUp];
  const phone = paperPhone([text('Seats', [60, 400, 440, 480])]);
  const held = await paperRun(phone, replies, { approval: 'risky' });
  expect(held.turns[0]?.note).toContain('text_1 is "Seats"');
  expect([held.outcome, phone.sent]).toEqual(['needs_user', []]);
  await paperRun(phone, replies, { approval: 'never' });
  expect(phone.sent).toEqual([{ type: 'tap', point: [250, 440] }]);
});
