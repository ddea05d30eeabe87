import { visionOver } from '../../shared/agent/over-api';
import { driveWith } from '../console/controls';
import { offerHandOver } from '../console/deciders';
import { useRun } from '../console/run-store';
import { usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';
import { notify } from '../platform/notices-store';
import { useSettings } from '../platform/settings-store';
import { toggleNarration, useRecord } from '../replay/record-store';
import { type Opened, shareRecording } from '../replay/runs-store';
import { startReplay } from '../replay/start-replay';
import { decodeVoice } from './demo-host';

/** Replays a demo in the console, and opens the new recording as a demo with the same edits. */
export async function shootAgain(source: Opened): Promise<void> {
  // The demo brings its own voice, and the room would be heard over it.
  if (useRecord.getState().microphone) await toggleNarration();
  await startReplay(source.dir, source.isExample, () =>
    driveWith(async (stop) => {
      const { reshoot } = await import('../../shared/demo/reshoot');
      const { approval, budgets } = useSettings.getState();
      const [phone, { goal }] = [usePhones.getState().viewed ?? '', useRun.getState()];
      const order = { phone, goal, approval, budgets, driver: 'another window', pace: 'run' } as const;
      const shot = await reshoot(api, order, source, { vision: visionOver(api), offerHandOver, decodeVoice }, stop);
      if (shot.recording && shot.result.outcome === 'completed') {
        await shareRecording(shot.recording);
        notify(['Shot again, with the same edits.', ...shot.changes].join(' '), 'good');
      }
      return shot;
    }),
  );
}
