import type { ParamsOf } from '../../shared/api';
import { sameScreenAndIndexes } from '../../shared/diff/same-screen';
import type { BugReport } from '../../shared/report/bug-report';
import { toStored } from '../../shared/saved/stored-capture';
import { captureWithPicture } from '../inspector/freeze';
import { shownCapture, shownDensity, useScreen } from '../inspector/screen-store';
import { useSearch } from '../inspector/search-store';
import { useSelection } from '../inspector/selection-store';
import { usePhones } from '../phones/phones-store';
import { api } from '../platform/connection';
import { usePlayback } from '../replay/playback-store';
import { useRuns } from '../replay/runs-store';

type Steps = Pick<ParamsOf<'report.bug'>, 'recording' | 'untilMs'>;

/** The folder of the last recording that was made of each phone while this window was open. */
const lastRecording = new Map<string, string>();
api.on('recording', ({ phone, now }) => now && lastRecording.set(phone, now.dir));

/** The steps that led to the recorded screen that is in the inspector. */
function playedSteps(): Steps {
  const { step, view } = usePlayback.getState();
  const opened = useRuns.getState().opened;
  if (!opened || !step) return {};
  const stepAtMs = Date.parse(opened.recording.manifest.startedAt) + step.startMs;
  return { recording: opened.dir, untilMs: view === 'after' ? stepAtMs : stepAtMs - 1 };
}

/** A report of what is on show: the search or the selected node, on a file, a frozen capture or the live phone. */
export async function gatherReport(): Promise<BugReport> {
  const [shown, { selected }] = [shownCapture(), useSelection.getState()];
  const { kind, capture, picture, display, warning, isRecorded } =
    useScreen.getState().pinned ?? (await captureWithPicture());
  const phone = kind === 'file' ? undefined : usePhones.getState().viewed;
  const steps: Steps = isRecorded
    ? playedSteps()
    : {
        recording: lastRecording.get(phone ?? ''),
        untilMs: 'readAtMs' in capture ? Number(capture.readAtMs) : undefined,
      };
  const facts = { ...capture.facts, densityDpi: capture.facts.densityDpi ?? shownDensity() };
  return api.call('report.bug', {
    capture: toStored({ ...capture, size: warning ? capture.size : display, facts }),
    screenshot: picture && new Uint8Array(await picture.blob.arrayBuffer()),
    isVideoFrame: picture?.isVideoFrame,
    query: useSearch.getState().query,
    selected: shown && sameScreenAndIndexes(shown, capture) ? selected : undefined,
    phone,
    ...steps,
  });
}
