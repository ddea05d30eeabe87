import '../console/Console.css';
import { Circle, Play, Redo2, Square, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { type Block, stepLinesOf } from '../../shared/flow/edit';
import { go, stop } from '../console/controls';
import { isGoing, useRun } from '../console/run-store';
import { SharingNotice } from '../console/SharingNotice';
import { WaitingCard } from '../console/WaitingCard';
import { isReady, usePhones } from '../phones/phones-store';
import { runCommand, titleOf } from '../platform/commands';
import { useDialog } from '../platform/dialog-store';
import { attempt } from '../platform/notices-store';
import { useSettings } from '../platform/settings-store';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { Pane, Split, Splitter } from '../ui/Split';
import { Tabs } from '../ui/Tabs';
import { AddStep } from './AddStep';
import { historyOf, redo, undo, useEdits } from './edits-store';
import { type FlowOnDisk, showTab, showView, TABS, useFlows } from './flows-store';
import { useRecordingInto } from './recording-store';
import { isUnderWay, type LastRun, useResults } from './results-store';
import { runFlows } from './run-flows';
import { RunStatus } from './RunStatus';
import { ScreenTab } from './ScreenTab';
import { StepList } from './StepList';
import { StepTab } from './StepTab';
import { TextView } from './TextView';
import { VariablesTab } from './VariablesTab';

/** The open flow: its steps or its text, and the run that it is in. */
export function FlowEditor({ file }: { file: FlowOnDisk }): ReactNode {
  const { path } = file;
  const run = useResults((results) => results[path]);
  const edits = useEdits();
  const hasSteps = useFlows(({ view }) => view === 'steps') && file.flow !== undefined;
  const [hasPhone, isBusy] = [usePhones(isReady), useRun(isGoing)];
  const isRecording = useRecordingInto(({ into }) => into !== undefined);
  const hasModel = useSettings(({ model }) => model.name !== '');
  const canRun = hasPhone && !isBusy && !isRecording && Boolean(file.flow?.steps.length);
  const { done, undone } = historyOf(file, edits);
  useEffect(() => listenForUndo(path), [path]);

  return (
    <>
      <div className="bar flow-head">
        {isUnderWay(run) ? (
          <button title={titleOf('stop')} onClick={({ detail }) => detail < 2 && stop()}>
            <Square size={11} /> Stop
          </button>
        ) : (
          <button
            className="primary"
            title={titleOf('runFlow')}
            disabled={!canRun}
            onClick={() => void runFlows([path])}
          >
            <Play size={13} /> Run
          </button>
        )}
        <div className="grow">
          <strong className="clip" title={path}>
            {file.name}
          </strong>
          <RunStatus file={file} run={run} />
        </div>
        <IconButton icon={Undo2} label="Undo" disabled={done.length === 0} onClick={() => attempt(() => undo(path))} />
        <IconButton
          icon={Redo2}
          label="Redo"
          disabled={undone.length === 0}
          onClick={() => attempt(() => redo(path))}
        />
        <div className="segments" role="group" aria-label="View">
          <button aria-pressed={hasSteps} disabled={!file.flow} onClick={() => showView('steps')}>
            Steps
          </button>
          <button aria-pressed={!hasSteps} onClick={() => showView('text')}>
            Text{edits.typed[path] && ' •'}
          </button>
        </div>
      </div>
      {run?.refusal && file.flow && run.flows.includes(file) && (
        <p className="callout banner flow-cause" data-tone="bad" role="alert">
          {run.refusal}
        </p>
      )}
      {hasModel && file.flow?.steps.some(({ type }) => type === 'goal') && <SharingNotice />}
      {hasSteps ? <Steps file={file} run={run} canRun={canRun} /> : <TextView file={file} />}
      <Waiting />
    </>
  );
}

/** Undefined for a flow that is written as JSON, whose steps have no lines of their own. */
function blocksOf(text: string): Block[] | undefined {
  try {
    return stepLinesOf(text);
  } catch {
    return undefined;
  }
}

function Steps({ file, run, canRun }: { file: FlowOnDisk; run?: LastRun; canRun: boolean }): ReactNode {
  const selected = useFlows((state) => state.selected);
  const tab = useFlows((state) => state.tab);
  const into = useRecordingInto((state) => (state.into?.path === file.path ? state.into : undefined));
  const hasPhone = usePhones(isReady);
  const blocks = useMemo(() => blocksOf(file.text), [file.text]);
  const steps = file.flow?.steps ?? [];
  return (
    <Split id="flow-editor" vertical>
      <Pane id="steps" share={62} minPx={120}>
        {steps.length > 0 || into ? (
          <StepList file={file} steps={steps} blocks={blocks} run={run} into={into} />
        ) : (
          <Empty title="This flow has no steps yet">
            Record what you do on the phone, or type a step below.
            <div className="row">
              <button className="record" disabled={!hasPhone} onClick={() => runCommand('record')}>
                <Circle size={10} fill="currentColor" /> Record steps
              </button>
            </div>
          </Empty>
        )}
        {!into && <AddStep after={selected === undefined ? undefined : selected + 1} />}
      </Pane>
      <Splitter />
      <Pane id="about" share={38} minPx={150}>
        <Tabs label="About the flow" names={TABS} shown={tab} onShow={showTab}>
          {tab === 'Step' && (
            <StepTab file={file} index={selected} lines={blocks?.[selected ?? -1]?.body} run={run} canRun={canRun} />
          )}
          {tab === 'Screen' && <ScreenTab />}
          {tab === 'Variables' && <VariablesTab file={file} />}
        </Tabs>
      </Pane>
    </Split>
  );
}

/** What the run on the phone waits for: an approval within a goal, an answer, or the end of a pause. */
function Waiting(): ReactNode {
  const session = useRun((state) => (isGoing(state) && !state.session?.run.result ? state.session : undefined));
  const request = session?.request;
  if (!request) return null;
  const isPaused = request.kind === 'resume' || (request.kind === 'review' && request.proposal.isOnHold);
  if (!isPaused) return <WaitingCard request={request} />;
  return (
    <div className="waiting row" data-kind="resume" role="group" aria-label="Waiting for you">
      <span className="flow-paused">
        Paused.{request.kind === 'review' && ` Next: ${session.run.turns.at(-1)?.description}`}
      </span>
      <button onClick={() => go('step')}>One step</button>
      <button className="primary" onClick={() => go('run')}>
        Go on
      </button>
    </div>
  );
}

/** In a box of text, these keys belong to the text. */
function listenForUndo(path: string): () => void {
  const listener = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    const isTheirs = useDialog.getState().open ?? (event.target as Element).matches(':read-write');
    if (isTheirs || !(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(key)) return;
    event.preventDefault();
    void attempt(() => (key === 'y' || event.shiftKey ? redo(path) : undo(path)));
  };
  addEventListener('keydown', listener);
  return () => removeEventListener('keydown', listener);
}
