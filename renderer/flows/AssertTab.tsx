import { X } from 'lucide-react';
import { type ReactNode } from 'react';
import { insertSteps } from '../../shared/flow/edit';
import type { FlowCheck } from '../../shared/flow/flow';
import { literal, mapTexts } from '../../shared/flow/variables';
import type { WholeStep } from '../../shared/recording/source';
import { openDialog } from '../platform/dialog-store';
import { attempt, notify } from '../platform/notices-store';
import { usePlayback } from '../replay/playback-store';
import { IconButton } from '../ui/IconButton';
import { Assertions, TextAssertion } from './Assertions';
import { addAssertion, choicesFor, removeAssertion, useChoices } from './draft-store';
import { changeFlow } from './edits-store';
import { indexNow, recordedNumbersOf } from './mending';
import { type LastRun, useResults } from './results-store';
import { CheckWords } from './StepWords';

/** The player's tab for checks. They go into the flow that this is a run of, or else into the one that it is saved as. */
export default function AssertTab({ dir, step }: { dir: string; step: WholeStep }): ReactNode {
  const picked = usePlayback((state) => state.picked);
  const view = usePlayback((state) => state.view);
  const { assertions } = useChoices((all) => choicesFor(dir, all));
  const [path, run] = Object.entries(useResults()).find(([, one]) => one?.recording === dir) ?? [];
  const isAfter = view === 'after';
  const capture = view === 'seen' ? step.seen : isAfter ? (step.after ?? step.before) : step.before;
  const { number } = step.entry;
  const assert = (check: FlowCheck): void => {
    // What the user selects is on show, so it can be gone only once the step has been taken.
    if (path && run) void attempt(() => addToFlow(path, run, number, isAfter || 'gone' in check, check));
    else addAssertion(dir, { after: isAfter ? number : number - 1, check });
  };

  return (
    <div className="stack padded">
      <p className="muted">
        {view === 'video' ? 'Choose Before or After, and click' : 'Click'} a box on the picture to assert its text, its
        state or that it goes.{path && ` The check goes into ${path}.`}
      </p>
      {picked !== undefined && <Assertions capture={capture} raw={picked} onAssert={assert} />}
      <TextAssertion onAssert={assert} />
      {assertions.length > 0 && (
        <ul aria-label="Your checks">
          {assertions.map((assertion) => (
            <li key={JSON.stringify(assertion)} className="row">
              <span className="grow">
                <CheckWords check={assertion.check} />
              </span>
              <span className="muted">{assertion.after > 0 ? `after step ${assertion.after}` : 'at the start'}</span>
              <IconButton icon={X} label="Remove" onClick={() => removeAssertion(dir, assertion)} />
            </li>
          ))}
        </ul>
      )}
      {assertions.length > 0 && (
        <button className="primary" onClick={() => openDialog('saveFlow')}>
          Save as a flow, with these checks…
        </button>
      )}
    </div>
  );
}

async function addToFlow(
  path: string,
  run: LastRun,
  number: number,
  isAfter: boolean,
  check: FlowCheck,
): Promise<void> {
  const then = run.steps.findLast((result) => recordedNumbersOf(run, [result]).some((own) => own <= number));
  let index = 0;
  await changeFlow(path, (file) => {
    index = indexNow(run, file, then?.topIndex ?? 0) + (isAfter ? 1 : 0);
    return {
      text: insertSteps(file.text, index, { type: 'check', checks: [mapTexts(check, literal)] }),
      select: index,
    };
  });
  notify(`Added to ${path}, as step ${index + 1}.`, 'good');
}
