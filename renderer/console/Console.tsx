import './Console.css';
import { Bot, NotebookPen, Pause, Play, Square, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import { CommandButton } from '../ui/CommandButton';
import { titleOf } from '../platform/commands';
import { openDialog } from '../platform/dialog-store';
import { showPage } from '../platform/page-store';
import { isReady, usePhones } from '../phones/phones-store';
import { useSettings } from '../platform/settings-store';
import { Empty } from '../ui/Empty';
import { Budgets } from './Budgets';
import { go, hold, setApproval, stop } from './controls';
import { type ConsoleState, useRun } from './run-store';
import { SharingNotice } from './SharingNotice';
import { Timeline } from './Timeline';
import { WaitingCard } from './WaitingCard';

const MODES: Record<ApprovalMode, string> = {
  every: 'Approve every step',
  risky: 'Approve risky steps',
  never: 'Never ask',
};

export function Console(): ReactNode {
  const { goal, decider, replay, run, isActive, isHolding, pace, waiting, otherDriver } = useRun();
  const { approval, model, budgets } = useSettings();
  const hasPhone = usePhones(isReady);
  const isGoing = isActive || otherDriver !== undefined;
  const needsModel = decider === 'model' && !model.name;
  const canBegin = hasPhone && !otherDriver && !needsModel && goal.trim() !== '';
  const isPaused =
    waiting?.kind === 'pace' || (isHolding && !(waiting?.kind === 'review' && waiting.proposal.approvalDue));
  const canGo = (wanted: ConsoleState['pace']): boolean =>
    otherDriver
      ? isHolding && wanted === 'run'
      : isActive
        ? isPaused || (pace !== wanted && decider !== 'person')
        : canBegin;

  return (
    <>
      <div className="bar">
        <h2 className="grow clip">{otherDriver ? `Agent: ${otherDriver}` : 'Agent'}</h2>
        <CommandButton command="memory" icon={NotebookPen} />
      </div>
      <div className="stack padded order">
        <textarea
          aria-label="Goal"
          rows={2}
          placeholder="A goal, such as: Turn on airplane mode"
          readOnly={isGoing}
          value={otherDriver ? run?.goal : goal}
          // A replay does what it did, whatever the goal says.
          onChange={({ target }) =>
            useRun.setState({ goal: target.value, decider: decider === 'replay' ? 'model' : decider })
          }
          onKeyDown={(event) => {
            if (
              event.key !== 'Enter' ||
              event.shiftKey ||
              event.ctrlKey ||
              event.metaKey ||
              event.nativeEvent.isComposing
            )
              return;
            event.preventDefault();
            if (!isActive && canBegin) go('run');
          }}
        />
        <div className="row" hidden={otherDriver !== undefined}>
          <select
            className="grow"
            aria-label="Who decides"
            disabled={isActive}
            value={decider}
            onChange={({ target }) => useRun.setState({ decider: target.value as ConsoleState['decider'] })}
          >
            <option value="model">{model.name || 'A model'}</option>
            <option value="person">By hand</option>
            {replay && <option value="replay">Replay: {replay.recording.manifest.title}</option>}
          </select>
          <select
            aria-label="Approval"
            value={approval}
            onChange={({ target }) => void setApproval(target.value as ApprovalMode)}
          >
            {Object.entries(MODES).map(([mode, title]) => (
              <option key={mode} value={mode}>
                {title}
              </option>
            ))}
          </select>
        </div>
        <div className="row controls">
          <button title="Run one step, and wait again" disabled={!canGo('step')} onClick={() => go('step')}>
            <StepForward size={13} /> Step
          </button>
          <button
            className={isActive ? undefined : 'primary'}
            title="Go on, waiting only where approval is due"
            disabled={!canGo('run')}
            onClick={() => go('run')}
          >
            <Play size={13} /> Run
          </button>
          <button title={titleOf('hold')} aria-pressed={isHolding} disabled={!isGoing} onClick={hold}>
            <Pause size={13} /> Hold
          </button>
          <button title={titleOf('stop')} disabled={!isGoing} onClick={stop}>
            <Square size={12} /> Stop
          </button>
        </div>
        {decider === 'model' && !needsModel && <SharingNotice />}
      </div>
      {run ? (
        <Timeline run={run} />
      ) : (
        <Empty
          icon={Bot}
          title={!hasPhone ? 'The agent needs a phone' : needsModel ? 'No model is set up' : 'Give it a goal'}
        >
          Each step is shown on the mirror before it is sent, and is checked against the next screen.
          {hasPhone && needsModel && (
            <div className="row wrap">
              <button onClick={() => openDialog('settings')}>Choose a model…</button>
              <button onClick={() => useRun.setState({ decider: 'person' })}>Try it by hand</button>
              <button onClick={() => showPage('Runs')}>Replay an example</button>
            </div>
          )}
        </Empty>
      )}
      {waiting && <WaitingCard waiting={waiting} />}
      <Budgets used={run?.used} limits={run?.limits ?? budgets} />
    </>
  );
}
