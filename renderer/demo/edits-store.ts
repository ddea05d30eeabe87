// The edits themselves are those of the opened recording, so that every export has them. This store has their history.
import { create } from 'zustand';
import { type Edits, NO_EDITS, type StepEdit, withStepEdit } from '../../shared/demo/edits';
import { messageOf } from '../../shared/errors';
import { api } from '../platform/connection';
import { putEdits, useRuns } from '../replay/runs-store';

interface History {
  past: Edits[];
  future: Edits[];
  /** The field that the last edit was typed into. */
  field?: string;
  /** Why the last edit could not be stored. It still holds in this window. */
  failure?: string;
}

const NO_HISTORY: History = { past: [], future: [], field: undefined, failure: undefined };

export const useHistory = create<History>(() => NO_HISTORY);

// An undo must not take back what another tab did.
useRuns.subscribe(({ opened, editsElsewhere }, before) => {
  if (opened?.dir !== before.opened?.dir || editsElsewhere !== before.editsElsewhere) useHistory.setState(NO_HISTORY);
});

const editsNow = (): Edits => useRuns.getState().opened?.recording.edits ?? NO_EDITS;

export function useEdits(): Edits {
  return useRuns(({ opened }) => opened?.recording.edits ?? NO_EDITS);
}

function apply(edits: Edits, history: History): void {
  const { opened } = useRuns.getState();
  if (!opened) return;
  putEdits(edits);
  useHistory.setState({ field: undefined, ...history });
  if (opened.isExample) return;
  api.call('recordings.edit', { dir: opened.dir, edits }).then(
    () => useHistory.setState({ failure: undefined }),
    (error: unknown) => useHistory.setState({ failure: messageOf(error) }),
  );
}

/** Changes the opened recording's edits, and stores them. Changes in a row that name one `field` are undone as one. */
export function editDemo(change: Partial<Edits>, field?: string): void {
  const { past, field: last } = useHistory.getState();
  const isSameField = field !== undefined && field === last;
  apply({ ...editsNow(), ...change }, { past: isSameField ? past : [...past, editsNow()], future: [], field });
}

export function editStep(number: number, change: StepEdit, field?: string): void {
  editDemo(withStepEdit(editsNow(), number, change), field);
}

export function undoEdit(): void {
  const { past, future } = useHistory.getState();
  const edits = past.at(-1);
  if (edits) apply(edits, { past: past.slice(0, -1), future: [editsNow(), ...future] });
}

export function redoEdit(): void {
  const { past, future } = useHistory.getState();
  const [edits, ...later] = future;
  if (edits) apply(edits, { past: [...past, editsNow()], future: later });
}
