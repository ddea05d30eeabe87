import { showPage } from '../platform/page-store';
import { go } from '../console/controls';
import { chooseReplay, isGoing, useRun } from '../console/run-store';
import { isReady, usePhones, viewDemo } from '../phones/phones-store';
import { attempt, notify } from '../platform/notices-store';
import { load } from './runs-store';

const READY_MS = 10_000;

function whenReady(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (isReady(usePhones.getState())) end();
    };
    const end = (): void => (stop(), clearTimeout(timer), resolve());
    const [stop, timer] = [usePhones.subscribe(check), setTimeout(end, READY_MS)];
    check();
  });
}

/**
 * Runs a recording in the console, on the phone in view. An example only fits the demo phone, and gets that. `begin`
 * starts the run once the console is ready for it.
 */
export async function startReplay(
  dir: string,
  isExample = false,
  begin: () => Promise<void> | void = () => go('run'),
): Promise<void> {
  if (isGoing(useRun.getState())) return notify('A run is going on this phone. Stop it before you replay another.');
  await attempt(async () => {
    const replay = await load(dir);
    const { phone } = replay.recording.manifest;
    if (isExample) await viewDemo();
    else if (!usePhones.getState().viewed) return notify(`Open a phone first. This was recorded on ${phone}.`);
    await whenReady();
    showPage('Inspect');
    chooseReplay(replay);
    await begin();
  });
}
