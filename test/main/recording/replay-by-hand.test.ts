import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { leaveOut } from '../../../shared/recording/export/leave-out';
import { scriptOf } from '../../../shared/recording/replay/script';
import { describeStop } from '../../../shared/recording/replay/stop';
import { display } from '../../support/by-hand';
import { runCli } from '../../support/cli';
import { startHand } from '../../support/hand';
import { CHECKOUT } from '../../support/recordings';
import { phoneAndEnv } from '../../support/window';

test(
  'a purchase after a small scroll, a slider at 70% and steps that change only the picture all replay',
  { tags: 'slow' },
  async () => {
    const hand = await startHand();
    await hand.tap(/^button Shop/);
    await hand.tap(/^button Add \| Oat Milk/);
    await hand.scroll(0.1);
    await hand.tap(/^button .*View cart/);
    await hand.tap(/^button Pay/);
    await hand.press('home');
    await hand.tap(/^button Settings/);
    await hand.tap(/^button Sound/);
    await hand.slide(/^slider/, 0.7);
    await hand.tap(/^button Save/);
    await hand.press('home');
    await hand.tap(/^button Map/);
    await hand.tap(/^button Layers/);
    // The recenter button has no node.
    await hand.touch([display.width - 47, display.height - 71]);
    await hand.drag([150, 400], [220, 400]);
    const { dir } = await hand.stop();

    const { phone, env } = await phoneAndEnv({ size: display, densityDpi: 140 });
    const { outcome, reason } = (
      await runCli(['replay', dir, '--approve', 'never', '--no-video', '--json'], env)
    ).json();
    const { apps } = phone.state;
    expect(outcome, reason).toBe('completed');
    expect(reason).toMatch(/^Replayed every step that was needed\. Left out .*scroll/);
    expect(apps.shop.orders).toEqual([{ items: { 'oat-milk-1-l': 1 }, total: 210 }]);
    expect(apps.settings.mediaVolume).toBe(70);
    expect(apps.map).toMatchObject({ satellite: true, offset: [expect.closeTo(80, -1), 0] });
  },
);

test("a trimmed copy that lacks the failed step's screen says what the phone shows", async () => {
  const whole = await scriptOf(openRecording(CHECKOUT));
  const { cues } = await scriptOf(await leaveOut(openRecording(CHECKOUT), { steps: [1] }));
  const failure = { kind: 'target', code: 'not-found', message: '' } as const;
  expect(describeStop(cues[0]!, failure, whole.cues.at(-1)!.screen)).toMatch(
    /^Stopped at step 2 [^]*left out of this copy. The phone shows:[^]*"Amul Milk"/,
  );
});
