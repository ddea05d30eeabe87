import { type DragEvent, Fragment, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Block } from '../../shared/flow/edit';
import type { FlowStep } from '../../shared/flow/flow';
import { formatSeconds } from '../../shared/text/amounts';
import { type FlowOnDisk, selectStep, showTab, useFlows } from './flows-store';
import { RecordedSteps } from './RecordedSteps';
import { placeIn, type RecordingInto } from './recording-store';
import { type LastRun, type StepRun, stepRunsOf } from './results-store';
import { runFlows } from './run-flows';
import { StateIcon } from './StateIcon';
import { deleteSelected, moveSelected } from './step-edits';
import { STEP_TEXT_ID } from './StepTab';
import { StepOutcome } from './StepOutcome';
import { ActionWords, CheckWords } from './StepWords';

interface Props {
  file: FlowOnDisk;
  steps: FlowStep[];
  blocks?: Block[];
  run?: LastRun;
  into?: RecordingInto;
}

const rowId = (index: number): string => `flow-step-${index}`;

export function StepList({ file, steps, blocks, run, into }: Props): ReactNode {
  const selected = useFlows((state) => state.selected);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const list = useRef<HTMLDivElement>(null);
  const runs = stepRunsOf(run, file);
  const shown = [...runs].find(([, { state }]) => state === 'running')?.[0] ?? selected;
  const outcome = run?.outcome;
  useEffect(() => {
    document.getElementById(rowId(shown ?? -1))?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [shown, outcome]);
  useEffect(() => {
    if (list.current?.querySelector('.flow-step:focus')) document.getElementById(rowId(selected ?? -1))?.focus();
  }, [selected]);

  const key = (event: KeyboardEvent, index: number): void => {
    const by = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (by && event.altKey) moveSelected({ by });
    else if (by) selectStep(Math.max(0, Math.min(steps.length - 1, index + by)));
    else if (event.key === 'Delete' || event.key === 'Backspace') removeAt(index);
    else if (event.key === 'Escape') selectStep(undefined);
    else if (event.key === 'Enter') typeIn(index);
    else if (event.key === ' ') void runFlows([file.path], { from: index, to: event.shiftKey ? undefined : index });
    else return;
    event.preventDefault();
  };
  const removeAt = (index: number): void => {
    // The last row goes with its step, and would take the focus out of the list.
    if (index === steps.length - 1 && index === selected) list.current?.focus();
    deleteSelected();
  };
  const dragOver = (event: DragEvent, to: number): void => {
    if (!drag) return;
    event.preventDefault();
    if (to !== drag.to) setDrag({ ...drag, to });
  };
  const recorded = (index: number): ReactNode => into && placeIn(file, into) === index && <RecordedSteps into={into} />;

  return (
    <div
      ref={list}
      className="scroll flow-steps"
      role="group"
      aria-label="Steps"
      tabIndex={-1}
      onClick={({ target }) => target === list.current && selectStep(undefined)}
      onKeyDown={(event) => event.target === list.current && selected !== undefined && key(event, selected)}
    >
      {steps.map((step, index) => (
        <Fragment key={index}>
          {recorded(index)}
          <Comments text={blocks?.[index]?.above} />
          <div
            data-drop={drag?.to === index && drag.from !== index ? (drag.from < index ? 'after' : 'before') : undefined}
            onDragOver={(event) => dragOver(event, index)}
            onDrop={() => drag && moveSelected({ to: index })}
          >
            <div
              id={rowId(index)}
              className="flow-step"
              role="button"
              aria-current={index === selected}
              data-state={runs.get(index)?.state}
              tabIndex={index === (selected ?? 0) ? 0 : -1}
              draggable
              onFocus={() => index !== selected && selectStep(index)}
              onClick={() => (selectStep(index), into ?? showTab('Step'))}
              onDoubleClick={() => typeIn(index)}
              onKeyDown={(event) => key(event, index)}
              onDragStart={() => (selectStep(index), setDrag({ from: index, to: index }))}
              onDragEnd={() => setDrag(undefined)}
            >
              <StepLines number={index + 1} step={step} stepRun={runs.get(index)} />
            </div>
            {run &&
              runs
                .get(index)
                ?.results.map((result) => (
                  <StepOutcome key={result.at} file={file} index={index} step={step} run={run} result={result} />
                ))}
          </div>
        </Fragment>
      ))}
      {recorded(steps.length)}
    </div>
  );
}

function typeIn(index: number): void {
  selectStep(index);
  showTab('Step');
  requestAnimationFrame(() => document.getElementById(STEP_TEXT_ID)?.focus());
}

function Comments({ text = '' }: { text?: string }): ReactNode {
  const words = text.replace(/^ *#+ ?/gm, '').trim();
  return words && <p className="flow-comment">{words}</p>;
}

function StepLines({ number, step, stepRun }: { number: number; step: FlowStep; stepRun?: StepRun }): ReactNode {
  const [first, ...others] = step.type === 'check' ? step.checks : [];
  const below = [
    ...(step.when ?? []).map((check) => ['when', check] as const),
    ...others.map((check) => ['and', check] as const),
    ...(step.expect ?? []).map((check) => ['expect', check] as const),
  ];
  const isOver = stepRun && stepRun.state !== 'running';
  return (
    <>
      <div className="flow-line">
        <span className="flow-number">{number}</span>{' '}
        <code className="flow-verb" data-verb={step.type}>
          {step.type}
        </code>{' '}
        <span className="grow">
          {first ? <CheckWords check={first} /> : <ActionWords step={step} />}
          {step.name && <span className="muted"> · {step.name}</span>}
        </span>{' '}
        {step.optional && (
          <span className="badge" data-tone="plain">
            optional
          </span>
        )}
        {isOver && <span className="flow-time">{formatSeconds(stepRun.durationMs)}</span>}
        {stepRun && <StateIcon state={stepRun.state} />}
      </div>
      {below.map(([verb, check], at) => (
        <div key={at} className="flow-line">
          <span />
          <code className="flow-verb" data-verb={verb}>
            {verb}
          </code>{' '}
          <span className="grow">
            <CheckWords check={check} />
          </span>
        </div>
      ))}
      {stepRun?.doing && <p className="flow-comment">{stepRun.doing}</p>}
    </>
  );
}
