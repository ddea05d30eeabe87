import { Check, Crosshair, ListTree, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { canRetarget } from '../../shared/flow/editor/changes';
import type { FlowStep } from '../../shared/flow/flow';
import type { Repair } from '../../shared/flow/repair/repair';
import { causeOf } from '../../shared/flow/report/failure';
import { appWithLeftovers } from '../../shared/flow/report/leftovers';
import type { FlowStepResult } from '../../shared/flow/result';
import { attempt } from '../platform/notices-store';
import { Diff } from './Diff';
import { flowAt, type FlowOnDisk, showFlow, useFlows } from './flows-store';
import { acceptBaseline, acceptRepair, repaired } from './mending';
import { isUnderWay, type LastRun } from './results-store';
import { runFlows } from './run-flows';
import { pickTarget } from './step-edits';

interface Props {
  file: FlowOnDisk;
  index: number;
  step: FlowStep;
  run: LastRun;
  result: FlowStepResult;
}

/** What there is to say under a step that has run: its note, or why it failed and what can be done. */
export function StepOutcome({ file: { path }, index, step, run, result }: Props): ReactNode {
  const { failure, note } = result;
  const isOver = !isUnderWay(run);
  const isOfStep = (one: Repair): boolean => one.file === result.file && one.index === result.index;
  const goal = run.goals?.find(isOfStep);
  if (goal) {
    return (
      <div className="flow-outcome stack">
        <p className="muted">{goal.reason}</p>
        <RepairDiff run={run} repair={goal} />
        <div className="row">
          <button onClick={() => void attempt(() => acceptRepair(path, run, goal))}>
            <ListTree size={13} /> Replace by the steps it took
          </button>
        </div>
      </div>
    );
  }
  if (!failure) return note && <p className="flow-outcome muted">{note}</p>;
  if (failure.kind === 'stopped') return <p className="flow-outcome muted">{failure.message}</p>;

  const repair = run.repairs?.find(isOfStep);
  const baseline = run.baselines?.find(({ file }) => file === failure.baseline?.path);
  const isIncluded = result.file !== path;
  const trace = failure.capture?.crash?.trace;
  const keepsData = appWithLeftovers(stepsRun(run), [repair ? 'changed' : causeOf(failure)]) !== undefined;
  return (
    <div className="flow-outcome stack" role="group" aria-label="Failure">
      <p className="flow-cause" role="alert">
        {isIncluded && (
          <>
            <button className="link" onClick={() => showFlow(result.file, result.index)}>
              {result.file}:{result.line}
            </button>{' '}
            {result.description}.{' '}
          </>
        )}
        {baseline ? `The page differs from ${baseline.file}.` : (repair?.reason ?? failure.message)}
      </p>
      {trace && (
        <pre className="flow-diff" tabIndex={0}>
          {trace}
        </pre>
      )}
      {repair && <RepairDiff run={run} repair={repair} />}
      {baseline && <Diff before={baseline.before ?? ''} after={baseline.text} context={2} />}
      {isOver && keepsData && (
        <p className="muted">
          This flow keeps its app's data, so what one run leaves behind can fail the next. To start clean, select its
          launch step and choose <strong>Clear its data</strong>.
        </p>
      )}
      {isOver && (
        <div className="row wrap">
          {repair && (
            <button className="primary" onClick={() => void attempt(() => acceptRepair(path, run, repair))}>
              <Check size={13} /> Accept the repair
            </button>
          )}
          {baseline && (
            <button className="primary" onClick={() => void attempt(() => acceptBaseline(path, baseline))}>
              <Check size={13} /> Accept the new baseline
            </button>
          )}
          {failure.kind === 'target' && canRetarget(step) && (
            <button onClick={() => pickTarget(index)}>
              <Crosshair size={13} /> Pick target
            </button>
          )}
          {!failure.wasSent && !repair && !baseline && (
            <button onClick={() => void runFlows([path], { from: index })}>
              <RotateCw size={13} /> Try again from here
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** The steps that a run covered, those of included flows too. */
function stepsRun({ steps, flows }: LastRun): FlowStep[] {
  return steps.flatMap(({ file, index }) => flows.find(({ path }) => path === file)?.flow?.steps[index] ?? []);
}

function RepairDiff({ run, repair }: { run: LastRun; repair: Repair }): ReactNode {
  const file = useFlows((state) => flowAt(repair.file, state));
  if (!file) return <p>{repair.file} is gone.</p>;
  let after: string;
  try {
    after = repaired(run, file, repair);
  } catch (error) {
    return <p>{messageOf(error)}</p>;
  }
  return <Diff before={file.text} after={after} context={repair.steps ? 0 : 1} />;
}
