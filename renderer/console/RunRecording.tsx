import { Download, Film, Repeat, Share } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportRecording, openRecording, shareRecording } from '../replay/runs-store';
import { startReplay } from '../replay/start-replay';
import { useRun } from './run-store';

/** What can be done with the run that has just ended. */
export function RunRecording(): ReactNode {
  const dir = useRun(({ recording, otherDriver }) => (otherDriver ? undefined : recording));
  if (!dir) return null;
  return (
    <div className="row wrap controls" role="group" aria-label="Its recording">
      <button onClick={() => void openRecording(dir)}>
        <Film size={13} /> Watch
      </button>
      <button title="As a finished demo: a video, a GIF or a guide" onClick={() => void shareRecording(dir)}>
        <Share size={13} /> Share
      </button>
      <button onClick={() => void exportRecording(dir)}>
        <Download size={13} /> Export…
      </button>
      <button title="Do it again, with no model" onClick={() => void startReplay(dir)}>
        <Repeat size={13} /> Replay
      </button>
    </div>
  );
}
