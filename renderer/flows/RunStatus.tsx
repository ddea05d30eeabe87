import type { ReactNode } from 'react';
import { count, formatSeconds } from '../../shared/text/amounts';
import type { FlowOnDisk } from './flows-store';
import { useRecordingInto } from './recording-store';
import type { LastRun } from './results-store';
import type { State } from './StateIcon';

const isOutdated = ({ flows, isMended }: LastRun, { path, flow }: FlowOnDisk): boolean =>
  isMended === true || JSON.stringify(flows.find((file) => file.path === path)?.flow) !== JSON.stringify(flow);

/** A flow has passed only if all of it has, as it is now. */
export function stateOf(file: FlowOnDisk, run: LastRun | undefined): State {
  if (run?.outcome === 'queued' || run?.outcome === 'running') return run.outcome;
  if (!file.flow) return 'mistaken';
  return !run || isOutdated(run, file) || (run.isPart && run.outcome === 'passed') ? 'idle' : run.outcome;
}

function wordsFor(file: FlowOnDisk, run: LastRun | undefined): string {
  const steps = file.flow ? count(file.flow.steps.length, 'step') : count(file.mistakes.length, 'mistake');
  if (!run || !file.flow) return steps;
  const time = formatSeconds(run.durationMs ?? 0);
  const last = (run.now ?? run.steps.findLast(({ outcome }) => outcome !== 'not-run'))?.topIndex ?? 0;
  if (run.outcome === 'queued') return 'Queued';
  if (run.outcome === 'running') return `Running step ${last + 1} of ${file.flow.steps.length}`;
  if (isOutdated(run, file)) return 'Edited since its run';
  if (run.refusal) return 'Did not run';
  if (run.outcome !== 'passed') return `${run.outcome === 'failed' ? 'Failed' : 'Stopped'} at step ${last + 1}`;
  const first = run.steps[0]?.topIndex ?? 0;
  const part = first === last ? `Step ${last + 1}` : `Steps ${first + 1} to ${last + 1}`;
  return run.isPart ? `${part} passed in ${time}` : `Passed in ${time}`;
}

export function RunStatus({ file, run }: { file: FlowOnDisk; run?: LastRun }): ReactNode {
  const isRecording = useRecordingInto(({ into }) => into?.path === file.path && !into.hasEnded);
  return (
    <span
      className="flow-status clip"
      role="status"
      data-testid="flow-status"
      data-state={isRecording ? undefined : stateOf(file, run)}
    >
      {isRecording ? 'Recording' : wordsFor(file, run)}
    </span>
  );
}
