import delay from 'delay';
import { create } from 'zustand';
import { hasCode, messageOf } from '../../shared/errors';
import { describeLeftOut } from '../../shared/flow/compile/compile';
import { insertRecorded } from '../../shared/flow/editor/changes';
import { draftOf, keptSteps } from '../../shared/flow/editor/draft';
import { followSteps } from '../../shared/flow/editor/follow-steps';
import type { FlowStep } from '../../shared/flow/flow';
import { count } from '../../shared/text/amounts';
import { usePhones } from '../phones/phones-store';
import { notify } from '../platform/notices-store';
import { usePage } from '../platform/page-store';
import { guardUnsavedWork } from '../platform/unsaved-work';
import { toggleRecording, useRecord } from '../replay/record-store';
import { load } from '../replay/runs-store';
import { choicesFor, compileDraft, type DraftOrder } from './draft-store';
import { changeFlow } from './edits-store';
import { type FlowOnDisk, openFlow, showTab, showView } from './flows-store';
import { placeForNew } from './step-edits';

/** A recording by hand whose steps go into a flow's file when it ends. */
export interface RecordingInto extends DraftOrder {
  path: string;
  /** Where they go among `steps`, which are the flow's as the recording began. */
  index: number;
  steps: FlowStep[];
  hasEnded?: boolean;
  /** Why the steps are not in the file yet. */
  failure?: string;
}

export const useRecordingInto = create<{ into?: RecordingInto }>(() => ({}));

const END_WAIT = { tries: 50, everyMs: 100 };

/** The file may be edited while it is recorded into. */
export function placeIn({ flow }: FlowOnDisk, { steps, index }: RecordingInto): number {
  const now = flow?.steps ?? [];
  return followSteps(steps, now)[index]?.place ?? now.length;
}

/** The Record command on the Flows page. With no flow to record into, it is the plain one. */
export async function toggleRecordingIntoFlow(): Promise<void> {
  const [file, phone] = [openFlow(), usePhones.getState().viewed ?? ''];
  if (!file || useRecord.getState().now[phone]) return toggleRecording();
  const waiting = useRecordingInto.getState().into;
  if (waiting)
    return notify(`Add the last recording's steps to ${waiting.path}, or discard them, before you record more.`);
  if (!file.flow) return notify(`Mend the mistake in ${file.path} before you record into it.`);
  const { steps } = file.flow;
  const index = placeForNew(file);
  await toggleRecording('Flows');
  const dir = useRecord.getState().now[phone]?.dir;
  if (!dir) return;
  useRecordingInto.setState({ into: { dir, path: file.path, index, steps, isStretch: steps.length > 0 } });
  showView('steps');
  showTab('Screen');
}

// However the recording ends: by its button, by a run that begins, or as the user leaves the phone.
useRecord.subscribe(({ now }) => {
  const { into } = useRecordingInto.getState();
  if (into && !into.hasEnded && !Object.values(now).some((one) => one?.dir === into.dir)) void addRecordedSteps();
});

guardUnsavedWork(() => {
  const { into } = useRecordingInto.getState();
  return into ? [`The recorded steps have not been added to ${into.path}.`] : [];
});

/** If the file cannot take them, they stay on show to be added later. */
export async function addRecordedSteps(): Promise<void> {
  const { into } = useRecordingInto.getState();
  if (!into) return;
  useRecordingInto.setState({ into: { ...into, hasEnded: true, failure: undefined } });
  try {
    // Main tells of the end before the last step is written.
    for (let tries = END_WAIT.tries; tries > 0 && !(await load(into.dir)).recording.result; tries--)
      await delay(END_WAIT.everyMs);
    const compiled = await compileDraft(into);
    const steps = keptSteps(draftOf(compiled, choicesFor(into.dir)));
    if (steps.length > 0) {
      await changeFlow(into.path, (file) => {
        const index = placeIn(file, into);
        return { text: insertRecorded(file.text, index, steps), select: index + steps.length - 1 };
      });
      const leftOut = describeLeftOut(compiled);
      const isInView = usePage.getState().page === 'Flows' && openFlow()?.path === into.path;
      if (!isInView || leftOut.length > 0)
        notify([`Added ${count(steps.length, 'step')} to ${into.path}.`, ...leftOut].join(' '), 'good');
    }
    discardRecordedSteps();
  } catch (error) {
    // One that was begun by mistake deletes itself.
    if (hasCode(error, 'no-recording')) discardRecordedSteps();
    else useRecordingInto.setState({ into: { ...into, hasEnded: true, failure: messageOf(error) } });
  }
}

/** The recording itself stays in Runs. */
export function discardRecordedSteps(): void {
  useRecordingInto.setState({ into: undefined });
  showTab('Step');
}
