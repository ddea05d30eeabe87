import './Console.css';
import { Bot, NotebookPen, PanelRightClose, Pause, Play, Square, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { Pace } from '../../shared/agent/session';
import { CommandButton } from '../ui/CommandButton';
import { titleOf } from '../platform/commands';
import { openDialog } from '../platform/dialog-store';
import { showPage } from '../platform/page-store';
import { isReady, usePhones } from '../phones/phones-store';
import { useSettings } from '../platform/settings-store';
import { Empty } from '../ui/Empty';
import { Briefing } from './Briefing';
import { Budgets } from './Budgets';
import { go, pause, setApproval, stop } from './controls';
import { MessageBox } from './MessageBox';
import { askToNotify } from './notifications';
import { chooseDecider, type ConsoleState, isGoing, setGoal, useRun } from './run-store';
import { SharingNotice } from './SharingNotice';
import { Timeline } from './Timeline';
import { WaitingCard } from './WaitingCard';

const MODES: Record<ApprovalMode, string> = {
  every: 'Approve every step',
  risky: 'Approve risky steps',
  never: 'Never ask',
};

export function Console(): ReactNode {
  const state = useRun();
  const { goal, decider, replay, session, isDriving, otherDriver } = state;
  const { approval, model, budgets } = useSettings();
  const hasPhone = usePhones(isReady);
  const going = isGoing(state) && !session?.run.result ? session : undefined;
  const needsModel = decider === 'model' && !model.name;
  const canBegin = hasPhone && !isGoing(state) && !needsModel && goal.trim() !== '';
  const canGo = (pace: Pace): boolean =>
    going
      ? going.request?.kind === 'resume' || (going.pace !== pace && (pace === 'run' || going.request?.kind !== 'pick'))
      : canBegin;
  const goOn = (pace: 'step' | 'run'): void => {
    if (decider !== 'person') askToNotify();
    go(pace);
  };

  return (
    <>
      <div className="bar">
        <h2 className="grow clip">{otherDriver ? `Agent: ${otherDriver}` : 'Agent'}</h2>
        <CommandButton command="memory" icon={NotebookPen} />
        <CommandButton command="agentPane" icon={PanelRightClose} />
      </div>
      <div className="stack padded order">
        <textarea
          aria-label="Goal"
          rows={2}
          placeholder="A goal, such as: Turn on airplane mode"
          readOnly={isGoing(state)}
          value={otherDriver ? session?.run.goal : goal}
          onChange={({ target }) => setGoal(target.value)}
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
            if (canBegin) goOn('run');
          }}
        />
        <div className="row">
          <select
            className="grow"
            hidden={otherDriver !== undefined}
            aria-label="Who decides"
            disabled={isDriving}
            value={decider}
            onChange={({ target }) => chooseDecider(target.value as ConsoleState['decider'])}
          >
            <option value="model">{model.name || 'A model'}</option>
            <option value="person">By hand</option>
            {replay && <option value="replay">Replay: {replay.recording.manifest.title}</option>}
          </select>
          <select
            aria-label="Approval"
            value={going?.approval ?? approval}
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
          <button title="Run one step, and wait again" disabled={!canGo('step')} onClick={() => goOn('step')}>
            <StepForward size={13} /> Step
          </button>
          <button
            className={going ? undefined : 'primary'}
            title="Go on, waiting only where approval is due"
            disabled={!canGo('run')}
            onClick={() => goOn('run')}
          >
            <Play size={13} /> Run
          </button>
          <button title={titleOf('hold')} aria-pressed={going?.pace === 'paused'} disabled={!going} onClick={pause}>
            <Pause size={13} /> Hold
          </button>
          <button title={titleOf('stop')} disabled={!isGoing(state)} onClick={stop}>
            <Square size={12} /> Stop
          </button>
        </div>
        {decider === 'model' && !needsModel && !otherDriver && <SharingNotice />}
      </div>
      <Briefing />
      {session ? (
        <Timeline session={session} showsGoal={!otherDriver && session.run.goal !== goal.trim()} />
      ) : (
        <Empty
          icon={Bot}
          title={!hasPhone ? 'The agent needs a phone' : needsModel ? 'No model is set up' : 'Give it a goal'}
        >
          Each step is shown on the mirror before it is sent, and is checked against the next screen.
          {hasPhone && needsModel && (
            <div className="row wrap">
              <button onClick={() => openDialog('settings')}>Choose a model…</button>
              <button onClick={() => chooseDecider('person')}>Try it by hand</button>
              <button onClick={() => showPage('Runs')}>Replay an example</button>
            </div>
          )}
        </Empty>
      )}
      {going?.request && <WaitingCard request={going.request} />}
      <MessageBox canBegin={hasPhone && !isGoing(state) && model.name !== ''} />
      <Budgets used={session?.run.used} limits={session?.run.limits ?? budgets} />
    </>
  );
}
