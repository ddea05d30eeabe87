import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Random } from '../../../shared/eval/random';
import { App } from '../../app/app';
import { startOwnApp } from '../../app/connection';
import type { DemoPhoneState, DemoRequest } from '../../app/demo-worker';
import { setUp, shellOf } from '../shell';
import type { PreparedPhone } from '../task';
import type { Variant } from './template';

/** Runs `work` on a new demo phone with a new home folder, so that nothing carries over between trials. */
export async function onNewPhone<Result>(
  variant: Variant,
  seed: number,
  work: (prepared: PreparedPhone) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  const home = await mkdtemp(join(tmpdir(), 'tapscope-eval-'));
  const app = new App({ TAPSCOPE_HOME: home });
  const connection = startOwnApp(app);
  const { api } = connection;
  try {
    const { phone, worker } = await app.startDemo();
    // This goes to the phone's thread and not through adb, so no step of an agent's can read or fake it.
    const stateAfter = async (request: DemoRequest = {}): Promise<DemoPhoneState> => {
      worker.postMessage(request);
      return (await once(worker, 'message', { signal }))[0] as DemoPhoneState;
    };
    const { contents, clipboard, nowMs, link } = variant;
    const stock = new Random(`stock ${seed}`).shuffle((await stateAfter()).apps.shop.stock);
    await stateAfter({ stock, contents, clipboard, nowMs });
    const commands = (variant.settings ?? []).map((setting) => `settings put ${setting}`);
    await setUp(shellOf(app.hub.list(), phone), commands, signal);
    if (variant.app) {
      await api.call('phone.act', { phone, captureId: '', step: { type: 'launch_app', app: variant.app } }, signal);
    }
    if (link) await api.call('phone.act', { phone, captureId: '', step: { type: 'open_link', url: link } }, signal);
    const start = await stateAfter();
    const states: DemoPhoneState[] = [];
    const beforeDecision = async (): Promise<void> => void states.push(await stateAfter());
    const faults: PreparedPhone['faults'] = async (_signal, result) =>
      Object.entries(variant.check(await stateAfter(), start, { result, states }))
        .filter(([, [actual, wanted]]) => !isDeepStrictEqual(actual, wanted))
        .map(
          ([what, [actual, wanted]]) =>
            `${what}: ${JSON.stringify(actual) ?? 'none'}, wanted ${JSON.stringify(wanted)}`,
        );
    return await work({ api, phone, faults, beforeDecision });
  } finally {
    await connection.close();
    await rm(home, { recursive: true, force: true });
  }
}
