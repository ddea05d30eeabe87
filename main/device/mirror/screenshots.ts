import delay from 'delay';
import { hasCode } from '../../../shared/errors';
import { sameSize } from '../../../shared/geometry';
import { scoped } from '../../waiting';
import { readDisplay } from '../facts/display';
import { pngSize, takeScreenshot } from '../facts/screenshot';
import type { Method } from './method';

const MAX_SLOWDOWN = 6;

/** Mirrors with screenshots. Each keeps a core busy, so it pauses as long as each took, and longer on a still screen. */
export const mirrorWithScreenshots: Method = async ({ link, show, onControls, onObstacle }, signal) => {
  const { stillMs } = link.limits;
  let last: Uint8Array | undefined;
  let slowdown = 1;
  let onInput = (): void => {};
  onControls({
    noteInput: () => {
      slowdown = 0;
      onInput();
    },
  });

  for (;;) {
    const began = performance.now();
    const png = await takeScreenshot(link, signal).catch((error: unknown) => {
      if (!hasCode(error, 'secure-screen')) throw error;
    });
    const tookMs = performance.now() - began;
    slowdown = Math.min(MAX_SLOWDOWN, slowdown + 1);
    if (!png || !last || !sameSize(pngSize(png), pngSize(last))) {
      show({ type: 'display', size: (await readDisplay(link, signal)).size });
    }
    if (!png) onObstacle('secure-screen');
    else if (!last || Buffer.compare(png, last) !== 0) {
      show({ type: 'still', png });
      slowdown = 1;
    }
    last = png ?? undefined;

    await delay(Math.max(stillMs, tookMs), { signal });
    if (slowdown <= 1) continue;
    await scoped([signal], (scope) =>
      Promise.race([
        delay((slowdown - 1) * stillMs, { signal: scope }),
        new Promise<void>((resolve) => (onInput = resolve)),
      ]),
    );
  }
};
