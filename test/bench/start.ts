import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { CLI, isolatedEnv } from '../support/cli';
import { ROOT } from '../support/programs';
import { type Benchmark, median, medianMs, ratio, takeTurns } from './measure';
import { envFor, own, printed, startPhone } from './rig/programs';
import { screenPath } from './rig/screens';
import { display, electronBinary, EMPTY_APP, FLAGS } from './rig/windows';

/** The whole process of `tapscope inspect`, on the Node that npm runs on and on the project's own. */
export const inspectStart: Benchmark = () =>
  [...new Set([process.env.npm_node_execpath ?? process.execPath, process.execPath])].map((node) => {
    // Such as NODE_EXTRA_CA_CERTS, which would slow the baseline and flatter the ratio.
    const env = Object.fromEntries(Object.entries(isolatedEnv()).filter(([name]) => !name.startsWith('NODE_')));
    const run = (...args: string[]) => execFileSync(node, args, { env, encoding: 'utf8' });
    const [bareMs = NaN, oursMs = NaN] = medianMs(
      30,
      () => run('-e', '0'),
      () => run(CLI, 'inspect', screenPath(58)),
    );
    return {
      ...ratio(`inspect, 58 nodes / node -e 0, on ${run('--version').trim()}`, oursMs, bareMs, 'ms'),
      atMost: 4,
    };
  });

/** From starting Electron to the first frame that has the first screen's buttons. */
export const windowStart: Benchmark = async () => {
  await using scope = new AsyncDisposableStack();
  // A phone that is not ready leaves the window on its first screen.
  const env = { ...envFor(scope, await startPhone(scope, '--fault', 'unauthorized')), ...(await display(scope)) };
  const open = (target: string) => async () => {
    await using once = new AsyncDisposableStack();
    const args = ['-r', join(import.meta.dirname, 'rig/report-usable.cjs'), target, ...FLAGS];
    const beganMs = performance.now();
    const electron = own(once, spawn(electronBinary(), args, { env, stdio: ['ignore', 'pipe', 'ignore'] }));
    await printed(electron.stdout, /usable/);
    return performance.now() - beganMs;
  };
  const [emptyMs = NaN, oursMs = NaN] = (await takeTurns(11, open(EMPTY_APP), open(ROOT))).map(median);
  return [{ ...ratio('window open and usable / empty Electron window', oursMs, emptyMs, 'ms'), atMost: 2 }];
};
